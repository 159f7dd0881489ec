"""Copies a content folder into memory and back, so that a publication is safe from later edits."""

from collections.abc import Iterable
from pathlib import Path

from webapp.catalog.loading.file_listing import scan
from webapp.catalog.problems import ContentError, Problem
from webapp.offloading import waiting_for_disk

MOST_FILES = 20_000
LARGEST_SNAPSHOT = 256 * 1024**2  # bytes


def take_snapshot(folder: Path) -> dict[str, bytes]:
    """Reads the files that the game uses. Raises `ContentError`."""
    stamps = scan(folder)
    size = sum(stamp[2] for stamp in stamps.values() if stamp)
    if len(stamps) > MOST_FILES or size > LARGEST_SNAPSHOT:
        limit = f"{MOST_FILES} files and {LARGEST_SNAPSHOT // 1024**2} MB"
        raise ContentError(Problem("game.json", 1, 1, f"this game is over a publication's limit of {limit}"))
    return {file: _read(folder, file) for file in stamps}


def unpack(files: Iterable[tuple[str, bytes]], folder: Path) -> Path:
    for file, body in files:
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        waiting_for_disk((folder / file).write_bytes, body)
    return folder


def _read(folder: Path, file: str) -> bytes:
    try:
        return (folder / file).read_bytes()
    except OSError as error:
        raise ContentError(Problem(file, 1, 1, f"cannot be read: {error.strerror}")) from error
