"""Passes commands to the service, except while the database is failing or the worker is shutting down."""

import time
from threading import Event
from typing import Any, TypeVar

from msgspec.structs import replace

from webapp.game.vocabulary import Reason
from webapp.play.command_service import UNKNOWN_VERSION, CommandService
from webapp.play.messages import Answer, Snapshot
from webapp.store.db.flusher import FlushError
from webapp.store.players.saves import GameRef
from webapp.web.ops.health import Health
from webapp.web.sockets.after_flush import Outbox

A = TypeVar("A", bound=Answer)


class CommandGate:
    def __init__(self, service: CommandService, health: Health, outbox: Outbox) -> None:
        self._service, self._health, self._outbox = service, health, outbox
        self._in_flight, self._is_shut = 0, False

    def play(self, ref: GameRef, message: Any) -> Answer:
        if not self._health.is_healthy():
            return self._trouble(ref)
        if self._is_shut:
            Event().wait()  # never applied and never answered: the browser finds that out from the next worker
        self._in_flight += 1
        try:
            answer = self.flushed(ref, self._service.play(ref, message))
        finally:
            self._in_flight -= 1
        if isinstance(answer, Snapshot) and answer.refused == "trouble":
            self._health.report_failure()
            # A commit can count although its connection broke, and then this is what a repeat would be told.
            if answer.view and isinstance(message, dict) and answer.version != message.get("version"):
                return replace(answer, refused="stale")
        return answer

    def look(self, ref: GameRef, refused: Reason | None = None) -> Snapshot:
        """Returns the whole view, or `trouble` until a command could be stored again."""
        return self.flushed(ref, self._service.look(ref, refused)) if self._health.is_healthy() else self._trouble(ref)

    def flushed(self, ref: GameRef, answer: A) -> A | Snapshot:
        """Returns the answer once the version that it shows is on the disk, or else `trouble`."""
        try:
            self._outbox.flush()
        except FlushError:
            return self._trouble(ref)
        return answer

    def shut(self, seconds: float) -> None:
        """Stops taking commands, and waits up to `seconds` for those under way."""
        self._is_shut, deadline = True, time.monotonic() + seconds
        while self._in_flight and time.monotonic() < deadline:
            time.sleep(0.01)

    def _trouble(self, ref: GameRef) -> Snapshot:
        """A refusal without a view, since reading might hang too."""
        content = self._service.live_content.catalog.in_language(ref.language).content
        return Snapshot(UNKNOWN_VERSION, content.hash, refused="trouble")
