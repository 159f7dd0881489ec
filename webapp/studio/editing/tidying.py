"""Moves the files that a game does not use out of its way."""

from itertools import count
from pathlib import Path

from webapp.catalog.loading.loader import Loader
from webapp.catalog.problems import ContentError
from webapp.catalog.review.unused import unused_things
from webapp.studio.editing.renaming import FileChanges

ASIDE = "unused"  # a folder that the game does not read


def unused_files(folder: Path) -> list[str]:
    """The files that nothing uses, or only other such files. One that the game cannot load without is left out."""
    loader = Loader(folder)
    found: list[str] = []
    catalog, cache = loader.draft().finished(), loader.cache
    while True:
        before = len(found)
        for file in sorted({file for file, where, _ in unused_things(catalog) if not where}):
            kept = cache.files
            cache.files = {name: cached for name, cached in kept.items() if name != file}
            try:
                catalog = loader.draft().finished_without_loss(catalog)
                found.append(file)
            except ContentError:  # such as for a scene that alone sets a flag which others test
                cache.files = kept
        if len(found) == before:
            return sorted(found)


def put_aside(folder: Path, files: list[str]) -> dict[str, str]:
    """Moves files under `ASIDE`, over none that is there already, and returns where each went."""
    moves = {}
    for file in files:
        places = (f"{ASIDE}/{file}" if number == 1 else f"{ASIDE}/{number}/{file}" for number in count(1))
        moves[file] = next(place for place in places if not (folder / place).exists())
        (folder / moves[file]).parent.mkdir(parents=True, exist_ok=True)
    FileChanges({}, moves).write(folder)
    return moves
