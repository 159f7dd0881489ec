"""Makes and restores backups. A backup is an ordinary SQLite database, so the migrations upgrade it too."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, func, inspect, make_url, select, text
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from webapp.store.backup import checksum, restore_signal
from webapp.store.backup.revocations import Revocations
from webapp.store.backup.row_copy import replace_rows, tables_of
from webapp.store.db import ownership
from webapp.store.db.database import DatabaseError, open_database, upgrade
from webapp.store.db.file_modes import flush_folder
from webapp.store.db.tables import players, secrets

CORE_TABLES = {"alembic_version", "games", "players", "secrets"}  # the tables that every release has had


def back_up(url: str, file: Path, *, replace: bool = False) -> int:
    """Writes a backup and returns the number of players. It only reads the database, and does not upgrade it."""
    if file.exists() and not replace:
        raise DatabaseError(f"{file} exists. Choose another name, or add --replace.")
    with _explaining_errors("cannot back up"), _reading(url) as source:
        if source.dialect.name == "sqlite" and _is_part_of(file, Path(str(source.engine.url.database))):
            raise DatabaseError(f"{file} is the database itself")
        if not file.parent.is_dir():
            raise DatabaseError(f"there is no folder {file.parent}")
        with TemporaryDirectory(prefix=".sss-backup-", dir=file.parent) as folder:
            (draft := Path(folder, "draft")).touch(0o600)
            _snapshot(source, draft)
            with _sqlite(draft).connect() as written:
                count = _count_players(written)
            checksum.write(draft)
            if not replace:
                file.touch(0o600, exist_ok=False)  # another backup may have taken the name meanwhile
            draft.replace(file)
            flush_folder(file.parent)
    return count


def restore(
    file: Path, url: str, *, replace: bool = False, places_of: Callable[[str], set[str]] = lambda _: set()
) -> int:
    """Restores a backup in one transaction, and returns the number of players. The file never changes.

    `places_of` gives the nodes of a game by its id, if they are known, to judge a backup that names no game.
    """
    with TemporaryDirectory(prefix="sss-restore-") as folder:
        with _explaining_errors(f"cannot restore {file}"):
            backup = _unpack(file, Path(folder, "backup"))
        engine = open_database(url)
        try:
            with _explaining_errors("nothing was restored"), backup.begin() as source, engine.connect() as target:
                _match_games(file, source, target, places_of)
            with (
                _explaining_errors("nothing was restored"),
                backup.connect() as source,
                _exclusive(engine, replace) as target,
            ):
                revocations = Revocations.read(target)
                replace_rows(source, target)
                revocations.apply(target)
                restore_signal.renew(target)
                return _count_players(target)
        finally:
            engine.dispose()


def _match_games(file: Path, source: Connection, target: Connection, places_of: Callable[[str], set[str]]) -> None:
    """Refuses another game's backup. One that names no game is marked as the database's."""
    ours, theirs = (ownership.read(connection, ownership.GAME) for connection in (target, source))
    if ours and theirs:
        is_foreign = ours != theirs
    else:
        known = ownership.saved_places(target) | (places_of(ours) if ours else set())
        saved = ownership.saved_places(source)
        is_foreign = bool(known and saved) and known.isdisjoint(saved)
    if is_foreign:
        same = f' If they are one game, put "id": "{theirs}" in its game.json.' if theirs else ""
        raise DatabaseError(
            f"nothing was restored: {file} is a backup of {theirs or 'another game'}, and the database belongs to "
            f"{ours or 'another game'}. Run this in the folder of the backup's game, or name a new --database.{same}"
        )
    if ours:
        ownership.claim(source, ours)
    if copy := ownership.read(target, ownership.COPY):  # which keeps its cookie apart from the original's
        ownership.write(source, ownership.COPY, copy)


@contextmanager
def _reading(url: str) -> Iterator[Connection]:
    with suppress(ArgumentError, ValueError):  # which `open_database` explains
        if (address := make_url(url)).get_backend_name() == "sqlite" and not Path(address.database or "").is_file():
            raise DatabaseError(f"there is no database at {address}")
    engine = open_database(url, migrate=False)
    try:
        with engine.connect() as connection:
            if engine.name == "postgresql":
                _lift_time_limits(connection.execution_options(isolation_level="REPEATABLE READ"))
            if not CORE_TABLES.issubset(inspect(connection).get_table_names()):
                raise DatabaseError(f"there is no game in {engine.url}")
            yield connection
    finally:
        engine.dispose()


def _snapshot(source: Connection, draft: Path) -> None:
    """Copies the database as of one moment, without making any writer wait."""
    if source.dialect.name == "sqlite":
        source.exec_driver_sql("VACUUM INTO ?", (str(draft),))
        return
    with _sqlite(draft).begin() as target:
        upgrade(target, str(source.scalar(text("SELECT version_num FROM alembic_version"))))
        replace_rows(source, target)


def _unpack(file: Path, copy: Path) -> Engine:
    """Checks the file, and returns a migrated copy of it."""
    # A saves.db may have its latest commands in a log beside it. Without one, SQLite is told not to make one.
    access = "mode=ro" if Path(f"{file.resolve()}-wal").exists() else "immutable=1"
    with closing(sqlite3.connect(f"{file.resolve().as_uri()}?{access}", uri=True)) as original:
        try:
            if not CORE_TABLES.issubset(name for [name] in original.execute("SELECT name FROM sqlite_master")):
                raise DatabaseError(f"{file} is not a backup of this game")
            sound = not checksum.is_broken(file) and original.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
                raise DatabaseError(f"{file} is not a backup of this game") from error
            if error.sqlite_errorcode != sqlite3.SQLITE_CORRUPT:
                raise
            sound = False
        if not sound:
            raise DatabaseError(f"{file} is damaged")
        original.execute("VACUUM INTO ?", (str(copy),))
    with (engine := _sqlite(copy)).begin() as connection:
        upgrade(connection)
    return engine


@contextmanager
def _exclusive(engine: Engine, replace: bool) -> Iterator[Connection]:
    """Tells running servers to stand aside, then opens an exclusive transaction. See web/ops/restores.py."""
    with engine.begin() as connection:
        _refuse_to_lose_players(connection, replace)
        was_served = connection.scalar(select(secrets.c.name).where(secrets.c.name != restore_signal.NAME).limit(1))
        given = restore_signal.begin(connection)
    try:
        time.sleep(restore_signal.NOTICE_SECONDS if was_served else 0)
        with engine.begin() as connection:
            if not restore_signal.end(connection, given):  # which takes SQLite's lock
                raise DatabaseError("nothing was restored: another restore began, or this one stalled")
            if engine.name == "postgresql":
                _lift_time_limits(connection)
                names = ", ".join(table.name for table in tables_of(connection))
                connection.exec_driver_sql(f"LOCK TABLE {names} IN EXCLUSIVE MODE")
            _refuse_to_lose_players(connection, replace)
            yield connection
    except BaseException:
        with suppress(SQLAlchemyError), engine.begin() as connection:  # or the servers lift it themselves, later
            restore_signal.end(connection, given)
        raise


def _refuse_to_lose_players(connection: Connection, replace: bool) -> None:
    if not replace and (count := _count_players(connection)):
        raise DatabaseError(f"the database has players ({count}). To lose them for the backup's, add --replace.")


def _count_players(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(players)) or 0


def _is_part_of(file: Path, database: Path) -> bool:
    return str(file.resolve()) in (f"{database.resolve()}{ending}" for ending in ("", "-wal", "-shm"))


def _sqlite(path: Path) -> Engine:
    return create_engine(URL.create("sqlite", database=str(path)), poolclass=NullPool)


def _lift_time_limits(connection: Connection) -> None:
    from webapp.store.db.postgres import lift_time_limits  # psycopg is optional

    lift_time_limits(connection)


@contextmanager
def _explaining_errors(what: str) -> Iterator[None]:
    try:
        yield
    except CommandError as error:
        raise DatabaseError(f"{what}: it is from a newer release") from error
    except (OSError, SQLAlchemyError, ValueError, sqlite3.Error) as error:
        cause = getattr(error, "orig", None) or getattr(error, "strerror", None) or error
        raise DatabaseError(f"{what}: {str(cause).splitlines()[0]}") from error
