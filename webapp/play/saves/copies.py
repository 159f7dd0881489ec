"""Copies a game's state for a link or a file."""

from collections.abc import Callable
from functools import partial
from secrets import randbits

from sqlalchemy import Connection

from webapp.game.saves.reseed import reseeded, without_run_seed
from webapp.game.state import State
from webapp.game.vocabulary import Reason
from webapp.play.command_service import CommandService
from webapp.play.messages import Update
from webapp.store.players.saves import GameRef

TRIES = 3  # since a command may come between the reading and the writing

CopyWriter = Callable[[State, Connection], None]


def copy_and_reseed(service: CommandService, ref: GameRef, *writers: CopyWriter) -> tuple[State, Update] | Reason:
    """Returns the state and the update for the game's tabs. The original has fresh dice from then on.

    The `writers` are given the copy inside the transaction, so none is stored while the original still has its dice.
    """
    content = service.live_content.catalog.content
    for _ in range(TRIES):
        save, state = service.load(ref)
        if save.unreadable:
            return "unreadable"
        original = reseeded(content, state, randbits(63))
        copy = without_run_seed(content, state, randbits(63))
        if service.saves.commit(ref, save, original, *(partial(keep, copy) for keep in writers)):
            return copy, Update(save.version + 1, [], {}, ref.language)
    return "stale"
