"""Views of the hero, their items and their three attacks."""

from collections.abc import Iterable

from msgspec.structs import replace

from webapp.game.combat.attacks import ATTACKS, NOTHING, Attack, ByAttack, Element
from webapp.game.combat.fighters import hero_fighter, item_power, perks_in_force
from webapp.game.content import Content
from webapp.game.content_cache import cached_per_content
from webapp.game.items import perks
from webapp.game.items.definitions import INFUSABLE, Item, Upgrades
from webapp.game.items.loadouts import fighter_at, upgrades_of, worn_here
from webapp.game.state import WildsRun
from webapp.game.turn import Situation
from webapp.game.views.types import HeroView, ItemView, Look, MoveView, PerkChoiceView, PerkView
from webapp.game.vocabulary import Grip, Slot
from webapp.game.wilds.run_hero import worn_in

Worn = tuple[tuple[Slot, str], ...]


def _worn(now: Situation) -> Worn:
    return tuple(each for each in worn_here(now).items() if each[0] != "snack")


def _items_in(content: Content, worn: Worn) -> dict[Slot, Item]:
    return {slot: content.items[item] for slot, item in worn if item in content.items}


def hero_look(now: Situation) -> Look:
    return _look(now.content, _worn(now), tuple(now.state.hero.dyes.items()))


def run_look(now: Situation, run: WildsRun) -> Look:
    return _look(now.content, tuple(worn_in(now.content, run).items()), tuple(now.state.hero.dyes.items()))


@cached_per_content
def _look(content: Content, worn: Worn, dyes: tuple[tuple[str, str], ...]) -> Look:
    items = _items_in(content, worn)
    tints = {part: colour for item in items.values() for part, colour in item.colours.items()}
    gear: dict[Grip, str] = {slot: item.art for slot, item in items.items()}
    return Look(art=content.game.hero.art, colours=dict(dyes) | tints, gear=gear)


def item_view(now: Situation, item_id: str, price: int | None = None, count: int | None = None) -> ItemView:
    """An item as the hero sees it. A stack's `count` is by default that in the bag."""
    view, hero = _catalogue(now.content, now.level)[item_id], now.state.hero
    if view.power is not None and item_id in hero.improved:
        item = now.content.items[item_id]
        added = item_power(now.content, item, hero.improved[item_id]) - item.power
        view = replace(view, power=view.power + added, improved=added)
    if view.slot in INFUSABLE and hero.infused.get(item_id) in now.content.game.elements:
        view = replace(view, element=hero.infused[item_id])
    if now.content.items[item_id].stacks:
        view = replace(view, count=hero.count(item_id) if count is None else count)
    return view if price is None else replace(view, price=price)


def item_views(now: Situation, item_ids: Iterable[str]) -> tuple[ItemView, ...]:
    return tuple(item_view(now, item) for item in item_ids if item in now.content.items)


def _perk_views(content: Content, perk_ids: Iterable[str]) -> tuple[PerkView, ...]:
    named = ((perk_id, content.perks[perk_id]) for perk_id in perk_ids)
    return tuple(PerkView(id=perk_id, name=perk.name, about=perk.about, art=perk.art) for perk_id, perk in named)


def perk_choice_view(now: Situation) -> PerkChoiceView | None:
    level = perks.owed_level(now)
    return PerkChoiceView(level=level, perks=_perk_views(now.content, perks.on_offer(now))) if level else None


@cached_per_content
def _catalogue(content: Content, level: int) -> dict[str, ItemView]:
    """Every item, as a hero of that level sees it."""
    return {
        item_id: ItemView(
            id=item_id,
            name=item.name,
            about=item.about,
            art=item.art,
            slot=item.slot,
            level=item.level,
            power=content.game.level(level).power + item.power if item.slot in ATTACKS else None,
            mitigation=None if item.mitigation == NOTHING else item.mitigation,
            element=item.element,
            health=item.health,
            effects=(*(effect.about or effect.name for effect in item.effects), *_tricks_of(content, item_id)),
        )
        for item_id, item in content.items.items()
    }


def _tricks_of(content: Content, item_id: str) -> list[str]:
    tricks = (trick for trick in content.game.fights.tricks if item_id in trick.gear)
    return [": ".join(filter(None, (trick.name, trick.about))) for trick in tricks]


def hero_view(now: Situation) -> HeroView:
    hero, game, level, fight = now.state.hero, now.content.game, now.level, now.state.fight
    stats = game.level(level)
    return HeroView(
        name=hero.name,
        look=hero_look(now),
        level=level,
        health=fighter_at(now, level).health,
        xp=hero.xp - stats.xp,
        xp_needed=game.level(level + 1).xp - stats.xp,
        coins=now.state.purse.coins - (fight.stolen if fight and not fight.ending else 0),
        worn={slot: item_view(now, item) for slot, item in hero.worn.items() if item in now.content.items},
        perks=_perk_views(now.content, perks_in_force(now.content, level, tuple(hero.perks))),
    )


def hero_moves(now: Situation, level: int, target: Element | None = None) -> ByAttack[MoveView]:
    if now.state.run:
        return _kit_moves(now.content, _worn(now), fighter_at(now, level).power)
    return _moves(now.content, _worn(now), upgrades_of(now.state.hero), level, target)


@cached_per_content
def _kit_moves(content: Content, worn: Worn, power: ByAttack[int]) -> ByAttack[MoveView]:
    usual = _moves(content, worn, Upgrades(), 1, None)
    return ByAttack(*(replace(usual[attack], power=power[attack], element=None) for attack in ATTACKS))


@cached_per_content
def _moves(content: Content, worn: Worn, upgrades: Upgrades, level: int, target: Element | None) -> ByAttack[MoveView]:
    items, fighter = _items_in(content, worn), hero_fighter(content, level, dict(worn).values(), upgrades)

    def move(attack: Attack) -> MoveView:
        item = items.get(attack)
        return MoveView(
            art=item.art if item else content.game.hero.bare.get(attack),
            power=fighter.power[attack],
            sound=content.sound_of(item, attack),
            swing=item.swing if item else "thrust",
            matchup=fighter.matchup(attack, target, content.game.rulebook),
            element=fighter.element_of(attack),
        )

    return ByAttack(*map(move, ATTACKS))
