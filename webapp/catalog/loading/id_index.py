"""Gathers every id in a folder before anything is validated, so that references are checked where they stand."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass

from webapp.catalog.loading.file_listing import BITMAPS, KIND_BY_FOLDER, ending_of, kind_and_id
from webapp.catalog.loading.mood_pictures import mood_pictures
from webapp.catalog.loading.source_files import SourceFile, once_per_source, walk
from webapp.game.combat.rounds.rulebook import USUAL_ELEMENTS
from webapp.game.story.speech import HERO
from webapp.game.world.maps import place

PRICED = "item with a price"
OWN_NODE = "node of this map"  # a kind of id that is written without its map
# The kinds of id that are written inside each kind of file.
WITHIN = {
    "": ("element", "status"),  # game.json
    "enemy": ("flag", "counter"),
    "item": (PRICED,),
    "map": ("flag", "counter", "node"),
    "puppet": ("face",),
    "scene": ("flag", "counter"),
    "sheet": ("prop",),
}
USUAL_MOODS = ("idle", "cross", "hurt", "happy")  # a bitmap shows its own face for any that has no picture


@dataclass
class _LenientIds(Collection[str]):
    """Ids that also admit any word of a file that cannot be parsed, so its fault is reported only once."""

    known: Collection[str]
    text: str

    def __contains__(self, word: object) -> bool:
        return word in self.known or str(word).rpartition("/")[2] in self.text

    def __iter__(self) -> Iterator[str]:
        return iter(self.known)

    def __len__(self) -> int:
        return len(self.known)


def gather_ids(
    files: Collection[str], sources: Iterable[SourceFile], broken: Mapping[str, str] | None = None
) -> dict[str, Collection[str]]:
    """The ids of each kind. `broken` has the text of unparsable files, whose last good versions may be sources."""
    found: dict[str, set[str]] = {
        kind: set() for kinds in (KIND_BY_FOLDER.values(), *WITHIN.values()) for kind in kinds
    }
    for kind, name in map(kind_and_id, files):
        if kind:
            found[kind].add(name)
    found["actor"] = {HERO, *found["character"], *found["enemy"]}
    found["face"].add("idle")
    unread, sources = set(files), list(sources)
    found["face"].update(*mood_pictures(sources).values())
    for source in sources:
        unread.discard(source.file)
        for kind, name in ids_within(source):
            found[kind].add(name)

    ids: dict[str, Collection[str]] = dict(found)
    broken = broken or {}
    for file in unread.union(broken):
        text = broken.get(file, "")
        for kind in ids.keys() & WITHIN.get(kind_and_id(file)[0], ()):
            if file in unread and not _looks_complete(text):
                del ids[kind]
            else:
                ids[kind] = _LenientIds(ids[kind], f"{kind_and_id(file)[1]} {text}")
    return ids


def _looks_complete(text: str) -> bool:
    return "</svg>" in text or 0 < text.count("{") <= text.count("}")


@once_per_source
def ids_within(source: SourceFile) -> frozenset[tuple[str, str]]:
    """The kinds and ids defined inside a file, read before it has been validated."""
    return frozenset(_ids_within(source, *kind_and_id(source.file)))


def _ids_within(source: SourceFile, kind: str, name: str) -> Iterator[tuple[str, str]]:
    match kind:
        case "" if name == "game" and isinstance(source.data, dict):
            tables = {"element": source.data.get("elements", USUAL_ELEMENTS), "status": source.data.get("statuses")}
            for inner, table in tables.items():
                yield from ((inner, key) for key in (table if isinstance(table, dict) else ()) if key != "note")
        case "puppet" if ending_of(source.file) in BITMAPS:
            yield from (("face", mood) for mood in USUAL_MOODS)
        case "sheet" if ending_of(source.file) in BITMAPS:
            yield "prop", name
        case "puppet" | "sheet":
            yield from (("face" if kind == "puppet" else "prop", word) for word in source.data.names)
        case "item" if isinstance(source.data, dict) and "price" in source.meaning:
            yield PRICED, name
        case "enemy" | "map" | "scene":
            for where, value in walk(source.data):
                if kind == "map" and len(where) == 2 and where[0] == "nodes":
                    yield "node", place(name, str(where[1]))
                elif isinstance(value, str):
                    if "set" in where[-2:] or "draw" in where[-2:]:
                        yield "flag", value
                    if "count" in where[-2:] and where[-1] != "note":
                        yield "counter", value
                elif isinstance(value, int | float) and value >= 0 and where[-2:-1] in (("count",), ("set_count",)):
                    yield "counter", str(where[-1])
