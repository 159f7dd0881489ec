"""A backup's checksum, since SQLite's own check misses a changed byte inside a save. See docs/hosts/hosting.md."""

import os
from pathlib import Path
from zlib import crc32

HEADER, CHUNK = 100, 1 << 20  # bytes
# Places in the header: https://www.sqlite.org/fileformat.html
WRITE_VERSION, USER_VERSION = 18, slice(60, 64)
WAL = 2


def write(path: Path) -> None:
    """Writes the checksum into the file's header, and flushes the file to the disk."""
    checksum = _checksum(path)
    with path.open("r+b") as file:
        file.seek(USER_VERSION.start)
        file.write(checksum)
        file.flush()
        os.fsync(file.fileno())


def is_broken(path: Path) -> bool:
    """Whether the file fails its checksum. One that a server has used is in WAL mode, and is not checked."""
    with path.open("rb") as file:
        header = file.read(HEADER)
    return header[WRITE_VERSION] != WAL and any(header[USER_VERSION]) and header[USER_VERSION] != _checksum(path)


def _checksum(path: Path) -> bytes:
    total = 0
    with path.open("rb") as file:
        file.seek(HEADER)
        while chunk := file.read(CHUNK):
            total = crc32(chunk, total)
    return total.to_bytes(4)
