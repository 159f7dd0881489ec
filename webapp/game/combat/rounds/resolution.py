"""Plays a round in order: who wins, the blow or the draw, and then what acts as the round ends."""

from collections.abc import Callable
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from webapp.game.combat.attacks import Attack, Result, result_of
from webapp.game.combat.rounds.blows import Blow, parry, strike, weigh
from webapp.game.combat.rounds.fighter import Fighter, FighterState
from webapp.game.combat.rounds.rulebook import Rulebook
from webapp.game.combat.rounds.side import FiredEffect, Side
from webapp.game.items.definitions import Effect


class Round(Struct, frozen=True):
    result: Result  # for the first fighter
    states: tuple[FighterState, FighterState]
    blow: Blow
    fired_effects: tuple[FiredEffect, ...]
    midway: tuple[int, int] | None = None  # the healths before any late effects


def _act_together(first: Side, second: Side, due: Callable[[Side], list[Effect]], result: Result) -> None:
    """Applies both sides' effects. If both would fall, whoever did not lose the round keeps a heart."""
    # Healing goes first on both sides, so that neither gains from its place in the pair.
    for healing in (True, False):
        for side, other in (first, second), (second, first):
            side.follow_up([effect for effect in due(side) if (effect.do in ("heal", "cure")) == healing], other)
    for side in first, second:
        side.endure(side.pick)
    if first.health <= 0 and second.health <= 0:
        first.health, second.health = int(result != "loss"), int(result != "win")


def _draw(first: Side, second: Side) -> Blow:
    _act_together(first, second, lambda side: side.triggered({"draw"}, side.pick), "draw")
    return Blow()


def _close_round(first: Side, second: Side, result: Result, number: int) -> tuple[int, int] | None:
    """Lets statuses and timed effects act, if both fighters still stand. If any did, returns the healths before."""
    any_due = first.statuses or second.statuses or first.fighter.timed_effects or second.fighter.timed_effects
    if not any_due or min(before := (first.health, second.health)) <= 0:
        return None
    log, early = first.log, len(first.log)
    _act_together(first, second, lambda side: side.triggered_by_time(number), result)
    log[early:] = [replace(fired, late=True) for fired in log[early:]]
    return before if log[early:] else None


def resolve_round(
    fighters: tuple[Fighter, Fighter],
    states: tuple[FighterState, FighterState],
    picks: tuple[Attack, Attack],
    round_number: int,
    rulebook: Rulebook,
) -> Round:
    log: list[FiredEffect] = []
    first, second = (Side(i, fighters[i], states[i], picks[i], rulebook, log) for i in (0, 1))
    result = result_of(*picks, reversed_triangle=is_reversed(fighters, round_number))
    if result == "draw" and bool(first.has_armed("shove")) != bool(second.has_armed("shove")):
        result = "win" if first.has_armed("shove") else "loss"
    match result:
        case "win":
            blow = strike(first, second, round_number)
        case "loss":
            blow = strike(second, first, round_number)
        case "draw":
            blow = _draw(first, second)
        case _:
            assert_never(result)
    midway = _close_round(first, second, result, round_number)
    for side, other in (first, second), (second, first):
        if other.health <= 0 < side.health:
            side.follow_up(side.triggered({"victory"}, side.pick), other)
    won, lost = result == "win", result == "loss"
    after = first.state(won=won, lost=lost), second.state(won=lost, lost=won)
    return Round(result, after, blow, tuple(log), midway)


def damage_if_won(
    fighters: tuple[Fighter, Fighter],
    states: tuple[FighterState, FighterState],
    round_number: int,
    rulebook: Rulebook,
) -> tuple[int, int, int]:
    """The damage that each attack of the first fighter would deal if it won this round."""

    def damage(attack: Attack) -> int:
        winner, loser = (Side(i, fighters[i], states[i], attack, rulebook, []) for i in (0, 1))
        blow = weigh(winner, loser, winner.triggered_by_win(loser), round_number)
        return parry(loser, loser.triggered_by_hit(attack), blow.damage)

    return damage("sword"), damage("shield"), damage("sorcery")


def is_reversed(fighters: tuple[Fighter, Fighter], round_number: int) -> bool:
    return any(fighter.due("reverse", round_number) for fighter in fighters)
