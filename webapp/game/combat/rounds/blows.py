"""The winner's blow: its power, the loser's armour and parry, and the stakes."""

from collections.abc import Iterable
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from webapp.game.combat.attacks import Matchup
from webapp.game.combat.rounds.fighter import Fighter
from webapp.game.combat.rounds.side import Side
from webapp.game.items.definitions import Effect, EffectAction


class Blow(Struct, frozen=True):
    damage: int = 0
    mitigated: int = 0
    matchup: Matchup = "even"


def _doing(action: EffectAction, effects: list[Effect]) -> list[Effect]:
    return effects and [effect for effect in effects if effect.do == action]


def after_mitigation(power: int, mitigation: int) -> int:
    return max(power - mitigation, 1) if power > 0 else 0


def stakes(fighters: Iterable[Fighter], round_number: int) -> int:
    """What this round's blow is multiplied by, whoever lands it."""
    return max((effect.amount for fighter in fighters if (effect := fighter.stakes_effect(round_number))), default=1)


def weigh(winner: Side, loser: Side, triggered: list[Effect], number: int) -> Blow:
    """Works out a blow in round `number`, before the loser blocks or braces."""
    attack = winner.pick
    power = winner.fighter.power[attack]
    if power > 0:
        for boost in _doing("boost", triggered):
            power += winner.fire(boost, winner.strength(boost))
        if winner.stored and (store := next((e for e in winner.fighter.effects if e.do == "store"), None)):
            power += winner.fire(store, winner.stored)
            winner.stored = 0

    elements = winner.fighter.matchup(attack, loser.fighter.element, winner.rulebook)
    power = ceil(power * winner.rulebook.scaling[elements] / 100)
    armour = loser.fighter.mitigation[attack]
    damage = after_mitigation(power, armour)
    for piercing in _doing("pierce", triggered):
        armour = max(armour - winner.strength(piercing), min(armour, 0))
        damage += winner.fire(piercing, after_mitigation(power, armour) - damage)
    if power > 0 and (trick := winner.has_armed("sharpen")):
        damage += winner.spend(trick, "boost", max(power - damage, 0) + trick.amount)
    mitigated = max(power - damage, 0)
    damage = winner.fighter.with_force(damage)
    if "stakes" in winner.fighter.actions or "stakes" in loser.fighter.actions:
        raiser = max(winner, loser, key=lambda side: stakes([side.fighter], number))
        if raising := raiser.fighter.stakes_effect(number):
            damage += raiser.fire(raising, damage * (raising.amount - 1))
    for side in winner, loser:
        if trick := side.has_armed("double"):
            damage += side.spend(trick, "stakes", damage * (trick.amount - 1))
    return Blow(damage, mitigated, elements)


def parry(loser: Side, answers: list[Effect], damage: int) -> int:
    """Returns the damage that is left after the loser's block or brace."""
    if blocks := _doing("block", answers):
        damage -= loser.fire(blocks[0], damage)
    if (trick := loser.has_armed("brace")) and (cut := damage * trick.amount // 100):
        damage -= loser.spend(trick, "block", cut)
    return damage


def strike(winner: Side, loser: Side, round_number: int) -> Blow:
    attack, triggered = winner.pick, winner.triggered_by_win(loser)
    blow = weigh(winner, loser, triggered, round_number)
    answers = loser.triggered_by_hit(attack) if blow.damage else []
    loser.struck |= blow.damage > 0
    damage = parry(loser, answers, blow.damage)
    loser.health -= damage
    loser.endure(attack)

    winner.follow_up(triggered, loser)
    loser.follow_up(answers, winner, damage)
    if loser.health <= 0:
        winner.health = max(winner.health, 1)
    winner.endure(attack)
    return replace(blow, damage=damage)
