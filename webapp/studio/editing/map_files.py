"""The map editor's reading and writing of a map's two files."""

import re
from collections.abc import Iterable
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import Any
from unicodedata import normalize

from msgspec import Struct, json

from webapp.catalog.editing.json_writer import rewrite, save
from webapp.catalog.loading.file_cache import CachedFile
from webapp.catalog.loading.file_listing import kind_and_id
from webapp.catalog.loading.loader import Catalog, Loader
from webapp.catalog.loading.source_files import DEEPEST, LARGEST_FILE, parse, read_json, walk
from webapp.catalog.problems import ContentError, Problem
from webapp.game.world.maps import place
from webapp.studio.editing.rename_rules import checked
from webapp.studio.editing.renaming import plan

NEW_ID = re.compile(r"[^\W_][\w-]{0,39}")


class MapDraft(Struct):
    map: dict[str, Any]
    scenery: dict[str, Any]


class VersionedDraft(Struct):
    draft: MapDraft
    edition: str | None  # the hash of the bytes that the draft began from; None for a map that is not on disk


class NodeRename(Struct):
    old: str
    new: str
    edition: str | None


class PlaceError(Exception):
    """The map's files would not be where the editor may write."""


class StaleError(Exception):
    """The files are no longer those that the draft began from."""


class MapFiles:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self._writing = Lock()

    @cached_property
    def _loader(self) -> Loader:
        """A loader apart from the game's, which must never see an unsaved draft."""
        return Loader(self.folder)

    def preload(self) -> None:
        """Reads the folder ahead of need, so that the first gesture is saved as quickly as the rest."""
        with self._writing:
            self._loader.cache.update()
            self._loader.draft()

    def read(self, catalog: Catalog, map_id: str) -> VersionedDraft:
        """The map as it last loaded. It has no edition while the files on disk say something else."""
        files = _files(catalog, map_id)
        edition = _edition(self._contents(files))
        scenery, area = loaded = [catalog.sources[file].data for file in files]
        try:
            current = [read_json(self.folder, file).data for file in files] == loaded
        except ContentError:
            current = False
        return VersionedDraft(MapDraft(area, scenery), edition if current else None)

    def write(self, catalog: Catalog, map_id: str, copy: VersionedDraft) -> str | None:
        """Saves a map and returns its edition. Raises `ContentError`, writing nothing, if it would not load."""
        files = _files(catalog, map_id)
        self._check_inside(files)
        with self._writing:
            before = self._contents(files)
            if _edition(before) != copy.edition:
                raise StaleError
            drafts = zip(files, (copy.draft.scenery, copy.draft.map), strict=True)
            after = {file: _rewritten(file, before.get(file, b"{}\n"), data) for file, data in drafts}
            changes = {file: contents for file, contents in after.items() if contents != before.get(file)}
            self._check_loads(catalog, changes)
            if self._contents(files) != before:
                raise StaleError
            for file, contents in changes.items():
                save(self.folder / file, contents)
        return _edition(after)

    def rename_node(self, map_id: str, rename: NodeRename) -> VersionedDraft:
        """Does what `sss rename node` does, and gives the new copy. Raises as `write` does, or `RenameError`."""
        with self._writing:
            catalog = self._load()
            if _edition(self._contents(_files(catalog, map_id))) != rename.edition:
                raise StaleError
            changes = plan(self.folder, catalog, checked(catalog, "node", place(map_id, rename.old), rename.new))
            self._check_inside(changes.edits)
            if self._loader.cache.update():
                raise StaleError
            changes.write(self.folder)
            return self.read(self._load(), map_id)

    def _load(self) -> Catalog:
        self._loader.cache.update()
        return self._loader.draft().finished()

    def _check_inside(self, files: Iterable[str]) -> None:
        for file in files:
            if not (self.folder / file).resolve().is_relative_to(self.folder):
                raise PlaceError(f"{file} leads outside the content folder, where the studio does not write.")

    def _contents(self, files: tuple[str, str]) -> dict[str, bytes]:
        return {file: path.read_bytes() for file in files if (path := self.folder / file).exists()}

    def _check_loads(self, before: Catalog, changes: dict[str, bytes]) -> None:
        """Loads the whole folder as it would be, since any other file may name what an edit takes away."""
        cache = self._loader.cache
        cache.update()
        texts = {
            file: normalize("NFC", contents.decode("utf-8-sig")).replace("\r\n", "\n")
            for file, contents in changes.items()
        }
        on_disk = cache.files
        cache.files = on_disk | {file: CachedFile(text, parse(self.folder, file, text)) for file, text in texts.items()}
        try:
            self._loader.draft().finished_without_loss(before)
        finally:
            cache.files = on_disk


def _files(catalog: Catalog, map_id: str) -> tuple[str, str]:
    """The paths of a map's scenery and map files, in that order, since a map needs its scenery to load."""
    if map_id in catalog.content.maps:
        # A file's name may spell its accents differently from its id.
        known = {kind_and_id(file): file for file in catalog.sources}
        return known["scenery", map_id], known["map", map_id]
    if not NEW_ID.fullmatch(map_id):
        raise PlaceError("A map's id is up to 40 letters, digits and hyphens, such as sunken-garden.")
    return f"scenery/{map_id}.json", f"maps/{map_id}.json"


def _edition(contents: dict[str, bytes]) -> str | None:
    return sha256(b"\0".join(contents.values())).hexdigest() if contents else None


def _rewritten(file: str, written: bytes, data: dict[str, Any]) -> bytes:
    """A file's new bytes. A draft past the loader's limits is refused before it is laid out."""
    if any(len(where) > DEEPEST for where, _ in walk(data)):
        raise ContentError(Problem(file, 1, 1, f"is nested deeper than the limit of {DEEPEST}"))
    contents = json.encode(data)
    if len(contents) <= LARGEST_FILE:
        contents = rewrite(written.decode(), data).encode()
    if len(contents) > LARGEST_FILE:
        raise ContentError(Problem(file, 1, 1, f"is over the limit of {LARGEST_FILE // 1024} KB"))
    return contents
