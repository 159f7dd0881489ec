"""Prunes old rows in the background."""

import logging
from datetime import UTC, datetime
from typing import NoReturn

from flask_socketio import SocketIO
from sqlalchemy import Engine
from sqlalchemy.exc import SQLAlchemyError

from webapp.store.db.pruning import prune

HOUR, PAUSE = 3600, 0.02  # seconds

log = logging.getLogger(__name__)


def prune_hourly(io: SocketIO, engine: Engine) -> NoReturn:
    """Prunes when a worker starts, and every hour after that."""
    while True:
        try:
            for _ in prune(engine, datetime.now(UTC)):
                io.sleep(PAUSE)
        except SQLAlchemyError:
            log.exception("Old rows could not be pruned")
        io.sleep(HOUR)
