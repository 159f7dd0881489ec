"""Holds back answers and messages until the changes that they show are on the disk. See docs/hosts/guards.md."""

from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from threading import RLock
from typing import Any

from flask import Flask, Response, g, has_request_context, request
from flask_socketio import SocketIO
from sqlalchemy import Engine, event

from webapp.offloading import taking_turns
from webapp.store.db.flusher import Flusher, FlushError


class Outbox:
    """Messages that wait for a flush. A handler calls `flush` before it answers, and `put` for any other message."""

    def __init__(self, flusher: Flusher, on_failure: Callable[[], None]) -> None:
        self._flusher, self._on_failure = flusher, on_failure
        self._held: deque[Callable[[], object]] = deque()
        self._sent = 0
        self._lock = RLock()

    def put(self, send: Callable[[], object]) -> None:
        """Calls `send` after the next flush that succeeds, or now if the database needs none. Never yields."""
        if self._flusher.is_needed:
            self._held.append(send)
        else:
            send()

    def flush(self, then: Callable[[], None] | None = None) -> None:
        """Waits for the disk as `Flusher.flush` does, then sends all that was put before. Raises `FlushError`."""
        with self._lock:
            due = self._sent + len(self._held)
        try:
            self._flusher.flush(then)
        except FlushError:
            self._on_failure()
            raise
        with self._lock:
            while self._sent < due:
                self._sent += 1
                self._held.popleft()()

    def deliver(self) -> None:
        """Flushes if anything is held. After a failure it stays held."""
        if self._held:
            with suppress(FlushError):
                self.flush()


class FlushingSocketIO(SocketIO):  # type: ignore[misc]
    """Its `emit` waits for the disk. `server.emit` does not, and is for what has been flushed or tells of no change."""

    def __init__(self, app: Flask, outbox: Outbox, **options: Any) -> None:
        super().__init__(app, **options)
        self.outbox = outbox

    def emit(self, *message: Any, **options: Any) -> None:
        self.outbox.put(partial(super().emit, *message, **options))
        self.outbox.deliver()

    def emit_to_each(self, event: str, sids: Iterable[str], message_for: Callable[[str], object]) -> None:
        """Emits to many of this worker's tabs, in turns with other players and without waiting for the disk."""
        for sid in taking_turns(list(sids)):
            self.server.emit(event, message_for(sid), to=sid, ignore_queue=True)
            self.sleep(0)  # writing it out costs far more than queueing it, and must count towards the turn


def flush_before_responses(app: Flask, engine: Engine, outbox: Outbox) -> None:
    """Flushes after every request that used the database, since a page may show another request's change."""

    @event.listens_for(engine, "checkout")
    def note_use(*_: Any) -> None:
        if has_request_context():
            g.used_database = True

    @app.after_request
    def flush(response: Response) -> Response:
        if "used_database" not in g or request.path == "/metrics":  # which must tell of a failing disk too
            return response
        try:
            outbox.flush()
        except FlushError as error:
            return app.make_response(app.handle_user_exception(error))
        return response
