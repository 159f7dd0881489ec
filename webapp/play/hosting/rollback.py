"""Publishes an old publication again, with aliases that undo the renames made since."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import json

from webapp.catalog.loading.aliases import ALIASES, in_force, load_aliases
from webapp.catalog.loading.id_index import gather_ids
from webapp.catalog.loading.loader import Catalog, load_catalog
from webapp.catalog.loading.source_files import read_json
from webapp.catalog.snapshots import unpack
from webapp.game.content import Aliases
from webapp.game.saves.aliases import STEP, fingerprints
from webapp.game.world.maps import place
from webapp.offloading import in_thread, taking_turns
from webapp.play.hosting.publishing import PublishOutcome, publish_if_changed
from webapp.store.playtest.publications import Publication, Publications


def roll_back(publications: Publications, old: Publication) -> PublishOutcome:
    """Publishes an old publication's content. Raises `ContentError` if that must be loaded and cannot be."""
    files, content_hash = dict(publications.files(old.id)), old.content
    own = aliases_of(publications, old.id)
    later = [aliases_of(publications, each.id) for each in taking_turns(publications.all()[::-1]) if each.id > old.id]
    if any(aliases != own for aliases in later):
        undone = _reversed(later, in_thread(_ids, load_files(files.items())))
        files[ALIASES] = json.encode({kind: own.get(kind, {}) | undone.get(kind, {}) for kind in own | undone})
        content_hash = load_files(files.items()).content.hash
    return publish_if_changed(publications, old.folder, f"Back to publication {old.id}", content_hash, files)


def load_files(files: Iterable[tuple[str, bytes]]) -> Catalog:
    """Loads a publication's files for their rules and ids. Its pictures and recordings are not kept."""
    return in_thread(_load_from_disk, list(files))


def _load_from_disk(files: list[tuple[str, bytes]]) -> Catalog:
    with TemporaryDirectory() as folder:
        return load_catalog(unpack(files, Path(folder)))


def aliases_of(publications: Publications, number: int) -> Aliases:
    if not (files := list(publications.files(number, only=ALIASES))):
        return {}
    with TemporaryDirectory() as folder:
        return load_aliases(read_json(unpack(files, Path(folder)), ALIASES).meaning)


def _ids(catalog: Catalog) -> dict[str, Collection[str]]:
    steps = {mark for scene in catalog.content.scenes.values() for mark in fingerprints(scene)}
    return gather_ids([*catalog.sources, *catalog.assets], catalog.sources.values()) | {STEP: steps}


def _reversed(later: list[Aliases], ids: Mapping[str, Collection[str]]) -> Aliases:
    """Aliases from every name that a thing has had since, to the one that it has in `ids`."""
    undone: dict[str, dict[str, str]] = {}
    for aliases in later:
        for kind in sorted(aliases, key=lambda kind: kind != "map"):  # a node's alias holds its map's id
            table, known = undone.setdefault(kind, {}), ids.get(kind, ())
            for names in _synonyms(aliases, kind):
                spelled = [_on_old_map(name, undone) for name in names] if kind == "node" else names
                if found := [name for name in spelled if name in known] or [table[n] for n in spelled if n in table]:
                    table |= {name: found[0] for name in spelled if name not in known}
    return undone


def _synonyms(aliases: Aliases, kind: str) -> Iterator[list[str]]:
    """All the names of each renamed thing, the latest first."""
    latest = in_force(aliases, {})[kind]
    for new in dict.fromkeys(latest.values()):
        yield [new, *(old for old in latest if latest[old] == new)]


def _on_old_map(node: str, undone: Aliases) -> str:
    map_id, _, name = node.partition("/")
    return place(undone.get("map", {}).get(map_id, map_id), name)
