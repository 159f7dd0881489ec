"""Finds or makes a game's own database in the data folder. See docs/hosts/hosting.md."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Engine, make_url
from sqlalchemy.exc import ArgumentError

from webapp.catalog.game_id import ASSIGNED, assigned_id, earlier_id, game_id, is_gone, remember_id, remembered_id
from webapp.folders import SHIPPED_CONTENT
from webapp.play.hosting.data_folder import game_file, shared_file, shipped_file, sqlite_url
from webapp.play.hosting.folder_registry import FolderRecord, open_registry
from webapp.play.hosting.published_content import folder_key, is_shipped_key
from webapp.store.backup.backups import back_up
from webapp.store.db import ownership
from webapp.store.db.database import DatabaseError, open_database
from webapp.store.db.file_modes import flush_folder
from webapp.store.playtest.publications import Publications

log = logging.getLogger(__name__)


def default_database(folder: Path) -> str:
    """Returns the URL of a game folder's own database, which it first fills with any saves that the game has."""
    folder = folder.resolve()
    with open_registry() as registry:
        if folder == SHIPPED_CONTENT.resolve():
            if _keep_shared_saves():
                _hand_over(shipped_file(), folder, str(game_id(folder)))
            if _owner_of(shipped_file()) in (None, game_id(folder)):  # --database may have given it to another game
                return sqlite_url(shipped_file())
        records = registry.records()
        last_here = next((record.written_id for record in records if record.path == folder), None)
        written = game_id(folder) or last_here or assigned_id(folder)
        game = _stored_id(folder, written, records)
        file = game_file(game, copy := registry.register(folder, game, written))
        if not file.exists() and (source := _source_for(folder, game, copy)):
            _copy(source, folder, game, copy)
        if game != written:
            with _opened(file) as engine, engine.begin() as connection:
                ownership.claim(connection, game)
                ownership.write(connection, ownership.ALIAS, written)
        remember_id(folder, game)
    return sqlite_url(file)


def keep_if_shared(url: str) -> None:
    """Sets the formerly shared saves aside if `url` names their database, before a game claims it."""
    with suppress(ArgumentError, ValueError):  # which `open_database` explains
        address = make_url(url)
        if (
            address.get_backend_name() == "sqlite"
            and Path(address.database or "").resolve() == shipped_file().resolve()
        ):
            with open_registry():
                _keep_shared_saves()


def _stored_id(folder: Path, written: str, records: list[FolderRecord]) -> str:
    """Returns the id that a game's databases are stored under, which stays when game.json is given one."""
    earlier = earlier_id(folder)
    if earlier and remembered_id(folder):
        return earlier
    if known := next((record.game for record in records if record.written_id == written), None):
        return known
    if earlier and (any(record.game == earlier for record in records) or _used_shared_saves(folder)):
        return earlier
    return written


def _used_shared_saves(folder: Path) -> bool:
    """Whether this folder was served or published on the database that all folders shared."""
    _keep_shared_saves()
    if not shared_file().exists():
        return False
    with _opened(shared_file()) as engine:
        return folder_key(folder) in Publications(engine).folders()


def _source_for(folder: Path, game: str, copy: int) -> Path | None:
    """Returns the database that a new one begins as a copy of, if any."""
    is_shipped = folder == SHIPPED_CONTENT.resolve()
    if copy > 1 and not is_shipped and game != game_id(SHIPPED_CONTENT) and game_file(game, 1).exists():
        return game_file(game, 1)
    if is_shipped or game.startswith(ASSIGNED):
        _keep_shared_saves()
        if shared_file().exists():
            return shared_file()
    return None


def _keep_shared_saves() -> bool:
    """Backs up the old shared saves.db, once. Returns False if it is missing or already has an owner."""
    if _owner_of(shipped_file()) != "":
        return False
    if not shared_file().exists():
        back_up(sqlite_url(shipped_file()), shared_file(), replace=True)
    return True


def _owner_of(file: Path) -> str | None:
    """Returns a database's game: empty if it was served before games had ids, None if it was never served."""
    if not file.exists():
        return None
    with closing(sqlite3.connect(file)) as database:
        try:
            if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'secrets'").fetchall():
                return None
        except sqlite3.DatabaseError as error:
            raise DatabaseError(f"cannot use the database {sqlite_url(file)}: {error}") from error
        rows: dict[str, str] = dict(database.execute("SELECT name, value FROM secrets"))
        is_used = "cookies" in rows or database.execute("SELECT 1 FROM players LIMIT 1").fetchall()
        with suppress(sqlite3.OperationalError):  # the first releases had no such table
            is_used = is_used or database.execute("SELECT 1 FROM publications LIMIT 1").fetchall()
    return rows.get(ownership.GAME, "" if is_used else None)


def _copy(source: Path, folder: Path, game: str, copy: int) -> None:
    """Copies a database for a folder. The file gets its name only once it is whole."""
    target = game_file(game, copy)
    with TemporaryDirectory(prefix=".copying-", dir=target.parent) as scratch:
        back_up(sqlite_url(source), draft := Path(scratch, target.name))
        _hand_over(draft, folder, game, copy)
        draft.replace(target)
        flush_folder(target.parent)
    log.warning("The game in %s now has a database of its own, %s, copied from %s", folder, target, source)


def _hand_over(file: Path, folder: Path, game: str, copy: int = 1) -> None:
    """Makes a database one folder's, without the publications of other folders, which have them in their own."""
    own = folder_key(folder)

    def is_another(served: str) -> bool:
        if is_shipped_key(served):
            return not is_shipped_key(own)
        return served != own and not is_gone(Path(served))  # one that is gone may have become this one

    with _opened(file) as engine:
        Publications(engine).forget_folders(is_another)
        with engine.begin() as connection:
            ownership.hand_over(connection, game, copy)


@contextmanager
def _opened(file: Path) -> Iterator[Engine]:
    engine = open_database(sqlite_url(file))
    try:
        yield engine
    finally:
        engine.dispose()
