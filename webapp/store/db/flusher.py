"""Puts a server's SQLite commits on the disk in groups. See docs/hosts/guards.md."""

import logging
import os
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Lock
from typing import Any

from sqlalchemy import Engine, event
from sqlalchemy.exc import OperationalError, SQLAlchemyError
from sqlalchemy.pool import PoolProxiedConnection

from webapp.offloading import waiting_for_disk
from webapp.store.db.database import sqlite_file

log = logging.getLogger(__name__)


class FlushError(OperationalError):
    """A flush failed, so what was committed may not be on the disk. Callers treat it as a database outage."""

    def __init__(self, cause: Exception) -> None:
        super().__init__(None, None, cause)


class Flusher:
    """Flushes SQLite's log for many commits at once, since a flush in each commit would stop the whole worker."""

    def __init__(self, engine: Engine) -> None:
        self.is_needed = engine.name == "sqlite"  # PostgreSQL flushes a commit before anyone sees it
        self._engine = engine
        self._lock = Lock()
        self._queue: deque[Event] = deque()
        self._begun = 0  # flushes
        self._failure: Exception | None = None  # of the latest
        if self.is_needed:
            with engine.connect() as connection:
                self._log = f"{sqlite_file(connection.connection.driver_connection)}-wal"
            event.listen(engine, "checkout", _stop_flushing_commits)

    def flush(self, then: Callable[[], None] | None = None) -> None:
        """Returns once all that any process has committed is on the disk, or raises `FlushError`.

        Those who call during one flush share the next, and all return in the order in which they called. `then` is
        called before any later caller returns. It lets others run, so never call it inside a transaction.
        """
        too_early = self._begun
        with self._turn():
            if self.is_needed and self._begun == too_early:
                self._begun += 1
                self._failure = self._rewrite_log() if self._failure else waiting_for_disk(_flush_file, self._log)
                if self._failure:
                    log.error("The database could not be flushed to the disk: %s", self._failure)
            if self._failure:
                raise FlushError(self._failure)
            if then:
                then()

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """A lock that is given strictly in order, so that no older answer can follow a newer one."""
        turn = Event()
        with self._lock:
            self._queue.append(turn)
            self._queue[0].set()
        try:
            turn.wait()
            yield
        finally:
            with self._lock:
                self._queue.remove(turn)
                if self._queue:
                    self._queue[0].set()

    def _rewrite_log(self) -> Exception | None:
        """Moves the log into the database, under the writers' lock.

        Linux forgets what a failed fsync did not write, so the next would succeed over a hole in the log.
        """
        try:
            with self._engine.connect() as connection:
                is_busy = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
        except SQLAlchemyError as error:
            return getattr(error, "orig", error)
        return self._failure if is_busy else None


def _stop_flushing_commits(_driver: Any, _record: Any, connection: PoolProxiedConnection) -> None:
    """Turns off a connection's flush at each commit. SQLite still flushes round each checkpoint."""
    if not connection.info.get("is_flushed_in_groups"):
        connection.cursor().execute("PRAGMA synchronous=NORMAL")
        connection.info["is_flushed_in_groups"] = True


def _flush_file(path: str) -> OSError | None:
    """Flushes a file. Returns any error."""
    try:
        descriptor = os.open(path, os.O_RDWR)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)
    except FileNotFoundError:  # the last connection to close has moved the log into the database, and flushed that
        pass
    except OSError as error:
        return error
    return None


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":  # whose fsync stops at the drive's cache
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        except OSError:  # not every file system has it
            os.fsync(descriptor)
    else:
        os.fsync(descriptor)
