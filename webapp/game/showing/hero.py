"""The hero and their things."""

from collections.abc import Iterable

from webapp.game.attacks import ATTACKS, NOTHING, Attack, ByAttack, Element, matchup
from webapp.game.fighters import hero_fighter
from webapp.game.items import Item
from webapp.game.showing.journal import journal_view
from webapp.game.turn import Situation
from webapp.game.views import BagView, BeastView, HeroView, ItemView, Look, MoveView
from webapp.game.words import Slot


def worn_items(now: Situation) -> dict[Slot, Item]:
    items = now.content.items
    return {slot: items[item] for slot, item in now.state.hero.worn.items() if item in items}


def hero_look(now: Situation) -> Look:
    worn = worn_items(now)
    tints = {part: colour for item in worn.values() for part, colour in item.colours.items()}
    return Look(
        art=now.content.game.hero.art,
        colours=now.state.hero.dyes | tints,
        gear={slot: item.art for slot, item in worn.items()},
    )


def item_view(now: Situation, item_id: str, price: int | None = None) -> ItemView:
    item = now.content.items[item_id]
    return ItemView(
        id=item_id,
        name=item.name,
        about=item.about,
        art=item.art,
        slot=item.slot,
        level=item.level,
        power=now.content.game.level(now.level).power + item.power if item.slot in ATTACKS else None,
        mitigation=None if item.mitigation == NOTHING else item.mitigation,
        element=item.element,
        effects=tuple(effect.about or effect.name for effect in item.effects),
        price=price,
    )


def item_views(now: Situation, item_ids: Iterable[str]) -> tuple[ItemView, ...]:
    return tuple(item_view(now, item) for item in item_ids if item in now.content.items)


def hero_view(now: Situation) -> HeroView:
    hero, game, level, fight = now.state.hero, now.content.game, now.level, now.state.fight
    floor = game.level(level).xp
    return HeroView(
        name=hero.name,
        look=hero_look(now),
        level=level,
        health=game.level(level).health,
        xp=hero.xp - floor,
        xp_needed=game.level(level + 1).xp - floor,
        coins=hero.coins - (fight.stolen if fight and not fight.ending else 0),
        worn={slot: item_view(now, hero.worn[slot]) for slot in worn_items(now)},
    )


def hero_moves(now: Situation, level: int, target: Element | None = None) -> ByAttack[MoveView]:
    worn, fighter = worn_items(now), hero_fighter(now.content, level, now.state.hero.worn.values())

    def move(attack: Attack) -> MoveView:
        item = worn.get(attack)
        return MoveView(
            art=item.art if item else now.content.game.hero.bare.get(attack),
            power=fighter.power[attack],
            sound=now.content.sound_of(item, attack),
            matchup=matchup(fighter.sorcery_element, target) if attack == "sorcery" else "even",
        )

    return ByAttack(*map(move, ATTACKS))


def beast_view(now: Situation, enemy_id: str) -> BeastView:
    enemy, known = now.content.enemies[enemy_id], now.state.bestiary[enemy_id]
    hints = dict.fromkeys(stance.quirk.hint for stance in enemy.stances if stance.quirk)
    quirk_known = known.quirk_sightings >= now.content.game.tuning.quirk_sightings
    return BeastView(
        name=enemy.name,
        about=enemy.about,
        level=enemy.level,
        health=enemy.health,
        look=enemy.look,
        seen=ByAttack(*(known.picks.get(attack, 0) for attack in ATTACKS)),
        beaten=known.beaten,
        element=enemy.stances[0].element if known.element_known else None,
        quirk=" ".join(hints) if hints and quirk_known else None,
    )


def bag_view(now: Situation) -> BagView:
    met = [enemy for enemy in now.state.bestiary if enemy in now.content.enemies]
    return BagView(
        items={item.id: item for item in item_views(now, now.state.hero.items)},
        bestiary={enemy: beast_view(now, enemy) for enemy in met},
        unmet=len(now.content.enemies) - len(met),
        journal=journal_view(now) if now.content.quests else None,
    )
