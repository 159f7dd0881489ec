"""Keeps the last good content while a designer edits."""

import time
from pathlib import Path

from webapp.catalog.game_id import game_id
from webapp.catalog.loading.file_listing import GAME_FILE
from webapp.catalog.loading.loader import Catalog, Loader, LoadResult
from webapp.catalog.problems import Problem
from webapp.catalog.review.files import strays
from webapp.game.views.filling import values_used
from webapp.offloading import in_thread, taking_turns


class LiveContent:
    catalog: Catalog
    _loader: Loader
    _has_catalog = False

    def __init__(self, folder: Path) -> None:
        self.open(folder)

    def open(self, folder: Path) -> None:
        """Loads a folder. If that raises `ContentError`, the last content is kept."""
        loader = in_thread(Loader, folder)
        old_files = list(self._loader.cache.files.values()) if self._has_catalog else []
        self._switch_to(in_thread(loader.draft).finished())
        self.folder, self._loader, self._game = folder, loader, game_id(folder)
        self.problems: list[Problem] = []
        self._waiting: LoadResult | None = None
        self._since = 0.0
        for _ in taking_turns(range(len(old_files))):  # to free a big game at a stroke would hold everyone up
            old_files.pop()

    def close(self) -> None:
        """Does nothing here. A subclass removes its temporary files."""

    def is_live(self, content_hash: str) -> bool:
        """Whether that content is known to be what the live server plays."""
        return False

    def refresh(self, patience: float = 0.0) -> bool:
        """Takes in any edits, and tells whether it did.

        A file that is broken or gone may only be in the middle of being saved, so such a change must first stand for
        `patience` seconds. Any other is taken at once.
        """
        if in_thread(self._loader.cache.update):
            self._waiting, self._since = in_thread(self._draft), time.monotonic()
        if (draft := self._waiting) is None:
            return False
        doubtful = draft.problems or self._loses_files(draft.finished())
        if doubtful and time.monotonic() - self._since < patience:
            return False
        self._waiting, self.problems = None, draft.problems
        if draft.problems:
            # A file that is said to be missing is often there, as slime.json.txt or in the wrong folder.
            self.problems = [*draft.problems, *in_thread(lambda: sorted(strays(self.folder)))]
        else:
            self._switch_to(draft.finished())
        return True

    def _switch_to(self, catalog: Catalog) -> None:
        """Does first what the next page would otherwise do on the event loop."""
        in_thread(lambda: [asset.hash for asset in catalog.assets.values()])
        in_thread(values_used, catalog.content)
        if self._has_catalog:
            catalog.languages.prepare(*self.catalog.languages.in_use)
        self.catalog, self._has_catalog = catalog, True

    def _loses_files(self, edited: Catalog) -> bool:
        return bool(self.catalog.sources.keys() - edited.sources.keys() - edited.overshadowed.keys())

    def _draft(self) -> LoadResult:
        """Loads the folder. A changed game id is a problem, since the open database belongs to the first."""
        draft = self._loader.draft()
        if draft.problems or draft.catalog is None or game_id(self.folder) == self._game:
            return draft
        message = f'this server has the saves of "{self._game}"; put that id back, or restart it to begin another game'
        return LoadResult(draft.catalog, [draft.catalog.sources[GAME_FILE].problem(("id",), message)])
