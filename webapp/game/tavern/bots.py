"""Lets bots take their turns at a table."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from webapp.game.dice import Dice
from webapp.game.matches.rules import MatchRules, Step

AnyRules = MatchRules[Any, Any, Any, Any]


class BotMove(NamedTuple):
    seat: int
    move: Any
    step: Step[Any, Any]


def bot_moves(rules: AnyRules, state: Any, strategies: Mapping[int, str], dice: Dice) -> Iterator[BotMove]:
    """Asks the bots in these seats in turn, until none has a move or the game is over."""
    has_moved = True
    while has_moved:
        has_moved = False
        for seat, strategy in strategies.items():
            if rules.result(state):
                return
            if (move := rules.bot_move(rules.view(state, seat), strategy, dice)) is not None:
                step = rules.apply(state, seat, move)
                yield BotMove(seat, move, step)
                state, has_moved = step.state, True


def play_out(rules: AnyRules, strategies: Sequence[str], seed: int) -> Iterator[BotMove]:
    """Plays a game with a bot in every seat. Their dice are not the game's, or they would foresee its rolls."""
    return bot_moves(rules, rules.set_up(seed), dict(enumerate(strategies)), Dice(~seed))
