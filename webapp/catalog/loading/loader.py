"""Loads a whole content folder, and reports every problem in it at once."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from marshmallow import ValidationError

from webapp.catalog.default_assets import default_files, read_default
from webapp.catalog.editing.references import Mention, mentions_in
from webapp.catalog.loading.aliases import in_force, load_aliases
from webapp.catalog.loading.assets import Asset, digest, fingerprint, gather_assets
from webapp.catalog.loading.binaries import Binary
from webapp.catalog.loading.file_cache import CachedFile, FileCache
from webapp.catalog.loading.file_listing import RECORDINGS, ending_of, is_dispensable, kind_and_id
from webapp.catalog.loading.id_index import gather_ids, ids_within
from webapp.catalog.loading.inheritance import Inheritance, without_echoes
from webapp.catalog.loading.mood_pictures import mood_pictures
from webapp.catalog.loading.source_files import SourceFile, Where
from webapp.catalog.problems import ContentError, Problem, capped
from webapp.catalog.schemas.enemies import CharacterSchema, EnemySchema
from webapp.catalog.schemas.fields import Record, asked_ids, known_ids
from webapp.catalog.schemas.game import GameSchema, load_text
from webapp.catalog.schemas.items import ItemSchema, PerkSchema, ShopSchema
from webapp.catalog.schemas.maps import MapSchema
from webapp.catalog.schemas.modes.duels import DuelsSchema
from webapp.catalog.schemas.modes.riddle import RiddleSchema
from webapp.catalog.schemas.modes.tavern import TABLE_SCHEMA, TavernSchema, table_loader
from webapp.catalog.schemas.progress.quests import QuestSchema
from webapp.catalog.schemas.progress.rosettes import RosetteSchema
from webapp.catalog.schemas.relics import KitSchema, RelicSchema
from webapp.catalog.schemas.scenery import ScenerySchema, prop_conditions
from webapp.catalog.schemas.scenes import SceneSchema
from webapp.catalog.schemas.sound import RecordedSoundSchema, RecordedTuneSchema, SoundSchema, TuneSchema
from webapp.catalog.schemas.wilds import WildsSchema
from webapp.catalog.theme.palette import palette_of
from webapp.catalog.theme.stylesheet import stylesheet
from webapp.catalog.translation.interface_texts import shipped_text
from webapp.catalog.translation.languages import Languages
from webapp.game.content import Content
from webapp.game.duels.config import DuelConfig
from webapp.game.theme import Theme

SCHEMAS: dict[str, Record] = {
    "character": CharacterSchema(),
    "enemy": EnemySchema(),
    "item": ItemSchema(),
    "kit": KitSchema(),
    "map": MapSchema(),
    "perk": PerkSchema(),
    "quest": QuestSchema(),
    "relic": RelicSchema(),
    "rosette": RosetteSchema(),
    "scene": SceneSchema(),
    "scenery": ScenerySchema(),
    "shop": ShopSchema(),
    "sound": SoundSchema(),
    "table": TABLE_SCHEMA,
    "tune": TuneSchema(),
}
GAME_SCHEMA = GameSchema()
TOP_SCHEMAS: dict[str, Record] = {
    "game": GAME_SCHEMA,
    "duels": DuelsSchema(),
    "wilds": WildsSchema(),
    "riddle": RiddleSchema(),
    "tavern": TavernSchema(),
}
RECORDING_SCHEMAS: dict[str, Record] = {"sound": RecordedSoundSchema(), "tune": RecordedTuneSchema()}
_NEVER_SERVED = ("kit", "relic", "character", "enemy", "item", "perk", "quest", "rosette", "scene", "shop", "table")
PLAIN_MESSAGES = {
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
    sources: dict[str, SourceFile] = field(default_factory=dict, compare=False, repr=False)  # the folder's own files
    folder: Path | None = field(default=None, compare=False)
    overshadowed: dict[str, str] = field(default_factory=dict)  # files passed over, for another of the same id
    left_out: list[Problem] = field(default_factory=list)  # what is wrong in the files that it does without

    @cached_property
    def _by_id(self) -> dict[tuple[str, str], SourceFile]:
        return {kind_and_id(file): source for file, source in self.sources.items()}

    def source_of(self, kind: str, name: str) -> SourceFile:
        return self._by_id[kind, name]

    def real_path(self, flat: str) -> str:
        """Where the JSON file with this flat path lies, which may be in a subfolder."""
        source = None if flat in self.sources else self._by_id.get(kind_and_id(flat))
        return source.file if source else flat

    @cached_property
    def mentions(self) -> list[Mention]:
        """Every use and definition of an id. It is computed on demand, since playing needs none."""
        schemas = SCHEMAS | TOP_SCHEMAS
        return [mention for source in self.sources.values() for mention in mentions_in(source, schemas, self.content)]

    @cached_property
    def font_path(self) -> str | None:
        """The theme's font among the assets."""
        return next((path for path in self.assets if kind_and_id(path) == ("font", self.content.game.theme.font)), None)

    def theme_css(self, root: str = "") -> str:
        """The theme's stylesheet, for a game that is served under the path `root`."""
        font = self.font_path
        return stylesheet(self.content.game.theme, font and f"{root}/content/{self.assets[font].hash}/{font}")

    @cached_property
    def mood_pictures(self) -> dict[str, dict[str, str]]:
        return mood_pictures(self.sources.values())

    @cached_property
    def languages(self) -> Languages:
        return Languages(self.content, self.text, self.sources)

    def in_language(self, tag: str) -> "Catalog":
        """The translated catalog, or this one if nothing needs translating. No tag means the game's own language."""
        translation = self.languages.translation(tag or self.languages.original)
        return replace(self, content=translation.content, text=translation.text) if translation else self


@dataclass(frozen=True)
class LoadResult:
    """A folder as it stands. With problems, the catalog may lack the files that have them, and is not for playing."""

    catalog: Catalog | None  # there is none without a good game.json
    problems: list[Problem]

    def finished(self) -> Catalog:
        if self.problems or self.catalog is None:
            raise ContentError(*self.problems)
        return self.catalog

    def finished_without_loss(self, before: Catalog) -> Catalog:
        """For trying out an edit, which must not break even a file that the game can do without."""
        catalog, broken = self.finished(), {problem.file for problem in before.left_out}
        if fresh := [problem for problem in catalog.left_out if problem.file not in broken]:
            raise ContentError(*fresh)
        return catalog


@dataclass(frozen=True)
class _Built:
    """What a file became, and all that this depended on."""

    source: SourceFile
    load: Callable[[Any], Any]
    asked: set[tuple[str, str]]
    value: Any

    def is_current(self, source: SourceFile, load: Callable[[Any], Any], ids: Mapping[str, Collection[str]]) -> bool:
        same = source is self.source and load == self.load
        return same and all(kind not in ids or word in ids[kind] for kind, word in self.asked)


class Loader:
    """Builds a file again only when it has changed, or an id that it names has gone."""

    def __init__(self, folder: Path) -> None:
        self.cache = FileCache(folder)
        self.cache.update()
        self._inheritance = Inheritance()
        self._built: dict[str, _Built] = {}
        self._seen: dict[str, CachedFile] = {}
        self._problems: list[Problem] = []

    def draft(self) -> LoadResult:
        """Builds a catalog from the cached files, leaving out any broken ones that the game can do without."""
        overshadowed = dict(self.cache.overshadowed())
        files = {file: cached for file, cached in self.cache.files.items() if file not in overshadowed}
        whole = result = self._load(files)
        left_out: list[Problem] = []
        while result.problems and all(is_dispensable(problem.file) for problem in result.problems):
            left_out += result.problems
            broken = {problem.file for problem in result.problems}
            files = {file: cached for file, cached in files.items() if file not in broken}
            result = self._load(files)
        if result.problems:
            result, left_out = whole, []
        catalog = result.catalog and replace(result.catalog, overshadowed=overshadowed, left_out=left_out)
        return LoadResult(catalog, result.problems)

    def _load(self, written: Mapping[str, CachedFile]) -> LoadResult:
        """If no id was added or removed since the last load, only edited files are read."""
        files = self._inheritance.resolve(written)
        edited = [file for file, cached in files.items() if cached is not self._seen.get(file)]
        same_files = files.keys() == self._seen.keys()
        contained = same_files and not self._problems and all(_same_ids(self._seen[f], files[f]) for f in edited)
        self._seen, self._problems = files, []
        if not contained:
            self._start_over()
        for file in edited if contained else files:
            self._load_file(file, files[file])
        if not contained or any(kind_and_id(file)[0] not in _NEVER_SERVED for file in edited):
            self._assets = gather_assets([*self._defaults(), *self._sources.values()], self._loaded["map"])
        return LoadResult(
            self._catalog() if "game" in self._loaded[""] else None, capped(without_echoes(self._problems))
        )

    def _start_over(self) -> None:
        files = self._seen
        broken = {file: cached.text for file, cached in files.items() if cached.problems}
        self._ids = gather_ids(files, (cached.source for cached in files.values() if cached.source), broken)
        self._recorded = {kind_and_id(file) for file in files if ending_of(file) in RECORDINGS}
        self._built = {file: built for file, built in self._built.items() if file in files}
        self._loaded: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        self._sources: dict[str, SourceFile] = {}
        self._fingerprints: dict[str, bytes] = {}
        for file in files:
            kind, name = kind_and_id(file)
            if kind == "map" and name not in self._ids["scenery"]:
                self._problems.append(Problem(file, 1, 1, f"this map needs scenery/{name}.json"))

    def _load_file(self, file: str, cached: CachedFile) -> None:
        if cached.problems or (source := cached.source) is None:
            self._problems += cached.problems
            return
        kind, name = kind_and_id(file)
        try:
            if file.endswith(".json"):
                self._loaded[kind][name] = self._build(source, _load_for(kind, name, (kind, name) in self._recorded))
            self._sources[file], self._fingerprints[file] = source, fingerprint(source)
        except ValidationError as error:
            self._problems += (source.problem(*fault) for fault in _faults(error.messages))

    def _build(self, source: SourceFile, load: Callable[[Any], Any]) -> Any:
        built = self._built.get(source.file)
        if not built or not built.is_current(source, load, self._ids):
            asked: set[tuple[str, str]] = set()
            known_ids.set(self._ids)
            asked_ids.set(asked)
            built = self._built[source.file] = _Built(source, load, asked, load(source.meaning))
        return built.value

    def _defaults(self) -> list[SourceFile]:
        game = self._loaded[""].get("game")
        outline = palette_of(game.theme if game else Theme()).outline
        return [
            read_default(file, outline)
            for file in default_files()
            for kind, name in [kind_and_id(file)]
            if name not in self._ids[kind]
        ]

    def _catalog(self) -> Catalog:
        """Assembles the catalog from copies, since the next edit must not reach one that is being played."""
        loaded = self._loaded
        content = Content(
            hash=digest(b"".join(self._fingerprints.values())),
            game=loaded[""]["game"],
            characters=dict(loaded["character"]),
            enemies=dict(loaded["enemy"]),
            items=dict(loaded["item"]),
            maps=dict(loaded["map"]),
            scenes=dict(loaded["scene"]),
            kits=dict(loaded["kit"]),
            relics=dict(loaded["relic"]),
            perks=dict(loaded["perk"]),
            quests=dict(loaded["quest"]),
            rosettes=dict(loaded["rosette"]),
            shops=dict(loaded["shop"]),
            prop_conditions={name: prop_conditions(scenery) for name, scenery in loaded["scenery"].items()},
            aliases=in_force(loaded[""].get("aliases", {}), self._ids),
            duels=loaded[""].get("duels", DuelConfig()),
            # Folders from before games had titles had duels without asking, and keep them.
            has_duels="duels" in loaded[""] or "title" not in loaded[""]["game"].identity,
            riddle=loaded[""].get("riddle"),
            tavern=loaded[""].get("tavern"),
            tables=dict(loaded["table"]),
            wilds=loaded[""].get("wilds"),
        )
        text = (loaded[""].get("text") or ({} if self._problems else shipped_text())) | content.game.identity
        return Catalog(content, text, self._assets, dict(self._sources), self.cache.folder)


def load_catalog(folder: Path) -> Catalog:
    """Loads a folder, or raises `ContentError` with all its problems."""
    return Loader(folder).draft().finished()


def _same_ids(before: CachedFile, after: CachedFile) -> bool:
    if after.problems or before.source is None or after.source is None:
        return False
    return ids_within(before.source) == ids_within(after.source)


def _load_for(kind: str, name: str, is_recorded: bool) -> Callable[[Any], Any]:
    if kind == "table":
        return table_loader(name)
    if kind:
        return (RECORDING_SCHEMAS if is_recorded else SCHEMAS)[kind].load
    if name == "aliases":
        return load_aliases
    return TOP_SCHEMAS[name].load if name in TOP_SCHEMAS else _load_text


def _load_text(written: Any) -> dict[str, str]:
    return load_text(written, shipped_text())


def _faults(messages: Any, where: Where = ()) -> Iterator[tuple[Where, str]]:
    if isinstance(messages, dict):
        for key, inner in messages.items():
            yield from _faults(inner, (*where, key))
    elif isinstance(messages, list):
        for inner in messages:
            yield from _faults(inner, where)
    else:
        yield where, PLAIN_MESSAGES.get(messages, messages)
