"""Passes commands to the service in batches, except while the database is failing or the worker is shutting down."""

import time
from contextlib import suppress
from dataclasses import dataclass, field
from threading import Event, Lock, Semaphore
from typing import Any

from msgspec.structs import replace

from webapp.game.vocabulary import Reason
from webapp.play.command_service import UNKNOWN_VERSION, CommandService
from webapp.play.messages import Answer, Snapshot
from webapp.store.db.flusher import FlushError
from webapp.store.players.saves import GameRef
from webapp.web.ops.health import Health
from webapp.web.sockets.after_flush import Outbox

LARGEST_BATCH = 32  # commands; nobody else is served while their rows are written
GATHERING_SECONDS = 0.008  # that a command waits for company, but only while others are under way
# On PostgreSQL one batch is played while another waits, and more would queue for each other's locks. SQLite can start
# its log afresh only if nothing is written while a commit empties it.
MOST_TRANSACTIONS = {"sqlite": 1, "postgresql": 2}


@dataclass
class _Batch:
    messages: list[tuple[GameRef, Any]] = field(default_factory=list)
    answers: list[Answer] = field(default_factory=list)  # empty unless they are on the disk
    answered: Event = field(default_factory=Event)


class CommandGate:
    def __init__(self, service: CommandService, health: Health, outbox: Outbox) -> None:
        self._service, self._health, self._outbox = service, health, outbox
        self._in_flight, self._is_shut = 0, False
        self._gathering: _Batch | None = None
        self._lock = Lock()
        self._transactions = Semaphore(MOST_TRANSACTIONS.get(service.saves.engine.name, 1))

    def play(self, ref: GameRef, message: Any) -> Answer:
        if not self._health.is_healthy():
            return self._trouble(ref)
        if self._is_shut:
            Event().wait()  # never applied and never answered: the browser finds that out from the next worker
        self._in_flight += 1
        try:
            answer = self._play_in_batch(ref, message)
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

    def flushed(self, ref: GameRef, answer: Snapshot) -> Snapshot:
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

    def _play_in_batch(self, ref: GameRef, message: Any) -> Answer:
        """Joins the commands that arrive at about the same moment. The first of them plays them all."""
        with self._lock:
            if not (batch := self._gathering) or len(batch.messages) == LARGEST_BATCH:
                batch = self._gathering = _Batch()
            index = len(batch.messages)
            batch.messages.append((ref, message))
        if index == 0:
            self._play_batch(batch)
        batch.answered.wait()
        return batch.answers[index] if batch.answers else self._trouble(ref)

    def _play_batch(self, batch: _Batch) -> None:
        def release() -> None:
            batch.answers = answers
            batch.answered.set()

        try:
            time.sleep(GATHERING_SECONDS if self._in_flight > 1 else 0)  # even 0 lets in those that are ready to run
            with self._transactions:
                with self._lock:
                    if self._gathering is batch:
                        self._gathering = None
                if not self._health.is_healthy():  # which the batch before may just have found
                    return
                answers = self._service.play_all(batch.messages)
            with suppress(FlushError):
                self._outbox.flush(then=release)
        finally:
            batch.answered.set()

    def _trouble(self, ref: GameRef) -> Snapshot:
        """A refusal without a view, since reading might hang too."""
        content = self._service.live_content.catalog.in_language(ref.language).content
        return Snapshot(UNKNOWN_VERSION, content.hash, refused="trouble")
