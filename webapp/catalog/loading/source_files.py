"""Reads one content file, and turns a place in its data back into a line and column."""

import json
import re
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, reduce, wraps
from operator import getitem
from pathlib import Path
from typing import Any, TypeVar
from unicodedata import normalize
from xml.etree import ElementTree
from xml.parsers.expat import ErrorString

from json_source_map import calculate

from webapp.catalog.art.drawings import read_drawing
from webapp.catalog.art.flaws import TooLargeError
from webapp.catalog.art.svg_limits import LARGEST_SVG
from webapp.catalog.loading.binaries import FORMATS, read_binary
from webapp.catalog.loading.file_listing import ending_of, kind_and_id
from webapp.catalog.loading.json_syntax import explain
from webapp.catalog.problems import ContentError, Problem, problem_at
from webapp.catalog.translation.po import LARGEST_PO, decode_po, entries_in

LARGEST_FILE = 512 * 1024
DEEPEST = 32
_HALF_PAIR = re.compile(r"[\ud800-\udfff]")

_LARGEST_BY_ENDING = {".po": LARGEST_PO, ".svg": LARGEST_SVG}

Where = tuple[str | int, ...]
Finding = tuple[str, Where, str]  # a file, a place in its data, and what is wrong there
T = TypeVar("T")


class _ObjectWithRepeats(dict[str, Any]):
    """An object in which a key is given twice."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.repeated = [key for key, count in Counter(key for key, _ in pairs).items() if count > 1]


@dataclass
class SourceFile:
    file: str
    text: str  # empty for a bitmap or a recording
    data: Any  # JSON's values, a `Drawing`, a PO file's entries, or a `Binary`
    memo: dict[Any, Any] = field(default_factory=dict, init=False, compare=False, repr=False)

    @cached_property
    def meaning(self) -> Any:
        """The data without `$schema`, which is there for editors."""
        if isinstance(self.data, dict):
            return {key: value for key, value in self.data.items() if key != "$schema"}
        return self.data

    @cached_property
    def _positions(self) -> dict[str, Any]:
        # The library leaves a key's escapes as they were written.
        return {json.loads(f'"{pointer}"'): entry for pointer, entry in calculate(self.text).items()}

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.split("\n")

    def at(self, where: Where) -> Any:
        return reduce(getitem, where, self.data)

    def problem(self, where: Where, message: str) -> Problem:
        """A problem at the deepest part of `where` that the file has: a missing key is its parent's fault."""
        if not self.file.endswith(".json"):
            return problem_at(self.file, self._lines, 1, 1, message)
        pointers = ("".join(f"/{part}" for part in where[:depth]) for depth in range(len(where), -1, -1))
        entry = next(self._positions[pointer] for pointer in pointers if pointer in self._positions)
        start = entry.key_start or entry.value_start
        key = next((part for part in reversed(where) if isinstance(part, str) and part != "_schema"), None)
        message = f"{key}: {message}" if key else message
        return problem_at(self.file, self._lines, start.line + 1, start.column + 1, message)


def once_per_source(work: Callable[[SourceFile], T]) -> Callable[[SourceFile], T]:
    """Caches a function's result on the `SourceFile`. An edit makes a new one, so it is never stale."""

    @wraps(work)
    def remembered(source: SourceFile) -> Any:
        if work not in source.memo:
            source.memo[work] = work(source)
        return source.memo[work]

    return remembered


def read_text(folder: Path, file: str) -> str:
    if ending_of(file) in FORMATS:
        return ""
    path, largest = folder / file, _LARGEST_BY_ENDING.get(ending_of(file), LARGEST_FILE)
    try:
        if path.stat().st_size > largest:
            raise ContentError(Problem(file, 1, 1, f"is over the limit of {largest // 1024} KB"))
        written = path.read_bytes()
        text = decode_po(written) if file.endswith(".po") else written.decode()
        return normalize("NFC", text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
    except UnicodeDecodeError as error:
        lines = error.object[: error.start].removeprefix(BOM_UTF8).split(b"\n")
        raise ContentError(Problem(file, len(lines), len(lines[-1]) + 1, "is not UTF-8; save it as UTF-8")) from error
    except OSError as error:
        raise ContentError(Problem(file, 1, 1, f"cannot be read: {error.strerror}")) from error


def parse(folder: Path, file: str, text: str) -> SourceFile:
    if file.endswith(".po"):
        return SourceFile(file, text, entries_in(file, text))
    if ending_of(file) in FORMATS:
        return SourceFile(file, text, read_binary(folder, file))
    return _parse_svg(file, text) if ending_of(file) == ".svg" else _parse_json(file, text)


def read_json(folder: Path, file: str) -> SourceFile:
    return _parse_json(file, read_text(folder, file))


def _parse_json(file: str, text: str) -> SourceFile:
    too_deep = Problem(file, 1, 1, f"is nested deeper than the limit of {DEEPEST}")
    repetitive: list[_ObjectWithRepeats] = []

    def make_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(plain := dict(pairs)) == len(pairs):
            return plain
        repetitive.append(_ObjectWithRepeats(pairs))
        return repetitive[-1]

    try:
        source = SourceFile(file, text, json.loads(text, object_pairs_hook=make_object, parse_float=_number))
    except json.JSONDecodeError as error:
        raise ContentError(_syntax_problem(file, error)) from error
    except RecursionError as error:
        raise ContentError(too_deep) from error
    except ValueError as error:
        raise ContentError(Problem(file, 1, 1, "holds a number with too many digits")) from error

    if _is_too_deep(source.data):
        raise ContentError(too_deep)
    if (repetitive or "\\u" in text) and (faults := list(_faults_that_json_allows(source.data))):
        raise ContentError(*(source.problem(*fault) for fault in faults))
    return source


def _is_too_deep(data: Any) -> bool:
    level = [data]
    for _ in range(DEEPEST + 1):
        nests = (value for value in level if isinstance(value, (dict, list)))
        level = [child for nest in nests for child in (nest.values() if isinstance(nest, dict) else nest)]
        if not level:
            return False
    return True


def _faults_that_json_allows(data: Any) -> Iterator[tuple[Where, str]]:
    for where, value in walk(data):
        if any(isinstance(key, str) and _HALF_PAIR.search(key) for key in where):
            continue  # its object is blamed, since such a key cannot be printed
        words = list(value) if isinstance(value, dict) else [value] if isinstance(value, str) else []
        if any(map(_HALF_PAIR.search, words)):
            yield where, "holds half of a \\u surrogate pair"
        elif isinstance(value, _ObjectWithRepeats):
            yield from (((*where, key), "this key is given twice") for key in value.repeated)


def _parse_svg(file: str, text: str) -> SourceFile:
    try:
        return SourceFile(file, text, read_drawing(text, *kind_and_id(file)))
    except TooLargeError as error:
        raise ContentError(Problem(file, 1, 1, str(error))) from error
    except ElementTree.ParseError as error:
        line, column = error.position
        message = f"is not SVG: {ErrorString(error.code)}" if text.strip() else "is empty"
        raise ContentError(problem_at(file, text.split("\n"), line, column + 1, message)) from error


def walk(value: Any, where: Where = ()) -> Iterator[tuple[Where, Any]]:
    yield where, value
    if isinstance(value, dict | list):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from walk(child, (*where, key))


def entries(value: Any, where: Where) -> list[tuple[Where, Any]]:
    """The entries of a list, or else the lone value, each with its path."""
    if isinstance(value, list):
        return [((*where, index), entry) for index, entry in enumerate(value)]
    return [(where, value)]


def without(data: Any, unwanted: Callable[[str, Any], bool]) -> Any:
    """A copy that leaves out these keys, at any depth."""
    if isinstance(data, dict):
        return {key: without(value, unwanted) for key, value in data.items() if not unwanted(key, value)}
    return [without(value, unwanted) for value in data] if isinstance(data, list) else data


def _number(digits: str) -> float:
    """Parses a float. `3.0` becomes 3, so that both spellings give the same fingerprints."""
    number = float(digits)
    return int(number) if number.is_integer() else number


def _syntax_problem(file: str, error: json.JSONDecodeError) -> Problem:
    position, message = explain(error)
    slip = json.JSONDecodeError(message, error.doc, position)
    return problem_at(file, error.doc.split("\n"), slip.lineno, slip.colno, message)
