"""What a worker knows of its database and Redis, and /healthz, which tells it. See docs/hosts/guards.md."""

import logging
import time
from collections.abc import Callable
from math import inf
from threading import Event, Thread
from typing import Any, Literal

from flask import Flask, Response, jsonify
from sqlalchemy import Engine, event
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import IntegrityError
from sqlalchemy.pool import PoolProxiedConnection

from webapp.store.db.flusher import Flusher
from webapp.store.db.write_probe import probe, wait_for_locks
from webapp.store.players.saves import Saves

FRESH_SECONDS = 1  # for which a finding stands, however many ask
STALLED_SECONDS = 1.5
LOCK_MS = 2000

Finding = Literal["ok", "failing", "stalled"]

log = logging.getLogger(__name__)


class HealthCheck:
    """Runs a check aside and one at a time, so that one which hangs holds nobody up."""

    def __init__(self, name: str, check: Callable[[], object], fresh: float = FRESH_SECONDS) -> None:
        self._name, self._check, self._fresh = name, check, fresh
        self._finding: Finding = "ok"
        self._began = self._ended = -inf
        self._idle = Event()
        self._idle.set()

    def finding(self) -> Finding:
        if self._idle.is_set() and time.monotonic() - self._ended >= self._fresh:
            self._idle.clear()
            self._began = time.monotonic()
            Thread(target=self._run, daemon=True).start()
        if not self._idle.wait(max(0, self._began + STALLED_SECONDS - time.monotonic())):
            self._note("stalled", "locked, or not answering")
        return self._finding

    def forget(self) -> None:
        """Good news is out of date once something has failed."""
        if self._finding == "ok":
            self._ended = -inf

    def _run(self) -> None:
        try:
            self._check()
        except Exception as error:
            self._note("failing", str(getattr(error, "orig", error)).partition("\n")[0])
        else:
            self._note("ok", "it has recovered")
        self._ended = time.monotonic()
        self._idle.set()

    def _note(self, finding: Finding, detail: str) -> None:
        if finding != self._finding:
            log.warning("%s is %s: %s", self._name, finding, detail)
        self._finding = finding


class Health:
    """After a failure, the database is left alone until a probe has been stored in it."""

    def __init__(self, engine: Engine, flusher: Flusher) -> None:
        self._engine, self._flusher = engine, flusher
        self._writing = HealthCheck("Writing to the database", self._write)
        self._reading = HealthCheck("Reading the database", Saves(engine).ping, fresh=0)
        self._doubted = False
        event.listen(engine, "handle_error", self._hear_of_error)
        if engine.name == "sqlite":
            event.listen(engine, "checkout", self._set_patience)

    def examine(self) -> Finding:
        """It reads each time, and writes at most once a second."""
        finding = self._writing.finding()
        if finding == "ok":
            finding = self._reading.finding()
        if finding != "ok":
            self.doubt()
        return finding

    def is_sound(self) -> bool:
        """Costs nothing while all is well."""
        if self._doubted and self._writing.finding() == "ok":
            self._doubted = False
        return not self._doubted

    def doubt(self) -> None:
        self._doubted = True
        self._writing.forget()

    def _write(self) -> None:
        probe(self._engine)
        self._flusher.flush()

    def _hear_of_error(self, context: ExceptionContext) -> None:
        if not isinstance(context.sqlalchemy_exception, IntegrityError):
            self.doubt()

    def _set_patience(self, _driver: Any, _record: Any, connection: PoolProxiedConnection) -> None:
        wait_for_locks(connection, 0 if self._doubted else LOCK_MS)


def add_health(app: Flask, health: Health, ping_redis: Callable[[], object] | None) -> None:
    redis = HealthCheck("Redis", ping_redis) if ping_redis else None

    @app.get("/healthz")
    def healthz() -> tuple[Response, int, dict[str, str]]:
        """Redis is named but does not count: games go on without it, and no other worker would do better."""
        findings = {"database": health.examine(), "redis": redis.finding() if redis else "ok"}
        ok = findings["database"] == "ok"
        faults = {name: finding for name, finding in findings.items() if finding != "ok"}
        return jsonify(ok=ok, **faults), 200 if ok else 503, {"Cache-Control": "no-store"}
