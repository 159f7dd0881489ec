"""Finds files that look meant for the game, but that it passes over."""

from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

from msgspec.structs import replace

from webapp.catalog.loading.file_listing import ENDINGS, HIDDEN, TOP_FILES, ending_of, entries_under
from webapp.catalog.loading.loader import Catalog
from webapp.catalog.problems import Problem

_LITTER = ("~", ".bak", ".db", ".ini", ".md", ".mo", ".orig", ".swp", ".tmp")
_FOLDERS = ("art", *ENDINGS)


def twins(catalog: Catalog) -> Iterator[Problem]:
    for file, winner in catalog.overshadowed.items():
        yield Problem(file, 1, 1, f"is not used, since {winner} has the same id; delete or rename one of the two")


def left_out(catalog: Catalog) -> Iterator[Problem]:
    for problem in catalog.left_out:
        yield replace(problem, message=f"{problem.message} (the game plays without this file)")


def strays(folder: Path) -> Iterator[Problem]:
    for file, advice in (*_misplaced(folder), *_misnamed(folder)):
        if advice and not file.endswith(_LITTER):
            yield Problem(file, 1, 1, f"is not read by the game; {advice}")


def _misplaced(folder: Path) -> Iterator[tuple[str, str | None]]:
    for parent in "", "art":
        for path in (folder / parent).glob("*"):
            file = path.relative_to(folder).as_posix()
            if not path.name.startswith(HIDDEN) and file not in (*_FOLDERS, *TOP_FILES):
                yield file, _for_folder(file) if path.is_dir() else _for_file(path.name, parent)


def _misnamed(folder: Path) -> Iterator[tuple[str, str | None]]:
    for parent in ENDINGS:
        for file, entry in entries_under(folder, parent):
            is_link = entry.is_symlink() and Path(entry).is_dir()
            yield file, "it is a link, so copy the folder here" if is_link else _for_file(entry.name, parent)


def _for_folder(name: str) -> str | None:
    guesses = get_close_matches(name.lower(), _FOLDERS, n=1, cutoff=0.7)
    return f"did you mean {guesses[0]}/?" if guesses else None


def _for_file(name: str, parent: str) -> str | None:
    if parent == "art":
        return f"move it into one of {', '.join(f'{inner}/' for inner in ENDINGS if inner.startswith('art/'))}"
    endings = ENDINGS.get(parent, (".json",))
    if (parent and ending_of(name) in endings) or (parent == "fonts" and name.endswith(".txt")):  # a font's licence
        return None
    meant = next((name[: name.lower().index(ending)] + ending for ending in endings if ending in name.lower()), None)
    if parent:
        return f"did you mean {meant}?" if meant else f"files here must end in {' or '.join(endings)}"
    if meant and (guesses := get_close_matches(meant.lower(), TOP_FILES, n=1, cutoff=0.85)):
        return f"did you mean {guesses[0]}?"
    return meant and "move it into the folder for its kind, such as enemies/ or scenes/"
