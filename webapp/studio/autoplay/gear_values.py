"""What gear and perks are worth to the bot, by rule of thumb. The unit is one heart of damage in a usual fight."""

from typing import assert_never

from webapp.game.combat.attacks import ATTACKS, Element
from webapp.game.combat.fighters import item_power
from webapp.game.combat.rounds.rulebook import Status
from webapp.game.items.definitions import Effect, Perk, Trigger
from webapp.game.turn import Situation

ROUNDS = 9
# How often each trigger comes up in that many rounds.
TIMES: dict[Trigger, float] = {
    "win": 4.5, "repeat": 1.5, "cycle": 1, "unhurt": 1.5, "desperate": 0.6, "streak": 2, "revenge": 1, "finishing": 2,
    "draw": 2.6, "hit": 2.2, "first-hit": 0.9, "felled": 0.7, "victory": 0, "round": ROUNDS,
}  # fmt: skip
POWER = TIMES["win"] / len(ATTACKS)  # a point of it, in one attack
OWN_HEART = 1.2
ELEMENT_RISK = 0.2  # the share of a spell's damage that is lost to enemies who resist it
ONCE_ONLY = {"block", "endure"}  # a second item with one of these adds nothing
LEVELS_AHEAD = 3  # how far the bot looks when it picks an element


def _blow(now: Situation) -> float:
    """The damage of a usual hit, on either side."""
    return now.content.game.level(now.level).health / 3


def status_value(status: Status) -> float:
    """What one round of a status is worth to whoever has it."""
    blows = sum(status.power.values()) * TIMES["win"] + sum(status.mitigation.values()) * TIMES["hit"]
    return status.hearts + blows / len(ATTACKS) / ROUNDS


def _effect_value(now: Situation, effect: Effect) -> float:
    times = TIMES[effect.when] / (effect.every or ROUNDS) / (len(ATTACKS) if effect.attack else 1)
    match effect.do:
        case "boost" | "hurt":
            each: float = effect.amount
        case "heal":
            each = 0.7 * OWN_HEART * effect.amount  # some of it finds no wound
        case "store":
            each = 0.7 * min(effect.amount, effect.most)
        case "pierce":
            each = 0.15 * effect.amount
        case "reflect":
            each = _blow(now) * effect.amount / 100
        case "block" | "endure":
            each = OWN_HEART * max(_blow(now), effect.amount)
        case "rule-out" | "nerve":
            each = 0.2 * _blow(now)
        case "stakes":
            each = 0.15 * _blow(now) * (effect.amount - 1)
        case "suffer":
            each = -OWN_HEART * effect.amount
        case "gain" | "inflict":
            status = now.content.game.statuses[effect.status or ""]
            rounds_held = min(times * (status.rounds or ROUNDS / 2), ROUNDS)
            return rounds_held * status_value(status) * (1 if effect.do == "gain" else -1)
        case "steal" | "reverse" | "cure":
            each = 0
        case _:
            assert_never(effect.do)
    return times * each


def item_value(now: Situation, item_id: str) -> float:
    item, hero = now.content.items[item_id], now.state.hero
    power = item_power(now.content, item, hero.improved.get(item_id, 0))
    value = POWER * power + OWN_HEART * (item.health + sum(item.mitigation.values()) * TIMES["hit"] / len(ATTACKS))
    if item.element:
        value -= ELEMENT_RISK * POWER * power
    if item_id in hero.infused:
        value += infusion_value(now, hero.infused[item_id])
    others = (now.content.items.get(worn) for slot, worn in hero.worn.items() if slot not in (item.slot, "snack"))
    covered = {effect.do for other in others if other for effect in other.effects} & ONCE_ONLY
    return value + sum(_effect_value(now, effect) for effect in item.effects if effect.do not in covered)


def perk_value(now: Situation, perk: Perk) -> float:
    return OWN_HEART * perk.health + sum(_effect_value(now, effect) for effect in perk.effects)


def infusion_value(now: Situation, element: Element) -> float:
    """Goes by how many of the enemies of the next few levels the element beats."""
    ahead = [enemy for enemy in now.content.enemies.values() if 0 <= enemy.level - now.level < LEVELS_AHEAD]
    beaten = sum(now.content.game.rulebook.matchup(element, enemy.stances[0].element) == "strong" for enemy in ahead)
    bonus = now.content.game.tuning.elements["strong"] / 100 - 1
    return POWER * _blow(now) * bonus * beaten / max(len(ahead), 1)
