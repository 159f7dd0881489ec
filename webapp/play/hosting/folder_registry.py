"""Records which folder uses which of a game's default databases, and tells a moved folder from a copied one."""

import logging
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from webapp.catalog.game_id import earlier_id, game_id, is_gone
from webapp.play.hosting.data_folder import data_folder, game_file
from webapp.store.db.database import DatabaseError
from webapp.store.db.file_modes import create_privately

LOCK_SECONDS = 600  # how long another command may take to copy a database

log = logging.getLogger(__name__)


class FolderRecord(NamedTuple):
    """A folder as it was last seen."""

    rowid: int
    game: str  # the id that its database is stored under
    written_id: str  # which differs if game.json was given an id later
    copy: int
    raw_path: bytes
    inode: str
    seen: float

    @property
    def path(self) -> Path:
        return Path(os.fsdecode(self.raw_path))

    def is_at(self, folder: Path) -> bool:
        """Whether `folder` is this very folder. Inodes are reused, so something in it must be old enough too."""
        try:
            return _inode(folder) == self.inode and any(file.lstat().st_ctime <= self.seen for file in folder.iterdir())
        except OSError:
            return False

    def is_vacant(self, newcomer: Path) -> bool:
        """Whether this record's folder is gone, so that `newcomer` may take over its database."""
        ids = game_id(self.path), earlier_id(self.path)
        if not is_gone(self.path) and (ids[0] in (self.written_id, None) or self.game in ids):
            return False
        return not any(self.is_at(folder) for place in (self.path, newcomer) for folder in place.parent.glob("*"))


class FolderRegistry:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def records(self) -> list[FolderRecord]:
        """Lists them all, the last seen first."""
        return [FolderRecord(*row) for row in self._connection.execute("SELECT rowid, * FROM seen ORDER BY rowid DESC")]

    def register(self, folder: Path, game: str, written_id: str) -> int:
        """Records a folder, and returns the number of its database among the game's."""
        records = [record for record in self.records() if record.game == game]
        holders = [record for record in records if record == next(r for r in records if r.copy == record.copy)]
        own = next((record for record in records if record.is_at(folder)), None)
        own = own or next((record for record in holders if record.path.resolve() == folder), None)
        vacant = (record for record in sorted(holders, key=lambda record: record.copy) if record.is_vacant(folder))
        # A vacant record is kept, so that its folder gets the database back if it turns up after all.
        found = own or next(vacant, None)
        if own:
            self._connection.execute(
                "DELETE FROM seen WHERE game = ? AND copy = ? AND rowid >= ?", (game, own.copy, own.rowid)
            )
        copy = found.copy if found else len(holders) + 1
        if found and found.path != folder:
            log.warning("The game in %s takes up %s, last used from %s", folder, game_file(game, copy), found.path)
        row = game, written_id, copy, os.fsencode(folder), _inode(folder), time.time()
        self._connection.execute("INSERT INTO seen VALUES (?, ?, ?, ?, ?, ?)", row)
        return copy


@contextmanager
def open_registry() -> Iterator[FolderRegistry]:
    """Opens games.db, whose lock also makes commands that start together take turns."""
    file = data_folder() / "games.db"
    try:
        create_privately(file)
        (data_folder() / "games").mkdir(0o700, exist_ok=True)
        with closing(sqlite3.connect(file, timeout=LOCK_SECONDS)) as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            connection.execute("CREATE TABLE IF NOT EXISTS seen (game, written_id, copy, path, inode, seen)")
            yield FolderRegistry(connection)
    except (OSError, sqlite3.Error) as error:
        raise DatabaseError(f"cannot use the data folder {data_folder()}: {error}") from error


def _inode(folder: Path) -> str:
    status = folder.stat()
    return f"{status.st_dev}:{status.st_ino}"
