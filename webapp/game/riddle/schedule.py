"""Makes each day's riddle from secret seeds."""

from collections.abc import Callable, Sequence
from datetime import date

from msgspec.structs import replace

from webapp.game.combat.enemies import Quirk
from webapp.game.content import Tuning
from webapp.game.dice import Dice
from webapp.game.riddle.config import Riddle, RiddleConfig
from webapp.game.riddle.rule_pools import rule_pools
from webapp.game.riddle.solver import prove

WEEKS = 53  # in a term, which is longer than any year

Seeds = Callable[[str, date], int]  # gives the secret seed for a purpose and a day


def rule_of(day: date, seeds: Seeds) -> Quirk:
    """Terms draw in turn on the two halves of a weekday's rules, so that a whole term lies between two uses of one.

    Each term shuffles its half afresh, so that no past year gives the order away.
    """
    term, week = divmod((day.toordinal() - 1) // 7, WEEKS)
    half = _shuffled(rule_pools()[day.weekday()], seeds(f"halves {day.weekday()}", date.min))[term % 2 :: 2]
    return _shuffled(half, seeds(f"term {term} {day.weekday()}", date.min))[week]


def make_riddle(config: RiddleConfig, tuning: Tuning, day: date, seeds: Seeds) -> Riddle:
    """The day's riddle. It has more hearts or rounds than `config` says if the solver needs them."""
    riddle = Riddle(rule_of(day, seeds), seeds("dice", day), config.hearts, config.health, config.rounds)
    proof = prove(riddle, tuning, rule_pools()[day.weekday()])
    return replace(riddle, hearts=max(riddle.hearts, proof.hearts_lost + 1), rounds=max(riddle.rounds, proof.rounds))


def _shuffled(rules: Sequence[Quirk], seed: int) -> list[Quirk]:
    dice = Dice(seed)
    return sorted(rules, key=lambda _: dice.roll())
