"""What `sss dev` serves: a folder that is being edited, and may differ from what is live."""

from pathlib import Path

from webapp.catalog.game_id import game_id
from webapp.catalog.live_content import LiveContent
from webapp.catalog.loading.loader import load_catalog
from webapp.folders import SHIPPED_CONTENT
from webapp.play.hosting.published_content import folder_key, live_publication
from webapp.store.playtest.publications import Publications


class DraftContent(LiveContent):
    def __init__(self, folder: Path, publications: Publications) -> None:
        super().__init__(folder)
        self._publications, self._shipped_hash = publications, None
        if folder.resolve() == SHIPPED_CONTENT.resolve():
            self._shipped_hash = self.catalog.content.hash
        elif game_id(folder) == game_id(SHIPPED_CONTENT):
            self._shipped_hash = load_catalog(SHIPPED_CONTENT).content.hash

    def is_live(self, content_hash: str) -> bool:
        """Whether that is the live publication's hash or, if none is live, that of the shipped game at start-up."""
        last = self._publications.last_started()
        number = live_publication(last[0] if last else folder_key(self.folder), self._publications)
        return content_hash == (self._publications.all(number)[0].content if number else self._shipped_hash)
