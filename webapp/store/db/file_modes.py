"""Keeps an SQLite database, which holds the game's keys, readable by its owner alone."""

import errno
import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

ENDINGS = ("", "-wal", "-shm", "-journal")  # SQLite gives new side files the mode of the database


def create_privately(database: Path) -> None:
    """Makes the file and its folders, if they are missing."""
    database = database.resolve()
    for folder in reversed(database.parents):
        if not folder.exists():
            folder.mkdir(0o700, exist_ok=True)
            flush_folder(folder.parent)
    # Never opens a file that exists: closing any descriptor of it gives up the locks that SQLite holds on it.
    with suppress(FileExistsError):
        database.touch(0o600, exist_ok=False)


def make_private(database: Path) -> None:
    """Takes the group's and others' rights from the file and its side files, without opening them."""
    for file in (Path(f"{database}{ending}") for ending in ENDINGS):
        try:
            if stat.S_ISREG(mode := file.stat().st_mode) and mode & 0o077:
                file.chmod(mode & 0o600)
        except OSError as error:
            if error.errno not in (errno.ENOENT, errno.EPERM, errno.EROFS, errno.ENOTSUP):  # not ours to change
                raise


def flush_folder(folder: Path) -> None:
    """Puts a folder's new names on the disk, where the system can, so that a power cut keeps them."""
    if sys.platform != "win32":
        with suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
