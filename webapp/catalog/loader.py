"""Loads a whole content folder, and reports every problem in it at once."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from marshmallow import ValidationError

from webapp.catalog.aliases import in_force, load_aliases
from webapp.catalog.assets import Asset, digest, fingerprint, gather_assets
from webapp.catalog.binaries import Binary
from webapp.catalog.fields import Record, asked_ids, known_ids
from webapp.catalog.ids import gather_ids
from webapp.catalog.interface import borrow, lendable
from webapp.catalog.languages import Languages
from webapp.catalog.listing import RECORDINGS, kind_and_id, list_files
from webapp.catalog.mentions import Mention, mentions_in
from webapp.catalog.problems import ContentError, Problem
from webapp.catalog.readings import Readings
from webapp.catalog.schemas.enemies import CharacterSchema, EnemySchema
from webapp.catalog.schemas.game import GameSchema, load_text
from webapp.catalog.schemas.items import ItemSchema, ShopSchema
from webapp.catalog.schemas.maps import MapSchema
from webapp.catalog.schemas.scenery import ScenerySchema
from webapp.catalog.schemas.scenes import SceneSchema
from webapp.catalog.schemas.sound import RecordedSoundSchema, RecordedTuneSchema, SoundSchema, TuneSchema
from webapp.catalog.sources import Source, Where, read_json
from webapp.folders import SHIPPED_CONTENT
from webapp.game.content import Content

__all__ = ["SCHEMAS", "Catalog", "Draft", "Loader", "list_files", "load_catalog"]

SCHEMAS: dict[str, Record] = {
    "character": CharacterSchema(),
    "enemy": EnemySchema(),
    "item": ItemSchema(),
    "map": MapSchema(),
    "scene": SceneSchema(),
    "scenery": ScenerySchema(),
    "shop": ShopSchema(),
    "sound": SoundSchema(),
    "tune": TuneSchema(),
}
GAME_SCHEMA = GameSchema()
BESIDE_A_RECORDING: dict[str, Record] = {"sound": RecordedSoundSchema(), "tune": RecordedTuneSchema()}
PLAINER = {
    "Missing data for required field.": "this key is missing",
    "Field may not be null.": "cannot be null",
    "Not a valid string.": "expected text in quotes",
    "Not a valid list.": "expected a list in [ ]",
    "Not a valid tuple.": "expected a list in [ ]",
    "Not a valid mapping type.": "expected an object in { }",
}


@dataclass(frozen=True)
class Catalog:
    content: Content
    text: dict[str, str]
    assets: dict[str, Asset | Binary]
    sources: dict[str, Source] = field(default_factory=dict, compare=False, repr=False)  # the folder's own files
    folder: Path | None = field(default=None, compare=False)
    overshadowed: dict[str, str] = field(default_factory=dict)  # files passed over, for another of the same id

    @cached_property
    def _by_id(self) -> dict[tuple[str, str], Source]:
        return {kind_and_id(file): source for file, source in self.sources.items()}

    def source_of(self, kind: str, name: str) -> Source:
        return self._by_id[kind, name]

    @cached_property
    def mentions(self) -> list[Mention]:
        """Worked out when first asked for, since playing needs none."""
        schemas = SCHEMAS | {"game": GAME_SCHEMA}
        return [mention for source in self.sources.values() for mention in mentions_in(source, schemas, self.content)]

    @cached_property
    def languages(self) -> Languages:
        return Languages(self.content, self.text, self.sources)

    def in_language(self, tag: str) -> "Catalog":
        """Itself, for a language that it has no translation into."""
        translation = self.languages.translation(tag)
        return replace(self, content=translation.content, text=translation.text) if translation else self


@dataclass(frozen=True)
class Draft:
    """A folder as it stands. With problems, the catalog holds only the files that have none, and is not for playing."""

    catalog: Catalog | None  # there is none without a good game.json
    problems: list[Problem]

    def finished(self) -> Catalog:
        if self.problems or self.catalog is None:
            raise ContentError(*self.problems)
        return self.catalog


@dataclass(frozen=True)
class _Built:
    """What a file became, and all that this depended on."""

    source: Source
    load: Callable[[Any], Any]
    asked: set[tuple[str, str]]
    value: Any

    def stands(self, source: Source, load: Callable[[Any], Any], ids: Mapping[str, Collection[str]]) -> bool:
        same = source is self.source and load == self.load
        return same and all(kind not in ids or word in ids[kind] for kind, word in self.asked)


class Loader:
    """Builds a file again only when it has changed, or an id that it names has gone."""

    def __init__(self, folder: Path) -> None:
        self.readings = Readings(folder)
        self.readings.update()
        self._built: dict[str, _Built] = {}

    def draft(self) -> Draft:
        overshadowed = dict(self.readings.overshadowed())
        files = {file: reading for file, reading in self.readings.files.items() if file not in overshadowed}
        broken = {file: reading.text for file, reading in files.items() if reading.problems}
        sources = {file: reading.source for file, reading in files.items() if reading.source}
        ids = gather_ids(files, sources.values(), broken)
        recorded = {kind_and_id(file) for file in files if file.endswith(RECORDINGS)}

        problems = [problem for file in broken for problem in files[file].problems]
        good: dict[str, Source] = {}
        loaded: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        self._built = {file: built for file, built in self._built.items() if file in files}
        for file, source in sources.items():
            if file in broken:
                continue
            kind, name = kind_and_id(file)
            try:
                if file.endswith(".json"):
                    loaded[kind][name] = self._build(source, _load_for(kind, name, (kind, name) in recorded), ids)
                good[file] = source
            except ValidationError as error:
                problems += (source.problem(*fault) for fault in _faults(error.messages))
        for name in set(ids["map"]).difference(ids["scenery"]):
            problems.append(Problem(f"maps/{name}.json", 1, 1, f"this map needs scenery/{name}.json"))

        if "game" not in loaded[""]:
            return Draft(None, sorted(set(problems)))
        borrowed = [borrow(file) for file in lendable() for kind, name in [kind_and_id(file)] if name not in ids[kind]]
        assets = gather_assets([*borrowed, *good.values()], loaded["map"])
        text = loaded[""].get("text") or ({} if problems else _shipped_text())
        catalog = Catalog(_content(loaded, good, ids), text, assets, good, self.readings.folder, overshadowed)
        return Draft(catalog, sorted(set(problems)))

    def _build(self, source: Source, load: Callable[[Any], Any], ids: Mapping[str, Collection[str]]) -> Any:
        built = self._built.get(source.file)
        if not built or not built.stands(source, load, ids):
            asked: set[tuple[str, str]] = set()
            known_ids.set(ids)
            asked_ids.set(asked)
            built = self._built[source.file] = _Built(source, load, asked, load(source.meaning))
        return built.value


def load_catalog(folder: Path) -> Catalog:
    """Raises `ContentError`."""
    return Loader(folder).draft().finished()


def _content(
    loaded: Mapping[str, dict[str, Any]], sources: dict[str, Source], ids: Mapping[str, Collection[str]]
) -> Content:
    return Content(
        hash=digest(b"".join(map(fingerprint, sources.values()))),
        game=loaded[""]["game"],
        characters=loaded["character"],
        enemies=loaded["enemy"],
        items=loaded["item"],
        maps=loaded["map"],
        scenes=loaded["scene"],
        shops=loaded["shop"],
        aliases=in_force(loaded[""].get("aliases", {}), ids),
    )


def _load_for(kind: str, name: str, is_recorded: bool) -> Callable[[Any], Any]:
    if kind:
        return (BESIDE_A_RECORDING if is_recorded else SCHEMAS)[kind].load
    if name == "aliases":
        return load_aliases
    return GAME_SCHEMA.load if name == "game" else _load_text


def _load_text(written: Any) -> dict[str, str]:
    return load_text(written, _shipped_text())


def _shipped_text() -> Any:
    return read_json(SHIPPED_CONTENT, "text.json").meaning


def _faults(messages: Any, where: Where = ()) -> Iterator[tuple[Where, str]]:
    if isinstance(messages, dict):
        for key, inner in messages.items():
            yield from _faults(inner, (*where, key))
    elif isinstance(messages, list):
        for inner in messages:
            yield from _faults(inner, where)
    else:
        yield where, PLAINER.get(messages, messages)
