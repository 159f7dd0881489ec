"""Holds a folder's files in memory, and reads again only those that have changed."""

import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from webapp.catalog.loading.file_listing import ENDINGS, Stamp, ending_of, folder_of, kind_and_id, scan
from webapp.catalog.loading.source_files import SourceFile, parse, read_text
from webapp.catalog.problems import ContentError, Problem

_SECOND = 10**9
_NOTATION = {"layers", "phrases", "sections", "arrangements"}


@dataclass(frozen=True)
class CachedFile:
    text: str
    source: SourceFile | None  # when there are problems, the last version that had none
    problems: list[Problem] = field(default_factory=list)


class FileCache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.files: dict[str, CachedFile] = {}
        self._stamps: dict[str, Stamp | None] = {}
        self._unsure: set[str] = set()

    def update(self) -> bool:
        """Reads changed files, and tells whether any were. It polls, as file watchers break under gevent."""
        now = time.time_ns()
        stamps = scan(self.folder)
        if stamps == self._stamps and not self._unsure:
            return False
        touched = self._unsure | {file for file, _ in stamps.items() - self._stamps.items()}
        fresh = {file: self._read(file) for file in touched if file in stamps}
        self._stamps, self._unsure = stamps, {file for file in fresh if _may_change_unseen(stamps[file], now)}
        changed = {file: cached for file, cached in fresh.items() if cached != self.files.get(file)}
        if stamps.keys() != self.files.keys():
            self.files = {file: changed.get(file) or self.files[file] for file in sorted(stamps)}
            return True
        self.files |= changed
        return bool(changed)

    def _read(self, file: str) -> CachedFile:
        before, text = self.files.get(file), ""
        try:
            text = read_text(self.folder, file)
            if before and text and text == before.text:
                return before
            return CachedFile(text, parse(self.folder, file, text))
        except ContentError as error:
            return CachedFile(text, before.source if before else None, error.problems)

    def overshadowed(self) -> Iterator[tuple[str, str]]:
        """Each file that is passed over, with the file of the same id that counts."""
        namesakes = defaultdict(list)
        for file in self.files:
            namesakes[_identity(file)].append(file)
        for files in (sorted(files, key=_precedence) for files in namesakes.values() if len(files) > 1):
            winner, *others = files
            yield from ((file, winner) for file in others if file.endswith(".json"))
            rivals = [file for file in others if not file.endswith(".json")]
            if rivals and not self._stands_alone(winner):
                winner, *rivals = rivals
            yield from ((file, winner) for file in rivals)

    def _stands_alone(self, file: str) -> bool:
        """Whether a file is an asset itself, unlike JSON that only holds a recording's settings."""
        if not file.endswith(".json"):
            return True
        source = self.files[file].source
        return source is not None and isinstance(source.data, dict) and not _NOTATION.isdisjoint(source.data)


@lru_cache(maxsize=65_536)
def _identity(file: str) -> tuple[str, str]:
    return folder_of(file), kind_and_id(file)[1]


def _precedence(file: str) -> tuple[int, bool, int, str]:
    """Orders the files of one id: by the fewest subfolders, and then by ending, with its usual spelling first."""
    ending = ending_of(file)
    return file.count("/"), not file.endswith(ending), ENDINGS[folder_of(file)].index(ending), file


def _may_change_unseen(stamp: Stamp | None, now: int) -> bool:
    """Whether a file is so new that another save could leave its stamp as it is. Some disks tick every 2 s."""
    if stamp is None:
        return False
    tick = _SECOND // 20 if stamp[0] % _SECOND else 2 * _SECOND
    return abs(now - stamp[0]) <= tick
