"""Finds out whether a save could be stored just now."""

import sqlite3
import time
from datetime import UTC, datetime
from secrets import token_bytes, token_hex

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import OperationalError
from sqlalchemy.pool import PoolProxiedConnection

from webapp.store.db.tables import games, players

BALLAST = 16_384  # bytes that do not compress: where they fit, a save does
RETRY_SECONDS = 0.02


def probe(engine: Engine) -> None:
    """Tests that the database takes writes, by storing and deleting a game. Retries while SQLite is locked."""
    while True:
        try:
            with engine.begin() as connection:
                if engine.name == "sqlite":
                    set_busy_timeout(connection.connection, 0)
                _store_and_remove(connection)
            return
        except OperationalError as error:
            if getattr(error.orig, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
                raise
        time.sleep(RETRY_SECONDS)


def set_busy_timeout(connection: PoolProxiedConnection, ms: int) -> None:
    """Sets how long SQLite waits for a lock. It waits inside its own library, which stops the whole worker."""
    if connection.info.get("patience") != ms:
        connection.info["patience"] = ms
        connection.cursor().execute(f"PRAGMA busy_timeout={ms}")


def _store_and_remove(connection: Connection) -> None:
    name = token_hex(16)
    connection.execute(players.insert(), {"id": name, "created": datetime.now(UTC)})
    game = {"id": name, "player": name, "version": 0, "format": 0, "state": token_bytes(BALLAST)}
    connection.execute(games.insert(), game)
    connection.execute(games.delete().where(games.c.id == name))
    connection.execute(players.delete().where(players.c.id == name))
