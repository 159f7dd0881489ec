"""What `sss play` serves: its own folder, until something is published. See docs/designers/playtesting.md."""

import logging
import time
from importlib.metadata import distributions
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy.exc import SQLAlchemyError

from webapp.catalog.game_id import game_id
from webapp.catalog.live_content import LiveContent
from webapp.catalog.problems import ContentError
from webapp.catalog.snapshots import unpack
from webapp.folders import SHIPPED_CONTENT
from webapp.offloading import in_thread
from webapp.store.db import ownership
from webapp.store.playtest.publications import Publication, Publications

LOOK_SECONDS = 0.5
RETRY_SECONDS = 30  # after a fault of the machine's, such as a full disk

log = logging.getLogger(__name__)


def folder_key(folder: Path) -> str:
    """The key of a folder in the `venues` table. The shipped one names its release, so that upgrades show."""
    path = folder.resolve()
    return f"{path} (release {release()})" if path == SHIPPED_CONTENT.resolve() else str(path)


def live_publication(venue: str, publications: Publications) -> int | None:
    """The number of the publication that a folder serves. On PostgreSQL all hosts agree, whatever their paths."""
    playing = publications.playing()
    if publications.engine.name == "sqlite":
        return playing.get(venue)
    alike = (number for other, number in playing.items() if _release_of(other) == _release_of(venue))
    return max(alike, default=None)


def is_shipped_key(venue: str) -> bool:
    return bool(_release_of(venue))


def _release_of(venue: str) -> str:
    return venue.partition(" (release ")[2]


def release() -> str:
    """The installed version, or "unknown" for a checkout that is not installed."""
    return next((each.version for each in distributions(name="swords-shields-sorcery")), "unknown")


def describe(publication: Publication) -> str:
    message = f' "{publication.message}"' if publication.message else ""
    made = f"{publication.created.astimezone():%Y-%m-%d %H:%M}"
    return f"publication {publication.id}{message} (content {publication.content}, {made}, from {publication.folder})"


class PublishedContent(LiveContent):
    """One worker's live content. All workers agree, because they follow the same row in the database."""

    def __init__(self, own: Path, publications: Publications) -> None:
        self._own, self._venue, self._publications = own, folder_key(own), publications
        with publications.engine.connect() as connection:
            self._own_ids = {game_id(own), ownership.read(connection, ownership.GAME)}
        self._newest, self._polled = publications.newest(), 0.0
        self._unpacked: TemporaryDirectory[str] | None = None
        self._retry_at = inf
        self._number = live_publication(self._venue, publications)
        if self._number and self._load(self._number):
            return
        super().__init__(own)
        if self._newest:
            log.warning("Serving the folder %s, and none of this database's publications", own)

    def open(self, folder: Path) -> None:
        super().open(folder)
        for file in sorted({problem.file for problem in self.catalog.left_out}):
            log.warning("Playing without %s, which is broken. `sss check` says how", file)

    def refresh(self, patience: float = 0.0) -> bool:
        """Switches to a new publication, and tells whether it did. Edits to the folder are ignored."""
        if time.monotonic() - self._polled < LOOK_SECONDS:
            return False
        self._polled = time.monotonic()
        try:
            # Whatever is published while a server runs is of its game, whichever folder it came from.
            if (newest := self._publications.newest()) > self._newest:
                self._publications.set_live(self._venue, newest)
                self._newest = newest
            wanted = live_publication(self._venue, self._publications)
            if wanted == self._number and self._polled < self._retry_at:
                return False
            self._retry_at = inf
            loaded, self._number = self._load(wanted), wanted
        except SQLAlchemyError as error:
            log.warning("Publications could not be looked for: %s", error)
            return False
        return loaded

    def close(self) -> None:
        if self._unpacked:
            self._unpacked.cleanup()

    def _load(self, number: int | None) -> bool:
        """Loads a publication, or with None the folder. Returns False, and changes nothing, if it does not load."""
        what = describe(self._publications.all(number)[0]) if number else f"the folder {self._own}"
        if not number and game_id(self._own) not in self._own_ids:
            log.warning("Not serving %s, whose game.json no longer has this game's id", what)
            return False
        try:
            unpacked = TemporaryDirectory(prefix="sss-", ignore_cleanup_errors=True)
            self.open(unpack(self._publications.files(number), Path(unpacked.name)) if number else self._own)
        except (ContentError, OSError) as error:
            log.warning("Not serving %s, which does not load: %s", what, error)
            if isinstance(error, OSError):
                self._retry_at = time.monotonic() + RETRY_SECONDS
            return False
        in_thread(self.close)
        self._unpacked = unpacked
        log.warning("Serving %s%s", what, f". `sss publish --withdraw` returns to {self._own}" if number else "")
        return True
