"""Gathers every id in a folder before anything is validated, so that references are checked where they stand."""

from collections.abc import Collection, Iterable, Iterator
from pathlib import PurePosixPath
from unicodedata import normalize

from webapp.catalog.sources import Source, walk
from webapp.game.places import place
from webapp.game.speech import HERO

KIND_BY_FOLDER = {
    "characters": "character",
    "enemies": "enemy",
    "items": "item",
    "maps": "map",
    "music": "tune",
    "scenery": "scenery",
    "scenes": "scene",
    "shops": "shop",
    "sounds": "sound",
    "art/gear": "gear",
    "art/props": "sheet",
    "art/puppets": "puppet",
    "art/stages": "stage",
    "art/ui": "icon",
}


def kind_and_id(file: str) -> tuple[str, str]:
    path = PurePosixPath(file)
    return KIND_BY_FOLDER.get(str(path.parent), ""), normalize("NFC", path.stem)


def gather_ids(files: Collection[str], sources: Collection[Source]) -> dict[str, Collection[str]]:
    ids: dict[str, Collection[str]] = {
        kind: {name for file_kind, name in map(kind_and_id, files) if file_kind == kind}
        for kind in KIND_BY_FOLDER.values()
    }
    ids["actor"] = {HERO, *ids["character"], *ids["enemy"]}
    if len(sources) < len(files):
        return ids

    def of(kind: str) -> Iterator[tuple[str, Source]]:
        return ((name, source) for source in sources for k, name in [kind_and_id(source.file)] if k == kind)

    def marked(kind: str, attribute: str) -> set[str]:
        return {word for _, art in of(kind) for tag in art.data.iter() for word in tag.get(attribute, "").split()}

    return ids | {
        "flag": _written_under("set", sources),
        "counter": _written_under("count", sources),
        "node": {
            place(name, str(where[1]))
            for name, area in of("map")
            for where, _ in walk(area.data)
            if len(where) == 2 and where[0] == "nodes"
        },
        "item with a price": {
            name for name, item in of("item") if isinstance(item.data, dict) and "price" in item.data
        },
        "face": marked("puppet", "data-face") | {"idle"},
        "prop": marked("sheet", "id"),
    }


def _written_under(key: str, sources: Iterable[Source]) -> set[str]:
    values = (entry for source in sources for entry in walk(source.data))
    return {value for where, value in values if isinstance(value, str) and key in where[-2:]}
