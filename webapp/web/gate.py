"""The way from a socket to the table, which narrows while the database fails and shuts when the worker stops."""

import time
from threading import Event
from typing import Any, TypeVar

from msgspec.structs import replace

from webapp.play.messages import Answer, Snapshot
from webapp.play.table import UNKNOWN_VERSION, Table
from webapp.store.flusher import FlushError
from webapp.store.saves import Seat
from webapp.web.health import Health
from webapp.web.outbox import Outbox

A = TypeVar("A", bound=Answer)


class Gate:
    def __init__(self, table: Table, health: Health, outbox: Outbox) -> None:
        self._table, self._health, self._outbox = table, health, outbox
        self._in_flight, self._is_shut = 0, False

    def play(self, seat: Seat, message: Any) -> Answer:
        if not self._health.is_sound():
            return self._trouble(seat)
        if self._is_shut:
            Event().wait()  # never applied and never answered: the browser finds that out from the next worker
        self._in_flight += 1
        try:
            answer = self.flushed(seat, self._table.play(seat, message))
        finally:
            self._in_flight -= 1
        if isinstance(answer, Snapshot) and answer.refused == "trouble":
            self._health.doubt()
            # A commit can count although its connection broke, and then this is what a repeat would be told.
            if answer.view and isinstance(message, dict) and answer.version != message.get("version"):
                return replace(answer, refused="stale")
        return answer

    def look(self, seat: Seat) -> Snapshot:
        """A tab that has met trouble keeps looking, until a command could be stored again."""
        return self.flushed(seat, self._table.look(seat)) if self._health.is_sound() else self._trouble(seat)

    def flushed(self, seat: Seat, answer: A) -> A | Snapshot:
        """Gives the answer once the version that it shows is on the disk, or else trouble."""
        try:
            self._outbox.flush()
        except FlushError:
            return self._trouble(seat)
        return answer

    def shut(self, seconds: float) -> None:
        """Returns once the commands under way have their answers, or the time is up."""
        self._is_shut, deadline = True, time.monotonic() + seconds
        while self._in_flight and time.monotonic() < deadline:
            time.sleep(0.01)

    def _trouble(self, seat: Seat) -> Snapshot:
        """Without a view, since reading might hang too."""
        content = self._table.shelf.catalog.in_language(seat.language).content
        return Snapshot(UNKNOWN_VERSION, content.hash, refused="trouble")
