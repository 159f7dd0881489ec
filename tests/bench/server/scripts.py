"""Late-game saves, each with the commands that the reader bot went on to send."""

from dataclasses import dataclass
from functools import cache
from itertools import groupby

from msgspec import json
from msgspec.structs import replace

from tests.support.shipped import shipped
from webapp.game import engine
from webapp.game.state import State
from webapp.store.db.clock import today
from webapp.studio.bot import Bot

SEEDS = (1, 2, 3, 4)
LATE = 2 / 3  # of the size of the last save
LONGEST_STAY = 100  # commands in one scene; beyond that the bot is guessing at a riddle, which is cheap to serve


@dataclass(frozen=True)
class Script:
    states: list[State]
    commands: list[str]  # as JSON; each is legal in the state of the same index


def _whole_game(seed):
    content = shipped()
    bot, state = Bot(content, "reader", seed), engine.new_game(content, seed)
    while content.game.ending not in state.flags:
        yield state, (command := bot.next_command(state))
        state, _ = engine.apply(content, state, replace(command, date=today()))


def _stretches(steps):
    """Unbroken runs of steps, without the long stays."""
    stays = (list(stay) for _, stay in groupby(steps, lambda step: getattr(step[0].activity, "scene", None)))
    for guessing, run in groupby(stays, lambda stay: len(stay) > LONGEST_STAY):
        if not guessing:
            yield [step for stay in run for step in stay]


@cache
def late_scripts():
    scripts = []
    for seed in SEEDS:
        steps = list(_whole_game(seed))
        least = LATE * len(json.encode(steps[-1][0]))
        first = next(index for index, (state, _) in enumerate(steps) if len(json.encode(state)) >= least)
        for stretch in _stretches(steps[first:]):
            commands = [json.encode(command).decode() for _, command in stretch]
            scripts.append(Script([state for state, _ in stretch], commands))
    return scripts


def parts(players, length, dice):
    """For each player, a save and the next `length` commands. They begin at any point of the late game."""
    starts = [(script, start) for script in late_scripts() for start in range(len(script.commands) - length)]
    for script, start in dice.choices(starts, k=players):
        yield script.states[start], script.commands[start : start + length]
