"""Checks whether the database and Redis are working. See docs/hosts/guards.md."""

import logging
import time
from collections.abc import Callable
from math import inf
from threading import Event, Thread
from typing import Any, Literal

from sqlalchemy import Engine, event
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import IntegrityError
from sqlalchemy.pool import PoolProxiedConnection

from webapp.store.db.database import is_deadlock
from webapp.store.db.flusher import Flusher
from webapp.store.db.write_probe import probe, set_busy_timeout
from webapp.store.players.saves import Saves

FRESH_SECONDS = 1  # for which a result is reused
STALLED_SECONDS = 1.5
LOCK_MS = 2000

Status = Literal["ok", "failing", "stalled"]

log = logging.getLogger(__name__)


class HealthCheck:
    """Runs a check in the background, one at a time, so that one which hangs holds nobody up."""

    def __init__(self, name: str, check: Callable[[], object], fresh: float = FRESH_SECONDS) -> None:
        self._name, self._check, self._fresh = name, check, fresh
        self._status: Status = "ok"
        self._began = self._ended = -inf
        self._idle = Event()
        self._idle.set()

    def status(self) -> Status:
        if self._idle.is_set() and time.monotonic() - self._ended >= self._fresh:
            self._idle.clear()
            self._began = time.monotonic()
            Thread(target=self._run, daemon=True).start()
        if not self._idle.wait(max(0, self._began + STALLED_SECONDS - time.monotonic())):
            self._set_status("stalled", "locked, or not answering")
        return self._status

    def expire(self) -> None:
        """Discards a good result, since something has just failed."""
        if self._status == "ok":
            self._ended = -inf

    def _run(self) -> None:
        try:
            self._check()
        except Exception as error:
            self._set_status("failing", str(getattr(error, "orig", error)).partition("\n")[0])
        else:
            self._set_status("ok", "it has recovered")
        self._ended = time.monotonic()
        self._idle.set()

    def _set_status(self, status: Status, detail: str) -> None:
        if status != self._status:
            log.warning("%s is %s: %s", self._name, status, detail)
        self._status = status


class Health:
    """The database's health. After a failure it counts as down until a probe has been stored in it."""

    def __init__(self, engine: Engine, flusher: Flusher) -> None:
        self._engine, self._flusher = engine, flusher
        self._writing = HealthCheck("Writing to the database", self._write)
        self._reading = HealthCheck("Reading the database", Saves(engine).ping, fresh=0)
        self._suspect = False
        event.listen(engine, "handle_error", self._on_error)
        if engine.name == "sqlite":
            event.listen(engine, "checkout", self._set_lock_timeout)

    def check(self) -> Status:
        """Reads the database each time, and writes to it at most once a second."""
        status = self._writing.status()
        if status == "ok":
            status = self._reading.status()
        if status != "ok":
            self.report_failure()
        return status

    def is_healthy(self) -> bool:
        """Whether a command could be stored. Costs nothing while all is well."""
        if self._suspect and self._writing.status() == "ok":
            self._suspect = False
        return not self._suspect

    def report_failure(self) -> None:
        self._suspect = True
        self._writing.expire()

    def _write(self) -> None:
        probe(self._engine)
        self._flusher.flush()

    def _on_error(self, context: ExceptionContext) -> None:
        if not (isinstance(context.sqlalchemy_exception, IntegrityError) or is_deadlock(context.original_exception)):
            self.report_failure()

    def _set_lock_timeout(self, _driver: Any, _record: Any, connection: PoolProxiedConnection) -> None:
        set_busy_timeout(connection, 0 if self._suspect else LOCK_MS)
