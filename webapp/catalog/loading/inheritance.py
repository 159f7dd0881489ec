"""`extends`: an enemy or item that takes from another whatever it does not say itself."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any

from msgspec.structs import replace

from webapp.catalog.loading.file_cache import CachedFile
from webapp.catalog.loading.file_listing import kind_and_id
from webapp.catalog.loading.source_files import SourceFile, Where
from webapp.catalog.problems import ContentError, Problem
from webapp.catalog.schemas.fields import unknown

EXTENDS = "extends"
EXTENSIBLE = ("enemy", "item")
# These are merged entry by entry. Any other value replaces the parent's whole.
TABLES = ("colours", "voice", "sounds", "weights", "power", "mitigation")
_INHERITED = " (as inherited by "


@dataclass
class ExtendedSource(SourceFile):
    """A file with a parent. `data` is still what the file itself says, and `meaning` adds what it inherits."""

    lineage: tuple[SourceFile, ...]  # the file as it is written, its parent, and so on

    @cached_property
    def meaning(self) -> Any:
        return reduce(_merged, (source.meaning for source in reversed(self.lineage)))

    def problem(self, where: Where, message: str) -> Problem:
        """A problem in the file where the value was written."""
        writer = next((source for source in self.lineage if _writes(source.data, where)), self.lineage[0])
        found = writer.problem(where, message)
        return found if found.file == self.file else replace(found, message=f"{found.message}{_INHERITED}{self.file})")


def _merged(inherited: dict[str, Any], own: dict[str, Any], tables: tuple[str, ...] = TABLES) -> dict[str, Any]:
    merged = inherited | own
    for key in tables:
        if isinstance(own.get(key), dict):
            merged[key] = _merged(inherited[key] if isinstance(inherited.get(key), dict) else {}, own[key], ())
    # A null drops what is inherited. One that drops nothing is left for the schema to judge.
    return {key: value for key, value in merged.items() if value is not None or inherited.get(key) is None}


def _writes(data: dict[str, Any], where: Where) -> bool:
    if not where or where[0] not in data:
        return False
    value = data[str(where[0])]
    is_entry = where[0] in TABLES and isinstance(value, dict) and len(where) > 1
    return not is_entry or where[1] in value


def without_echoes(problems: Iterable[Problem]) -> list[Problem]:
    """Sorts the problems, and leaves out those that a file only shares with its parent."""
    found = set(problems)
    echoes = (problem for problem in found if _INHERITED in problem.message)
    return sorted(found - {it for it in echoes if replace(it, message=it.message.partition(_INHERITED)[0]) in found})


class Inheritance:
    """Joins files to their parents. A file stays the same object until it or an ancestor is edited."""

    def __init__(self) -> None:
        self._joined: dict[str, CachedFile] = {}

    def resolve(self, files: Mapping[str, CachedFile]) -> dict[str, CachedFile]:
        heirs = [file for file, cached in files.items() if _parent_of(cached) is not None and not cached.problems]
        by_id = {kind_and_id(file): cached for file, cached in files.items()} if heirs else {}
        fresh, old = {file: _joined(files[file], by_id) for file in heirs}, self._joined
        self._joined = {file: old[file] if old.get(file) == new else new for file, new in fresh.items()}
        return {**files, **self._joined}


def _parent_of(cached: CachedFile) -> Any:
    source = cached.source
    if source and kind_and_id(source.file)[0] in EXTENSIBLE and isinstance(source.data, dict):
        return source.data.get(EXTENDS)
    return None


def _joined(cached: CachedFile, by_id: Mapping[tuple[str, str], CachedFile]) -> CachedFile:
    try:
        own, *ancestors = _lineage(cached, by_id)
    except ContentError as error:
        return CachedFile(cached.text, cached.source, error.problems)
    return CachedFile(cached.text, ExtendedSource(own.file, own.text, own.data, (own, *ancestors)))


def _lineage(cached: CachedFile, by_id: Mapping[tuple[str, str], CachedFile]) -> list[SourceFile]:
    """The file, its parent, and so on. Raises `ContentError` with the cause if there is a gap or a circle."""
    lineage: list[SourceFile] = []
    while True:
        if cached.problems or (source := cached.source) is None:
            raise ContentError(*cached.problems)
        if not isinstance(source.data, dict):
            raise ContentError(source.problem((), "expected an object in { }"))
        if source in lineage:
            raise ContentError(_circle(lineage[lineage.index(source) :]))
        lineage.append(source)
        if (parent := _parent_of(cached)) is None:
            return lineage
        kind = kind_and_id(source.file)[0]
        if not isinstance(parent, str):
            raise ContentError(source.problem((EXTENDS,), f"expected the id of one {kind}, in quotes"))
        if (kind, parent) not in by_id:
            kin = [name for its_kind, name in by_id if its_kind == kind]
            raise ContentError(source.problem((EXTENDS,), unknown(kind, parent, kin)))
        cached = by_id[kind, parent]


def _circle(members: list[SourceFile]) -> Problem:
    """Blames the first file by name, so that a circle is reported once."""
    start = members.index(min(members, key=lambda source: source.file))
    names = " extends ".join(kind_and_id(source.file)[1] for source in (*members[start:], *members[: start + 1]))
    return members[start].problem((EXTENDS,), f'this goes round in a circle ({names}); remove one "extends"')
