"""Finds names that would clash, or could not exist, once the folder is copied to macOS or Windows."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import PurePosixPath
from unicodedata import normalize

from webapp.catalog.problems import Problem
from webapp.catalog.translation.tags import tag_of

_RESERVED = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9¹²³]) *(\..*)?", re.IGNORECASE)
_FORBIDDEN = re.compile(r'[<>:"\\|?*\x00-\x1f]|[. ](?=/)')


def clashes(files: list[str]) -> Iterator[Problem]:
    languages = [file for file in files if file.endswith(".po")]
    for file, first in _namesakes(languages, lambda file: tag_of(PurePosixPath(file).stem)):
        yield Problem(file, 1, 1, f"is for the same language as {first}; merge the two into one file")
    for file, first in _namesakes((file for file in files if file not in languages), _as_macos_sees):
        differences = "case" if file.casefold() == first.casefold() else "case or in how an accent is stored"
        advice = f"since the names differ only in {differences}; rename one of the two"
        yield Problem(file, 1, 1, f"is the same file as {first} on macOS or Windows, {advice}")
    for file in files:
        if reserved := next(filter(None, map(_RESERVED.fullmatch, file.split("/"))), None):
            yield Problem(file, 1, 1, f"cannot exist on Windows, which reserves the name {reserved[1]!r}; rename it")


def awkward_names(files: list[str]) -> Iterator[Problem]:
    for file in files:
        if found := _FORBIDDEN.search(file):
            yield Problem(file, 1, 1, f"plays, but cannot be copied to Windows with the {found[0]!r} in its path")


def _as_macos_sees(file: str) -> str:
    return normalize("NFD", normalize("NFD", file).casefold())


def _namesakes(files: Iterable[str], key: Callable[[str], str]) -> Iterator[tuple[str, str]]:
    """Each file that has the key of an earlier one, with the first of those."""
    groups = defaultdict(list)
    for file in sorted(files):
        groups[key(file)].append(file)
    return ((file, first) for first, *others in groups.values() for file in others)
