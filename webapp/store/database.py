"""Opens the database and brings it up to date."""

from contextlib import suppress
from pathlib import Path
from secrets import token_hex
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Engine, create_engine, event, insert, make_url, select, update
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError

from webapp.store.tables import secrets


class DatabaseError(Exception):
    """Its message is one line for the host."""


def open_database(url: str) -> Engine:
    try:
        address = make_url(url)
    except (ArgumentError, ValueError) as error:
        raise DatabaseError("the database must be a URL, such as sqlite:///saves.db") from error
    try:
        engine = create_engine(address)
        if engine.name == "sqlite":
            if not address.database or address.database == ":memory:":
                raise DatabaseError("an SQLite database must be a file, such as sqlite:///saves.db")
            Path(address.database).parent.mkdir(parents=True, exist_ok=True)
            event.listen(engine, "connect", _tune_sqlite)
        _migrate(engine)
    except (ArgumentError, CommandError, DBAPIError, ImportError, OSError, ValueError) as error:
        cause = "a newer release has upgraded it" if isinstance(error, CommandError) else getattr(error, "orig", error)
        raise DatabaseError(f"cannot use the database {address}: {str(cause).splitlines()[0]}") from error
    return engine


def secret_key(engine: Engine) -> str:
    """It lives with the saves, because without it no cookie can find them."""
    return secret(engine, "cookies")


def secret(engine: Engine, name: str) -> str:
    """Made when it is first asked for."""
    with suppress(IntegrityError), engine.begin() as connection:
        connection.execute(insert(secrets).values(name=name, value=token_hex(32)))
    with engine.connect() as connection:
        return str(connection.scalar(select(secrets.c.value).where(secrets.c.name == name)))


def _tune_sqlite(connection: Any, _: Any) -> None:
    # A commit then survives the death of the process without waiting for the disk.
    connection.execute("PRAGMA journal_mode=WAL")
    connection.execute("PRAGMA synchronous=NORMAL")


def _migrate(engine: Engine) -> None:
    config = Config()
    config.set_main_option("script_location", "webapp.store:migrations")
    with engine.begin() as connection:
        if engine.name == "sqlite":
            # The driver would otherwise commit each table alone, and a crash would leave half a migration.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        # A read-only database must fail now, not at a player's first command.
        connection.execute(update(secrets).values(value=secrets.c.value))
