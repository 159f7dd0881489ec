"""Checks a bitmap without decoding its pixels. Pillow is imported on demand, since many games have no bitmaps."""

import warnings
from pathlib import Path
from typing import IO

from webapp.catalog.art.flaws import TooLargeError

LONGEST_SIDE = 16_384
MOST_PIXELS = 50_000_000
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_DECODING_ERRORS = (OSError, SyntaxError, ValueError)


def checked_media_type(stream: IO[bytes]) -> str | None:
    """A bitmap's media type, or None if its header cannot be read. Raises `TooLargeError`."""
    from PIL import Image

    limits = f"{LONGEST_SIDE:,} pixels a side and {MOST_PIXELS // 10**6} million in all"
    too_large = TooLargeError(f"has a bitmap over the limit of {limits}; scale it down")
    try:
        with warnings.catch_warnings(action="ignore"):
            bitmap = Image.open(stream, formats=_FORMATS)
    except Image.DecompressionBombError as error:
        raise too_large from error
    except _DECODING_ERRORS:
        return None
    if max(bitmap.size) > LONGEST_SIDE or bitmap.width * bitmap.height > MOST_PIXELS:
        raise too_large
    return "image/jpeg" if bitmap.format == "MPO" else bitmap.get_format_mimetype()  # a phone's JPEG is often MPO


def is_damaged(path: Path) -> bool:
    """Whether its header or its checksums are wrong."""
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as bitmap:
            bitmap.verify()
    except _DECODING_ERRORS:
        return True
    return False
