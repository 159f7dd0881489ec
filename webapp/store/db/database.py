"""Opens the database and brings it up to date."""

import os
import sqlite3
import time
from collections.abc import Callable
from pathlib import Path
from secrets import token_hex
from typing import Any, TypeVar

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import (
    URL,
    Connection,
    Engine,
    QueuePool,
    ScalarResult,
    Select,
    create_engine,
    event,
    inspect,
    make_url,
    select,
    update,
)
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from webapp.offloading import waiting_for_disk
from webapp.store.db.file_modes import create_privately, make_private
from webapp.store.db.tables import games, secrets
from webapp.store.db.upsert import upsert

T = TypeVar("T")

POSTGRES = ("postgres", "postgresql", "postgresql+psycopg")
WAL_TRIES = 3
DEADLOCK_DETECTED = "40P01"


class DatabaseError(Exception):
    """The database cannot be used. The message is one line for the host."""


def open_database(url: str, *, migrate: bool = True) -> Engine:
    try:
        address = make_url(url)
    except (ArgumentError, ValueError) as error:
        raise DatabaseError("the database must be a URL, such as sqlite:///saves.db") from error
    if "@" in (address.host or ""):  # then the host would give away the end of the password
        raise DatabaseError("in the database's URL, an @ in the password must be written %40")
    try:
        engine = _postgres(address) if address.drivername in POSTGRES else _other(address)
        # This variable may have been left over from another project.
        if url == os.environ.get("DATABASE_URL") != os.environ.get("SSS_DATABASE") and _is_foreign(engine):
            raise DatabaseError(
                f"the database {address.set(query={})} holds another program's tables. "
                "Unset DATABASE_URL, or to share it, name it in SSS_DATABASE."
            )
        if migrate:
            _migrate(engine)
    except (CommandError, ImportError, OSError, SQLAlchemyError, ValueError) as error:
        cause = "a newer release has upgraded it" if isinstance(error, CommandError) else getattr(error, "orig", error)
        raise DatabaseError(f"cannot use the database {address.set(query={})}: {str(cause).splitlines()[0]}") from error
    return engine


def without_transactions(engine: Engine) -> Engine:
    """The same engine for reads and lone writes, which on PostgreSQL then cost no round trips to begin and end."""
    return engine if engine.name == "sqlite" else engine.execution_options(isolation_level="AUTOCOMMIT")


def for_reading(engine: Engine) -> Connection:
    """Connects without a transaction, whose rollback would also make psycopg forget its prepared statements."""
    connection = engine.connect()
    return connection if engine.name == "sqlite" else connection.execution_options(isolation_level="AUTOCOMMIT")


def commit_in_turn(connection: Connection) -> None:
    """Commits while other players are served. Every so often SQLite's commit also copies its log into the database."""
    _in_turn(connection, connection.commit)


def read_in_turn(connection: Connection, query: Select[bytes]) -> ScalarResult[bytes]:
    """Reads values that may be megabytes long, while other players are served. Nothing may have been written."""
    return _in_turn(connection, lambda: connection.execute(query).freeze())().scalars()


def _in_turn(connection: Connection, work: Callable[[], T]) -> T:
    return waiting_for_disk(work) if connection.dialect.name == "sqlite" else work()  # psycopg yields by itself


def is_deadlock(error: BaseException) -> bool:
    """Whether PostgreSQL ended a transaction so that another could go on, which is no outage."""
    return getattr(getattr(error, "orig", error), "sqlstate", None) == DEADLOCK_DETECTED


def upgrade(connection: Connection, revision: str = "head") -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "webapp.store:migrations")
    command.upgrade(config, revision)


def secret_key(engine: Engine) -> str:
    """Returns the key that signs cookies. It is kept with the saves, since without it no cookie can find them."""
    return secret(engine, "cookies")


def secret(engine: Engine, name: str) -> str:
    """Returns a named secret, which is made when it is first asked for."""
    stored = select(secrets.c.value).where(secrets.c.name == name)
    with engine.begin() as connection:
        if not (value := connection.scalar(stored)):
            upsert(connection, secrets, {"name": name, "value": token_hex(32)})
            value = connection.scalar(stored)  # another worker's, if that came first
    return str(value)


def sqlite_file(driver_connection: Any) -> Path:
    """Where SQLite keeps the database, whatever links or URI led there."""
    return Path(driver_connection.execute("PRAGMA database_list").fetchone()[2])


def _postgres(address: URL) -> Engine:
    try:
        from webapp.store.db.postgres import postgres_engine
    except ImportError as error:
        raise DatabaseError(
            "PostgreSQL needs the cluster extra: pip install -e '.[cluster]' in the checkout"
        ) from error
    return postgres_engine(address)


def _other(address: URL) -> Engine:
    if address.get_backend_name() == "sqlite" and address.database in (None, "", ":memory:"):
        raise DatabaseError("an SQLite database must be a file, such as sqlite:///saves.db")
    # The latest connection is reused, since SQLite empties a connection's page cache whenever another has written.
    engine = create_engine(address, hide_parameters=True, poolclass=QueuePool, pool_use_lifo=True)
    if engine.name == "sqlite" and address.database:
        if "uri" not in address.query:  # or only SQLite knows which file is meant
            create_privately(Path(address.database))
        event.listen(engine, "connect", _tune_sqlite)
    return engine


def _is_foreign(engine: Engine) -> bool:
    """Whether the database has tables, but not ours."""
    # Our own connections would change an SQLite file's journal and permissions.
    looking = create_engine(engine.url) if engine.name == "sqlite" else engine
    try:
        tables = set(inspect(looking).get_table_names())
    finally:
        looking.dispose()
    return bool(tables) and not tables >= {games.name, secrets.name}


def _tune_sqlite(connection: Any, _: Any) -> None:
    for tries_left in reversed(range(WAL_TRIES)):
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            break
        except sqlite3.OperationalError as error:  # of two that convert a new file at once, SQLite lets neither wait
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or not tries_left:
                raise
            time.sleep(0.05)
    make_private(sqlite_file(connection))  # only now is it known to be a database
    connection.execute("PRAGMA synchronous=FULL")  # each commit waits for the disk, until a `Flusher` takes that over
    connection.execute("PRAGMA fullfsync=ON")  # for macOS


def _migrate(engine: Engine) -> None:
    """Upgrades the database in one transaction. Workers that start together take turns."""
    with engine.begin() as connection:
        if engine.name == "sqlite":
            # The driver would otherwise commit each table alone, and a crash would leave half a migration.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        elif engine.driver == "psycopg":
            from webapp.store.db.postgres import wait_to_migrate

            wait_to_migrate(connection)
        upgrade(connection)
        # A read-only database must fail now, not at a player's first command.
        connection.execute(update(secrets).values(value=secrets.c.value))
