"""Turns a hero with gear, or an enemy in a phase, into a fighter."""

from collections.abc import Iterable

from webapp.game.combat.attacks import ATTACKS, ByAttack
from webapp.game.combat.enemies import Enemy
from webapp.game.combat.rounds import Fighter
from webapp.game.combat.tricks import Trick
from webapp.game.content import Content
from webapp.game.content_cache import remembered


def hero_fighter(content: Content, level: int, gear: Iterable[str]) -> Fighter:
    return _equipped_hero(content, level, tuple(gear))


@remembered
def _equipped_hero(content: Content, level: int, gear: tuple[str, ...]) -> Fighter:
    stats = content.game.level(level)
    worn = {item.slot: item for item in map(content.items.get, sorted(gear)) if item}
    return Fighter(
        health=stats.health,
        power=ByAttack(*(stats.power + worn[attack].power if attack in worn else 0 for attack in ATTACKS)),
        mitigation=ByAttack(*(sum(item.mitigation[attack] for item in worn.values()) for attack in ATTACKS)),
        sorcery_element=worn["sorcery"].element if "sorcery" in worn else None,
        effects=tuple(effect for item in worn.values() for effect in item.effects),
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
