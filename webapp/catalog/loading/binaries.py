"""Bitmaps, recordings and fonts. They are checked and hashed, and then stay on disk until a browser asks."""

import re
from dataclasses import dataclass
from hashlib import blake2b, file_digest
from pathlib import Path
from typing import IO

from webapp.catalog.art.bitmaps import checked_media_type
from webapp.catalog.art.flaws import TooLargeError
from webapp.catalog.loading.file_listing import BITMAPS, ending_of
from webapp.catalog.problems import ContentError, Problem

LARGEST_BINARY = 16 * 1024 * 1024
# By ending: the media type, and how such a file begins.
FORMATS = {
    ".png": ("image/png", rb"\x89PNG\r\n\x1a\n"),
    ".webp": ("image/webp", rb"RIFF....WEBP"),
    ".jpg": ("image/jpeg", rb"\xff\xd8\xff"),
    ".mp3": ("audio/mpeg", rb"ID3|\xff[\xe0-\xff]"),
    ".ogg": ("audio/ogg", rb"OggS"),
    ".wav": ("audio/wav", rb"RIFF....WAVE"),
    ".woff2": ("font/woff2", rb"wOF2"),
    ".woff": ("font/woff", rb"wOFF"),
    ".ttf": ("font/ttf", rb"\0\x01\0\0|true|OTTO"),
    ".otf": ("font/otf", rb"\0\x01\0\0|true|OTTO"),  # the same format, by another name
}
_TAIL = 4096


@dataclass(frozen=True)
class Binary:
    path: Path
    hash: str
    excess: str = ""  # the limit that a bitmap is over, if any


def read_binary(folder: Path, file: str) -> Binary:
    """Raises `ContentError`."""
    path = (folder / file).absolute()
    try:
        if (size := path.stat().st_size) > LARGEST_BINARY:
            raise ContentError(Problem(file, 1, 1, f"is over the limit of {LARGEST_BINARY // 1024**2} MB"))
        with path.open("rb") as stream:
            head = stream.read(12)
            stream.seek(max(size - _TAIL, 0))
            if flaw := _flaw(ending_of(file), head, stream.read(), size):
                raise ContentError(Problem(file, 1, 1, flaw))
            excess = _excess(stream) if ending_of(file) in BITMAPS else ""
            stream.seek(0)
            return Binary(path, file_digest(stream, lambda: blake2b(digest_size=4)).hexdigest(), excess)
    except OSError as error:
        raise ContentError(Problem(file, 1, 1, f"cannot be read: {error.strerror}")) from error


def _excess(bitmap: IO[bytes]) -> str:
    try:
        checked_media_type(bitmap)
    except TooLargeError as error:
        return str(error)
    return ""


def _flaw(ending: str, head: bytes, tail: bytes, size: int) -> str | None:
    found = next((other for other in (ending, *FORMATS) if re.match(FORMATS[other][1], head, re.DOTALL)), None)
    name = ending[1:].upper()
    if not size:
        return "is empty"
    if found is None:
        return f"is not {name}, whatever its name says; export it as {name}"
    if found != ending:
        return f"is {found[1:].upper()}, not {name}; make its name end in {found}"
    if (ending == ".png" and b"IEND" not in tail) or (ending == ".webp" and size < int.from_bytes(head[4:8], "little")):
        return "is cut short; export or copy it again"
    if ending.startswith(".woff") and size < int.from_bytes(head[8:12]):
        return "is cut short; copy it again"
    return None
