"""Makes each day's riddle from secret seeds."""

from collections.abc import Callable
from datetime import date

from msgspec.structs import replace

from webapp.game.combat.enemies import Quirk
from webapp.game.content import Game
from webapp.game.dice import Dice
from webapp.game.riddle.config import Riddle, RiddleConfig
from webapp.game.riddle.rule_pools import rule_pools
from webapp.game.riddle.solver import prove

RESTING_WEEKS = 52  # that lie between two uses of a rule, at the least
FIRST_DAY = date(2024, 1, 1)  # from which the weekly draws of a rule are counted

Seeds = Callable[[str, date], int]  # gives the secret seed for a purpose and a day


def rule_of(day: date, seeds: Seeds) -> Quirk:
    """The day's rule. Each week draws one from those of the weekday that the last year has not had."""
    dice = Dice(seeds(f"rules {day.weekday()}", FIRST_DAY))
    queue = sorted(rule_pools()[day.weekday()], key=lambda _: dice.roll())
    for _ in range((day - FIRST_DAY).days // 7):
        queue.append(queue.pop(int(dice.roll() * (len(queue) - RESTING_WEEKS))))
    return queue[-1]


def make_riddle(config: RiddleConfig, game: Game, day: date, seeds: Seeds) -> Riddle:
    """The day's riddle. It has more hearts or rounds than `config` says if the solver needs them."""
    riddle = Riddle(rule_of(day, seeds), seeds("dice", day), config.hearts, config.health, config.rounds)
    proof = prove(riddle, game, rule_pools()[day.weekday()])
    return replace(riddle, hearts=max(riddle.hearts, proof.hearts_lost + 1), rounds=max(riddle.rounds, proof.rounds))
