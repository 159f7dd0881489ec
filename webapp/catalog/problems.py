"""What is wrong with a content folder, and where."""

from msgspec import Struct


class Problem(Struct, frozen=True, order=True):
    file: str  # from the content folder
    line: int
    column: int
    message: str


class ContentError(Exception):
    def __init__(self, *problems: Problem) -> None:
        self.problems = sorted(set(problems))
        super().__init__(*self.problems)
