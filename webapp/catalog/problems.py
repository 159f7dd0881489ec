"""What is wrong with a content folder, and where."""

from msgspec import Struct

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


class ContentError(Exception):
    def __init__(self, *problems: Problem) -> None:
        self.problems = sorted(set(problems))
        super().__init__(*self.problems)
