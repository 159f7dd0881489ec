"""Stops a worker when `sss restore` replaces its database.

All that it holds in memory, from the cookies' secret to its duels, is of the game that is being replaced. So it keeps
off the database until the restore is over, and then stops, for gunicorn to start another.
"""

import logging
import os
import signal
import time
from contextlib import suppress
from contextvars import ContextVar
from typing import Any

from sqlalchemy import Engine, event
from sqlalchemy.exc import OperationalError, SQLAlchemyError

from webapp.store.backup import restore_signal
from webapp.store.db.database import for_reading
from webapp.store.db.write_probe import set_busy_timeout
from webapp.web.sockets.game import GameSockets

LOOK_SECONDS = 0.5
TIMEOUT_SECONDS = 3 * restore_signal.NOTICE_SECONDS  # by when a restore has the lock, unless it has died

log = logging.getLogger(__name__)
_is_watcher = ContextVar("is_watcher", default=False)


def watch_for_restores(sockets: GameSockets, engine: Engine, known: str) -> None:
    """Waits for a restore, then stops the worker. `known` is the signal from before it read anything else."""
    latest = known
    while latest == known and not latest.startswith(restore_signal.PENDING):
        sockets.io.sleep(LOOK_SECONDS)
        with suppress(SQLAlchemyError):  # others report an outage
            latest = read_restore_signal(engine)
    log.warning("The database is being restored. Players wait until a new worker takes over.")
    event.listen(engine, "checkout", _refuse_connection)
    # If the restore is already done, not even duels may be called off.
    _is_watcher.set(latest.startswith(restore_signal.PENDING))
    sockets.hang_up()
    _wait_for_restore(sockets, engine, latest)
    os.kill(os.getpid(), signal.SIGTERM)


def read_restore_signal(engine: Engine) -> str:
    with for_reading(engine) as connection:
        return restore_signal.read(connection)


def _refuse_connection(*_: Any) -> None:
    """Fails any use of the database but the watcher's, which the rest of the worker takes for an outage."""
    if not _is_watcher.get():
        raise OperationalError(None, None, RuntimeError("the database is being restored"))


def _wait_for_restore(sockets: GameSockets, engine: Engine, latest: str) -> None:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while latest.startswith(restore_signal.PENDING):
        sockets.io.sleep(LOOK_SECONDS)
        with suppress(SQLAlchemyError), engine.begin() as connection:
            if time.monotonic() > deadline:
                if engine.name == "sqlite":
                    set_busy_timeout(connection.connection, 0)
                restore_signal.end(connection, latest)
            if (current := restore_signal.read(connection)) != latest:
                latest, deadline = current, time.monotonic() + TIMEOUT_SECONDS
