"""The server's app on a disk that a test controls by files in the folder $DISK.

Each flush of SQLite's log adds a line to `flushes`, waits while `hold` exists, and fails if `fail` does.
So does the checkpoint that follows a failed flush. The commit of a save waits while `hold-commit` exists.
"""

import errno
import os
from pathlib import Path

from gevent.monkey import get_original
from sqlalchemy import event
from sqlalchemy.exc import OperationalError

from webapp.web.app import create_app

DISK = Path(os.environ["DISK"])
fsync, block = os.fsync, get_original("time", "sleep")  # on the event loop, it would stop the whole worker


def controlled_fsync(descriptor):
    if os.path.samestat(os.fstat(descriptor), (DISK / "saves.db-wal").stat()):
        with (DISK / "flushes").open("a") as flushes:
            flushes.write("\n")
        while (DISK / "hold").exists():
            block(0.005)
        if (DISK / "fail").exists():
            raise OSError(errno.EIO, "Input/output error")
    fsync(descriptor)


def controlled_checkpoint(_connection, _cursor, statement, *_):
    if "wal_checkpoint" in statement and (DISK / "fail").exists():
        raise OperationalError(statement, None, OSError(errno.EIO, "Input/output error"))


def note_save(connection, _cursor, statement, *_):
    if statement.startswith(("INSERT INTO games", "UPDATE games")):
        connection.info["has_save"] = True


def controlled_commit(connection):
    if connection.info.pop("has_save", False):
        while (DISK / "hold-commit").exists():
            (DISK / "committing").touch()
            block(0.005)


app = create_app()
engine = app.extensions["sockets"].service.saves.engine
event.listen(engine, "before_cursor_execute", note_save)
event.listen(engine, "commit", controlled_commit)
event.listen(engine, "before_cursor_execute", controlled_checkpoint)
os.fsync = controlled_fsync
