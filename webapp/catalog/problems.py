"""What is wrong with a content folder, and where."""

from collections.abc import Iterable
from itertools import groupby

from msgspec import Struct

MOST_PER_FILE = 50
_REACH = 200  # characters kept on each side of the column, since a whole file may be one line


class Problem(Struct, frozen=True, order=True, omit_defaults=True):
    file: str  # from the content folder
    line: int
    column: int
    message: str
    source: str = ""  # the line's text
    skipped: int = 0  # characters left off the front of `source`


def problem_at(file: str, lines: list[str], line: int, column: int, message: str) -> Problem:
    skipped = max(column - _REACH, 0)
    source = lines[line - 1][skipped : column + _REACH] if line <= len(lines) else ""
    return Problem(file, line, column, message, source, skipped)


def capped(problems: Iterable[Problem]) -> list[Problem]:
    """The problems in order, with one line in place of all that a file has beyond its first few."""
    kept = []
    for file, group in groupby(sorted(set(problems)), lambda problem: problem.file):
        found = list(group)
        kept += found[:MOST_PER_FILE]
        if rest := found[MOST_PER_FILE:]:
            kept.append(Problem(file, rest[0].line, rest[0].column, "there is more from here on; mend these first"))
    return kept


class ContentError(Exception):
    def __init__(self, *problems: Problem) -> None:
        self.problems = capped(problems)
        super().__init__(*self.problems)
