"""Turns a hero with gear, or an enemy in a phase, into a fighter."""

from collections.abc import Iterable

from webapp.game.attacks import ATTACKS, ByAttack
from webapp.game.content import Content
from webapp.game.enemies import Enemy
from webapp.game.rounds import Fighter


def hero_fighter(content: Content, level: int, gear: Iterable[str]) -> Fighter:
    stats = content.game.level(level)
    worn = {item.slot: item for item in map(content.items.get, sorted(gear)) if item}
    return Fighter(
        health=stats.health,
        power=ByAttack(*(stats.power + worn[attack].power if attack in worn else 0 for attack in ATTACKS)),
        mitigation=ByAttack(*(sum(item.mitigation[attack] for item in worn.values()) for attack in ATTACKS)),
        sorcery_element=worn["sorcery"].element if "sorcery" in worn else None,
        effects=tuple(effect for item in worn.values() for effect in item.effects),
    )


def enemy_fighter(enemy: Enemy, phase: int) -> Fighter:
    stance = enemy.stances[phase]
    return Fighter(enemy.health, stance.power, stance.mitigation, stance.element, stance.element, stance.effects)
