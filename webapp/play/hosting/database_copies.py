"""Passes deletions and revocations on to the default databases that were copied from the same one.

Copies of one game's folder all follow. Another game keeps a player who has played it since, or whose save is its own.
"""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from alembic.util import CommandError
from sqlalchemy import Connection, Engine, Insert, event
from sqlalchemy.exc import SQLAlchemyError

from webapp.play.hosting.data_folder import database_files, sqlite_url
from webapp.store.backup.revocations import Revocations
from webapp.store.db import ownership
from webapp.store.db.database import DatabaseError, open_database, upgrade
from webapp.store.players.keys import lapsed

Places = Callable[[], set[str]]  # loads a game's nodes, as map/node

log = logging.getLogger(__name__)


def share_revocations(engine: Engine, places: Places) -> None:
    """Passes on a default database's revocations now, and again after each transaction that adds one."""
    if engine.name != "sqlite" or (file := Path(str(engine.url.database)).resolve()) not in database_files():
        return

    @event.listens_for(engine, "after_execute")
    def note_revocation(connection: Connection, statement: Any, *_: Any) -> None:
        if isinstance(statement, Insert) and statement.table is lapsed:
            connection.info["revoked"] = True

    @event.listens_for(engine, "checkin")
    def pass_on_after_commit(_: Any, record: Any) -> None:
        if record.info.pop("revoked", False):
            _pass_on(file, cache(places))

    _pass_on(file, cache(places))


def _pass_on(file: Path, places: Places) -> None:
    if not (others := [other for other in database_files() if other != file]):
        return
    with ExitStack() as stack:
        revocations = None
        with _logging_errors(file):
            revocations = Revocations.read(stack.enter_context(_connect(file)))
        if not revocations or not revocations.lapsed:
            return
        copies: list[tuple[Path, Connection, str | None]] = []
        playing: dict[str | None, set[str]] = defaultdict(set)  # by game, since its copies follow each other
        for other in others:
            with _logging_errors(other):
                connection = stack.enter_context(_connect(other))
                if revocations.shares_cookies_with(connection):
                    owner = ownership.read(connection, ownership.GAME)
                    playing[owner] |= ownership.played_since_split(connection) if owner else set()
                    copies.append((other, connection, owner))
        for other, connection, owner in copies:
            with _logging_errors(other):
                _apply(revocations, connection, owner, playing[owner], places)


def _apply(revocations: Revocations, copy: Connection, owner: str | None, playing: set[str], places: Places) -> None:
    def is_ours(player: str) -> bool:
        if owner and owner == revocations.secrets.get(ownership.GAME):
            return True
        if player in playing:
            return False
        saved = ownership.saved_places(copy, player)
        return not saved or not saved.isdisjoint(places())

    copy.exec_driver_sql("PRAGMA secure_delete=ON")
    copy.exec_driver_sql("BEGIN IMMEDIATE")
    upgrade(copy)
    revocations.apply_to_copy(copy, is_ours)
    copy.commit()


@contextmanager
def _connect(file: Path) -> Iterator[Connection]:
    engine = open_database(sqlite_url(file), migrate=False)
    try:
        with engine.connect() as connection:
            yield connection
    finally:
        engine.dispose()


@contextmanager
def _logging_errors(file: Path) -> Iterator[None]:
    """Logs and ignores an error from another game's database."""
    try:
        yield
    except (CommandError, DatabaseError, OSError, SQLAlchemyError) as error:
        log.warning("Deletions were not passed on to %s, until the next start: %s", file, getattr(error, "orig", error))
