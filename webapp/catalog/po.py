"""Reads a gettext PO file."""

import re
from pathlib import PurePosixPath

from babel.messages import Catalog as PoFile
from babel.messages.pofile import PoFileError, read_po
from msgspec import Struct

from webapp.catalog.problems import ContentError, Problem, problem_at

LARGEST_PO = 4 * 1024 * 1024  # it holds the whole game twice
TAG = re.compile(r"^[a-zA-Z]{2,3}([-_][a-zA-Z0-9]{2,8}){0,3}$")
TAG_HINT = "a language is named by its code, such as fr, pt-BR or zh-Hans"
# Babel takes a string's first and last characters for its quotes without looking.
_WELL_FORMED = re.compile(r'#(?!~).*|(#~\s*)?((msgctxt|msgid|msgid_plural|msgstr(\[\d\])?) +)?"([^"\\]|\\.)*"|(#~)?')
_FORMER_TEXT = ("#|", "#~|")  # which Babel writes but cannot read


class Entry(Struct, frozen=True):
    context: str
    text: str
    translation: str
    line: int


def parse_po(file: str, text: str) -> PoFile:
    """Raises `ContentError`."""
    lines = ["" if line.startswith(_FORMER_TEXT) else line for line in text.split("\n")]

    def problem(line: int, message: str) -> Problem:
        return problem_at(file, lines, line, 1, message)

    if not TAG.fullmatch(PurePosixPath(file).stem):
        raise ContentError(problem(1, f"rename this file: {TAG_HINT}"))
    if malformed := [number for number, line in enumerate(lines, 1) if not _WELL_FORMED.fullmatch(line.strip())]:
        advice = 'expected msgctxt, msgid or msgstr, then text in straight quotes; write \\" for a quote within it'
        raise ContentError(*(problem(number, advice) for number in malformed))
    try:
        return read_po(lines, abort_invalid=True)
    except PoFileError as error:
        raise ContentError(problem(error.lineno + 1, str(error).rpartition(" on ")[0])) from error
    except (ValueError, LookupError) as error:
        raise ContentError(problem(1, f"the header cannot be read: {error}")) from error


def entries_in(file: str, text: str) -> list[Entry]:
    """The translations that are ready for players."""
    return [
        Entry(message.context or "", message.id, message.string.strip(), message.lineno or 1)
        for message in parse_po(file, text)
        if isinstance(message.id, str) and isinstance(message.string, str)
        if message.id and message.string.strip() and not message.fuzzy
    ]
