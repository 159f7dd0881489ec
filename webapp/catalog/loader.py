"""Loads a whole content folder, and reports every problem in it at once."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from marshmallow import ValidationError
from msgspec import json

from webapp.catalog.assets import Asset, digest, gather_assets
from webapp.catalog.fields import Record, known_ids
from webapp.catalog.ids import KIND_BY_FOLDER, gather_ids, kind_and_id
from webapp.catalog.mentions import Mention, mentions_in
from webapp.catalog.problems import ContentError, Problem
from webapp.catalog.schemas.enemies import CharacterSchema, EnemySchema
from webapp.catalog.schemas.game import GameSchema, load_text
from webapp.catalog.schemas.items import ItemSchema, ShopSchema
from webapp.catalog.schemas.maps import MapSchema
from webapp.catalog.schemas.scenery import ScenerySchema
from webapp.catalog.schemas.scenes import SceneSchema
from webapp.catalog.schemas.sound import SoundSchema, TuneSchema
from webapp.catalog.sources import Source, Where, read_json, read_svg
from webapp.folders import SHIPPED_CONTENT
from webapp.game.content import Content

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
    assets: dict[str, Asset]
    sources: dict[str, Source] = field(default_factory=dict, compare=False, repr=False)  # the folder's own files

    @cached_property
    def mentions(self) -> list[Mention]:
        """Worked out when first asked for, since playing needs none."""
        schemas = SCHEMAS | {"game": GameSchema()}
        return [mention for source in self.sources.values() for mention in mentions_in(source, schemas, self.content)]


def list_files(folder: Path) -> list[str]:
    """Editors' backups and lock files have other endings, or begin with one of the marks left out here."""
    patterns = [f"{name}/*.{'svg' if name.startswith('art/') else 'json'}" for name in KIND_BY_FOLDER]
    found = (path for pattern in ["text.json", *patterns] for path in sorted(folder.glob(pattern)))
    return ["game.json", *(path.relative_to(folder).as_posix() for path in found if path.name[0] not in ".#~")]


def load_catalog(folder: Path) -> Catalog:
    """Raises `ContentError`."""
    files, problems, sources = list_files(folder), [], []
    for file in files:
        try:
            sources.append((read_svg if file.endswith(".svg") else read_json)(folder, file))
        except ContentError as error:
            problems += error.problems

    ids = gather_ids(files, sources)
    known_ids.set(ids)
    loaded: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    for source in (source for source in sources if source.file.endswith(".json")):
        kind, name = kind_and_id(source.file)
        try:
            loaded[kind][name] = _loader(kind, name)(source.data)
        except ValidationError as error:
            problems += (source.problem(*fault) for fault in _faults(error.messages))
    for name in set(ids["map"]).difference(ids["scenery"]):
        problems.append(Problem(f"maps/{name}.json", 1, 1, f"this map needs scenery/{name}.json"))
    if problems:
        raise ContentError(*problems)

    content = Content(
        hash=_hash(sources),
        game=loaded[""]["game"],
        characters=loaded["character"],
        enemies=loaded["enemy"],
        items=loaded["item"],
        maps=loaded["map"],
        scenes=loaded["scene"],
        shops=loaded["shop"],
    )
    assets = gather_assets([*_shipped_interface(besides=files), *sources], content.maps)
    return Catalog(content, loaded[""].get("text") or _shipped_text(), assets, {s.file: s for s in sources})


def _loader(kind: str, name: str) -> Callable[[Any], Any]:
    if kind:
        return SCHEMAS[kind].load
    return GameSchema().load if name == "game" else partial(load_text, shipped=_shipped_text())


def _shipped_text() -> Any:
    return read_json(SHIPPED_CONTENT, "text.json").data


def _shipped_interface(besides: list[str]) -> Iterator[Source]:
    """The icons and map markers that a folder lacks, so that a new button never breaks an old folder."""
    icons = (f"art/ui/{path.name}" for path in sorted(SHIPPED_CONTENT.glob("art/ui/*.svg")))
    return (read_svg(SHIPPED_CONTENT, file) for file in [*icons, "art/props/markers.svg"] if file not in besides)


def _faults(messages: Any, where: Where = ()) -> Iterator[tuple[Where, str]]:
    if isinstance(messages, dict):
        for key, inner in messages.items():
            yield from _faults(inner, (*where, key))
    elif isinstance(messages, list):
        for inner in messages:
            yield from _faults(inner, where)
    else:
        yield where, PLAINER.get(messages, messages)


def _hash(sources: list[Source]) -> str:
    """Of what the files mean, so that line endings, spacing and key order make no difference."""
    meanings = {source.file: source.text if source.file.endswith(".svg") else source.data for source in sources}
    return digest(json.encode(meanings, order="sorted"))
