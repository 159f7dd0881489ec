"""Turns a hero with gear, or an enemy in a phase, into a fighter."""

from collections.abc import Iterable

from webapp.game.combat.attacks import ATTACKS, Attack, ByAttack
from webapp.game.combat.enemies import Enemy
from webapp.game.combat.rounds.fighter import Fighter
from webapp.game.combat.tricks import Trick
from webapp.game.content import Content
from webapp.game.content_cache import cached_per_content
from webapp.game.items.definitions import INFUSABLE, NO_UPGRADES, Item, Perk, Upgrades
from webapp.game.world.maps import ReferenceHero


def hero_fighter(content: Content, level: int, gear: Iterable[str], upgrades: Upgrades = NO_UPGRADES) -> Fighter:
    return _equipped_hero(content, level, tuple(gear), upgrades)


def reference_fighter(content: Content, hero: ReferenceHero) -> Fighter:
    return hero_fighter(content, hero.level, hero.gear, hero.upgrades)


def item_power(content: Content, item: Item, added: int) -> int:
    """An item's power with what a smith has added. Whatever a save says, it is no more than a smith can reach."""
    return max(item.power, min(item.power + added, _best_smith(content)))


@cached_per_content
def _best_smith(content: Content) -> int:
    return max((len(shop.improvements) for shop in content.shops.values()), default=0)


def perks_in_force(content: Content, level: int, taken: tuple[str, ...]) -> list[str]:
    """The perks that count: one at most for each level reached."""
    chosen = (next((perk for perk in taken if perk in each.perks), None) for each in content.game.levels[:level])
    return [perk for perk in chosen if perk and perk in content.perks]


@cached_per_content
def _equipped_hero(content: Content, level: int, gear: tuple[str, ...], upgrades: Upgrades) -> Fighter:
    stats, improved, infused = content.game.level(level), dict(upgrades.improved), dict(upgrades.infused)
    ids = {content.items[item].slot: item for item in sorted(gear) if item in content.items}
    worn = {slot: content.items[item] for slot, item in ids.items()}
    perks = [content.perks[perk] for perk in perks_in_force(content, level, upgrades.perks)]
    helps: list[Item | Perk] = [*worn.values(), *perks]

    def power(attack: Attack) -> int:
        return stats.power + item_power(content, worn[attack], improved.get(ids[attack], 0)) if attack in worn else 0

    return Fighter(
        health=stats.health + sum(each.health for each in helps),
        power=ByAttack(*map(power, ATTACKS)),
        mitigation=ByAttack(*(sum(item.mitigation[attack] for item in worn.values()) for attack in ATTACKS)),
        sorcery_element=worn["sorcery"].element if "sorcery" in worn else None,
        effects=tuple(effect for each in helps for effect in each.effects),
        infusions=ByAttack(*(infused.get(ids.get(attack, "")) if attack in INFUSABLE else None for attack in ATTACKS)),
    )


def hero_tricks(content: Content, level: int, gear: Iterable[str]) -> tuple[Trick, ...]:
    """The tricks that a level and gear give. Of two that do the same, the later replaces the earlier."""
    worn = set(gear)
    had = (t for t in content.game.fights.tricks if level >= t.level and (not t.gear or worn.intersection(t.gear)))
    return tuple({trick.do: trick for trick in had}.values())


def enemy_fighter(enemy: Enemy, phase: int, hero: Fighter | None = None) -> Fighter:
    """Builds the enemy in a phase. One that mirrors adds the hero's powers, armour and effects to its own."""
    stance = enemy.stances[phase]
    if stance.mirrors and hero:
        return Fighter(
            health=enemy.health,
            power=ByAttack(*(stance.power[attack] + hero.power[attack] for attack in ATTACKS)),
            mitigation=ByAttack(*(stance.mitigation[attack] + hero.mitigation[attack] for attack in ATTACKS)),
            element=stance.element,
            sorcery_element=hero.sorcery_element,
            effects=stance.effects + tuple(effect for effect in hero.effects if effect.kind.symmetric),
        )
    return Fighter(enemy.health, stance.power, stance.mitigation, stance.element, stance.element, stance.effects)
