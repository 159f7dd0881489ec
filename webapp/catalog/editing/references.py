"""Finds every place where a file uses or defines an id, by walking its data beside its schema."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from marshmallow import Schema, fields
from msgspec import Struct

from webapp.catalog.loading.file_listing import kind_and_id
from webapp.catalog.loading.id_index import OWN_NODE
from webapp.catalog.loading.markup import LINE, Spoken
from webapp.catalog.loading.source_files import SourceFile, Where, entries, walk
from webapp.catalog.schemas.fields import IdReference, NamesOrTable, Shorthand, is_note
from webapp.catalog.schemas.game import GameSchema
from webapp.catalog.schemas.maps import MapSchema, NodeSchema
from webapp.catalog.schemas.scenery import BendSchema, PropSchema, ScenerySchema, TintedProp
from webapp.catalog.schemas.script import ActionsSchema
from webapp.catalog.schemas.steps import KINDS, LabelSchema, StepField
from webapp.game.content import Content
from webapp.game.story.speech import ID_KINDS, NUMBERED_ID
from webapp.game.world.maps import place

# Plain words in a schema that are ids all the same: their kind, and whether they bring the id into being.
_WORDS: dict[str, tuple[type[Schema], str, bool]] = {
    "set": (ActionsSchema, "flag", True),
    "draw": (ActionsSchema, "flag", True),
    "count": (ActionsSchema, "counter", True),
    "set_count": (ActionsSchema, "counter", True),
    "elements": (GameSchema, "element", True),
    "statuses": (GameSchema, "status", True),
    "label": (LabelSchema, "label", True),
    "nodes": (MapSchema, OWN_NODE, True),
    "after": (PropSchema, OWN_NODE, False),
    "from": (BendSchema, OWN_NODE, False),
    "to": (BendSchema, OWN_NODE, False),
    "ribbons": (ScenerySchema, OWN_NODE, False),
}


class Mention(Struct, frozen=True):
    """A use or definition of an id. The string at `where` may be a whole line, `oak:autumn`, or a bare node."""

    kind: str  # one of `KIND_BY_FOLDER`'s, or flag, counter, node, label, face, prop, or actor (the hero)
    id: str  # a node's is always `map/node`
    file: str
    where: Where  # empty for the id that the file's name defines
    defines: bool = False
    is_key: bool = False  # the id is the last part of `where`, rather than the value there


def mentions_in(source: SourceFile, schemas: Mapping[str, Schema], content: Content) -> Iterator[Mention]:
    """Yields every id that a file uses or defines. The file must have loaded."""
    kind, name = kind_and_id(source.file)
    if kind:
        yield Mention(kind, name, source.file, (), defines=True)
    if source.file.endswith(".json") and (schema := schemas.get(kind or name)):
        yield from _MentionFinder(source.file, name, content).record(schema, source.data, ())
        yield from _in_values(source)


def _in_values(source: SourceFile) -> Iterator[Mention]:
    """The ids in `{count:oil}` and `{item:flask}`, which any text may hold."""
    for where, words in walk(source.data) if NUMBERED_ID.search(source.text) else ():
        if isinstance(words, str) and where[-1] != "note":
            for prefix, name in dict.fromkeys(NUMBERED_ID.findall(words)):
                yield Mention(ID_KINDS[prefix], name, source.file, where)


@dataclass
class _MentionFinder:
    file: str
    name: str
    content: Content

    def mention(self, kind: str, word: str, where: Where, defines: bool = False, is_key: bool = False) -> Mention:
        if kind == OWN_NODE:
            kind, word = "node", place(self.name, word)
        elif kind == "actor" and self.content.actor(word):
            kind = "character" if word in self.content.characters else "enemy"
        return Mention(kind.removesuffix(" with a price"), word, self.file, where, defines, is_key)

    def record(self, schema: Schema, data: dict[str, Any], where: Where) -> Iterator[Mention]:
        for name, field in schema.load_fields.items():
            if (key := field.data_key or name) not in data:
                continue
            yield from self.field(field, data[key], (*where, key))
            if key in _WORDS and isinstance(schema, _WORDS[key][0]):
                _, kind, defines = _WORDS[key]
                for at, word in _words(data[key], (*where, key)):
                    yield self.mention(kind, word, at, defines, is_key=isinstance(data[key], dict))
        if isinstance(schema, NodeSchema) and "arrive" in data:
            yield self.mention("node", place(data["to"], data["arrive"]), (*where, "arrive"))

    def field(self, field: Any, value: Any, where: Where) -> Iterator[Mention]:
        if value is None:
            return
        match field:
            case IdReference():
                yield self.mention(field.kind, value, where)
            case TintedProp():
                yield self.mention("prop", value.partition(":")[0], where)
            case StepField() if isinstance(value, dict):
                yield from self.record(next(KINDS[key] for key in KINDS if key in value), value, where)
            case Spoken() | StepField() if parts := LINE.fullmatch(value):
                if parts[1]:
                    yield self.mention("actor", parts[1], where)
                if parts[2]:
                    yield self.mention("face", parts[2], where)
            case Shorthand() if not isinstance(value, dict):
                main = next(f for name, f in field.schema.load_fields.items() if (f.data_key or name) == field.key)
                yield from self.field(main, value, where)
            case NamesOrTable() if isinstance(value, dict):
                yield from self.field(field.table, value, where)
            case fields.Nested():
                yield from self.record(field.schema, value, where)
            case fields.List():
                for at, entry in entries(value, where):
                    yield from self.field(field.inner, entry, at)
            case fields.Dict():
                for at, key in _words(value, where):
                    if isinstance(field.key_field, IdReference):
                        yield self.mention(field.key_field.kind, key, at, is_key=True)
                    yield from self.field(field.value_field, value[key], at)


def _words(value: Any, where: Where) -> list[tuple[Where, str]]:
    """A lone word, the words of a list, or the keys of a table."""
    if isinstance(value, dict):
        return [((*where, key), key) for key in value if not is_note(key, value[key])]
    return entries(value, where)
