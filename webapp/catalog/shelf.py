"""Keeps the last good content while a designer edits."""

from contextlib import suppress
from pathlib import Path

from webapp.catalog.loader import list_files, load_catalog
from webapp.catalog.problems import ContentError, Problem


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._stamps = self._stamp()
        self.catalog = load_catalog(folder)
        self.problems: list[Problem] = []

    def refresh(self) -> bool:
        """Loads the folder again if any file changed, and tells whether one had."""
        stamps = self._stamp()
        if stamps == self._stamps:
            return False
        self._stamps = stamps
        try:
            self.catalog, self.problems = load_catalog(self.folder), []
        except ContentError as error:
            self.problems = error.problems
        return True

    def _stamp(self) -> dict[str, tuple[int, int]]:
        # Polling, because file watchers crash or block under gevent.
        stamps = {}
        for file in list_files(self.folder):
            with suppress(OSError):  # an editor is renaming it into place
                stat = (self.folder / file).stat()
                stamps[file] = stat.st_mtime_ns, stat.st_size
        return stamps
