"""Measures a table game by having bots play it."""

from collections import Counter, deque
from collections.abc import Sequence

from msgspec import Struct

from webapp.game.dice import Dice
from webapp.game.tavern.bots import AnyRules, play_out


class StalledGameError(Exception):
    """No bot had a move, though the game was not over."""


class TableMeasurement(Struct, frozen=True):
    wins: list[float]  # the share of games that each seat won
    turns: float  # the mean length of a game


def measure_table(rules: AnyRules, strategies: Sequence[str], games: int, seed: int = 1) -> TableMeasurement:
    seeds, wins, turns = Dice(seed), Counter[int](), 0
    for _ in range(games):
        last = deque(play_out(rules, strategies, int(seeds.roll() * 2**48)), maxlen=1)
        if not (result := last and rules.result(last[0].step.state)):
            raise StalledGameError("the bots stopped moving before the game was over")
        wins.update(result.winners)
        turns += rules.turn(last[0].step.state)
    return TableMeasurement([wins[seat] / games for seat in range(len(strategies))], turns / games)
