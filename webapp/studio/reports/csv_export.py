"""A report's rows as CSV."""

import csv
import io
import re
from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import astuple

from webapp.offloading import taking_turns

# Where a cell could begin with a sign, full-width ones included. Some spreadsheets split at a semicolon or a tab.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])")


def to_csv(kind: type[Struct], rows: Iterable[Struct]) -> bytes:
    """Writes rows as CSV, with the byte order mark by which Excel knows UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(name.replace("_", " ") for name in kind.__struct_fields__)
    writer.writerows(map(_cell, astuple(row)) for row in taking_turns(rows))
    return text.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix("+00:00")
    return _as_text(value) if isinstance(value, str) else value


@lru_cache(1024)  # most columns repeat a few words
def _as_text(words: str) -> str:
    return _FORMULA.sub(r"\1'", words)
