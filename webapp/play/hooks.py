"""Commit hooks, which store their own rows along with each batch of commands."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection

from webapp.game.commands import Command
from webapp.game.content import Content
from webapp.game.events import Event
from webapp.game.state import State
from webapp.game.views.types import View
from webapp.store.players.saves import GameRef


@dataclass(frozen=True, slots=True)
class AppliedCommand:
    ref: GameRef
    version: int  # that the command made
    content: Content
    command: Command
    before: State
    after: State
    events: list[Event]
    view: View  # afterwards
    shown: View | None = None  # before


# Runs inside the commands' transaction, so that its rows are stored with the saves or not at all. It must not yield.
# It is given the whole batch, with no game twice, so that one statement can serve many commands.
CommitHook = Callable[[Connection, Sequence[AppliedCommand]], None]
