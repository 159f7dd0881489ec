"""The server's app on a disk that a test controls by files in the folder $DISK.

Each flush of SQLite's log adds a line to `flushes`, waits while `hold` exists, and fails if `fail` does.
"""

import errno
import os
from pathlib import Path

from gevent.monkey import get_original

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


app = create_app()
os.fsync = controlled_fsync
