"""Finds each game's own database in the user's data folder. See docs/hosts/hosting.md.

saves.db           the shipped game's. Before games had ids, every folder shared it.
shared-saves.db    saves.db as it was then, from which each of those folders is given a copy
games/ID.N.db      any other game's. N is 1, and more for copies of its folder.
games.db           where each of those folders was last seen
"""

import logging
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_data_path
from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from webapp.catalog.game_id import ASSIGNED, assigned_id, game_id, is_gone, remember_id
from webapp.folders import SHIPPED_CONTENT
from webapp.play.hosting.published_content import is_shipped_venue, venue_of
from webapp.store.backup.backups import back_up
from webapp.store.db import ownership
from webapp.store.db.database import DatabaseError, open_database
from webapp.store.db.file_modes import create_privately, flush_folder
from webapp.store.playtest.publications import Publications

SHIPPED_FILE, SHARED_FILE = "saves.db", "shared-saves.db"
LOCK_SECONDS = 600  # that another command may take to copy a database

log = logging.getLogger(__name__)


def data_folder() -> Path:
    return user_data_path("swords-shields-sorcery", appauthor=False)


def default_database(folder: Path) -> str:
    """Returns the URL of a game folder's own database, which it first fills with any saves that the game has."""
    folder, shipped = folder.resolve(), data_folder() / SHIPPED_FILE
    with _registry() as registry:
        if folder == SHIPPED_CONTENT.resolve():
            if _keep_shared_saves():
                _hand_over(shipped, folder, str(game_id(folder)))
            if _owner_of(shipped) in (None, game_id(folder)):  # --database may have given it to another game
                return _url(shipped)
        game = game_id(folder) or _last_game_in(registry, folder) or assigned_id(folder)
        copy = _copy_number(registry, game, folder)
        if not _file(game, copy).exists() and (source := _source_for(folder, game, copy)):
            _copy(source, folder, game, copy)
        registry.execute("REPLACE INTO folders VALUES (?, ?, ?)", (game, copy, os.fsencode(folder)))
        remember_id(folder, game)
    return _url(_file(game, copy))


def keep_if_shared(url: str) -> None:
    """Call it before a game claims a database that was named, which may be the one that all folders shared."""
    with suppress(ArgumentError, ValueError):  # which `open_database` explains
        address = make_url(url)
        is_sqlite = address.get_backend_name() == "sqlite"
        if is_sqlite and Path(address.database or "").resolve() == (data_folder() / SHIPPED_FILE).resolve():
            with _registry():
                _keep_shared_saves()


@contextmanager
def _registry() -> Iterator[sqlite3.Connection]:
    """Opens games.db, whose lock also makes commands that start together take turns."""
    file = data_folder() / "games.db"
    try:
        create_privately(file)
        (data_folder() / "games").mkdir(0o700, exist_ok=True)
        with closing(sqlite3.connect(file, timeout=LOCK_SECONDS)) as registry, registry:
            registry.execute("BEGIN IMMEDIATE")
            registry.execute("CREATE TABLE IF NOT EXISTS folders (game, copy, folder, PRIMARY KEY (game, copy))")
            yield registry
    except (OSError, sqlite3.Error) as error:
        raise DatabaseError(f"cannot use the data folder {data_folder()}: {error}") from error


def _last_game_in(registry: sqlite3.Connection, folder: Path) -> str | None:
    found = registry.execute("SELECT game FROM folders WHERE folder = ? ORDER BY rowid DESC", (os.fsencode(folder),))
    return next((game for [game] in found), None)


def _copy_number(registry: sqlite3.Connection, game: str, folder: Path) -> int:
    """A folder in a new place was moved if the game has left an old one. If not, it is a copy."""
    rows = registry.execute("SELECT copy, folder FROM folders WHERE game = ? ORDER BY rowid DESC", (game,))
    places: dict[int, Path] = {copy: Path(os.fsdecode(place)) for copy, place in rows}
    own = [copy for copy, place in places.items() if place.resolve() == folder]
    left = (copy for copy, place in places.items() if not _holds(place, game))
    return own[0] if own else next(left, len(places) + 1)


def _holds(folder: Path, game: str) -> bool:
    return not is_gone(folder) and game_id(folder) in (game, None)


def _source_for(folder: Path, game: str, copy: int) -> Path | None:
    """The database that a new one begins as a copy of, if any."""
    is_shipped = folder == SHIPPED_CONTENT.resolve()
    if copy > 1 and not is_shipped and game != game_id(SHIPPED_CONTENT) and _file(game, 1).exists():
        return _file(game, 1)
    if is_shipped or game.startswith(ASSIGNED):
        _keep_shared_saves()
        if (shared := data_folder() / SHARED_FILE).exists():
            return shared
    return None


def _keep_shared_saves() -> bool:
    """Copies saves.db before any game plays on in it. Returns False if it has an owner by now, or is not there."""
    shipped, shared = data_folder() / SHIPPED_FILE, data_folder() / SHARED_FILE
    if _owner_of(shipped) != "":
        return False
    if not shared.exists():
        back_up(_url(shipped), shared, replace=True)
    return True


def _owner_of(file: Path) -> str | None:
    """Empty for a database that was served before games had ids. None for one that was never served."""
    if not file.exists():
        return None
    with closing(sqlite3.connect(file)) as database:
        try:
            if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'secrets'").fetchall():
                return None
        except sqlite3.DatabaseError as error:
            raise DatabaseError(f"cannot use the database {_url(file)}: {error}") from error
        rows: dict[str, str] = dict(database.execute("SELECT name, value FROM secrets"))
        is_used = "cookies" in rows or database.execute("SELECT 1 FROM players LIMIT 1").fetchall()
        with suppress(sqlite3.OperationalError):  # the first releases had no such table
            is_used = is_used or database.execute("SELECT 1 FROM publications LIMIT 1").fetchall()
    return rows.get(ownership.GAME, "" if is_used else None)


def _copy(source: Path, folder: Path, game: str, copy: int) -> None:
    """The file gets its name only once it is whole."""
    target = _file(game, copy)
    with TemporaryDirectory(prefix=".copying-", dir=target.parent) as scratch:
        back_up(_url(source), draft := Path(scratch, target.name))
        _hand_over(draft, folder, game, copy)
        draft.replace(target)
        flush_folder(target.parent)
    log.warning("The game in %s now has a database of its own, %s, copied from %s", folder, target, source)


def _hand_over(file: Path, folder: Path, game: str, copy: int = 1) -> None:
    """Makes a database one folder's, without the publications of other folders, which have them in their own."""
    engine, own = open_database(_url(file)), venue_of(folder)

    def is_another(venue: str) -> bool:
        if is_shipped_venue(venue):
            return not is_shipped_venue(own)
        return venue != own and not is_gone(Path(venue))  # one that is gone may have become this one

    try:
        Publications(engine).forget_folders(is_another)
        with engine.begin() as connection:
            ownership.write(connection, ownership.GAME, game)
            if copy > 1:
                ownership.write(connection, ownership.COPY, str(copy))
    finally:
        engine.dispose()


def _file(game: str, copy: int) -> Path:
    return data_folder() / "games" / f"{game}.{copy}.db"


def _url(file: Path) -> str:
    return f"sqlite:///{file}"
