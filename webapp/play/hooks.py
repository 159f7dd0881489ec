"""Commit hooks, which store their own rows along with each command."""

from collections.abc import Callable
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

    def bind(self, hook: "CommitHook") -> Callable[[Connection], None]:
        return lambda connection: hook(connection, self)


# Runs inside the command's transaction, so that its rows are stored with the save or not at all. It must not yield.
CommitHook = Callable[[Connection, AppliedCommand], None]
