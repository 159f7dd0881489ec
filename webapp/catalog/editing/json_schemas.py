"""JSON Schemas for editors, made from the marshmallow schemas. Rules that span keys or files are left to the loader."""

from collections.abc import Collection, Mapping
from typing import Any

from apispec import APISpec
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from marshmallow import Schema, fields
from msgspec import Struct, json, structs, to_builtins

from webapp.catalog.loading.aliases import RENAMABLE
from webapp.catalog.loading.inheritance import EXTENDS, EXTENSIBLE, TABLES
from webapp.catalog.loading.loader import SCHEMAS, TOP_SCHEMAS
from webapp.catalog.loading.markup import TIMED, Marked, Spoken
from webapp.catalog.loading.source_files import read_json, without
from webapp.catalog.schemas.enemies import CharacterSchema, EnemySchema, VoiceSchema
from webapp.catalog.schemas.fields import (
    Dictionary,
    Flag,
    IdReference,
    Keyword,
    NamesOrTable,
    Number,
    OneOrMany,
    Shorthand,
    WholeNumber,
)
from webapp.catalog.schemas.script import ConditionSchema
from webapp.catalog.schemas.sound import WAVES, RecordedTuneSchema, Wave
from webapp.catalog.schemas.steps import KINDS, StepField
from webapp.folders import SHIPPED_CONTENT
from webapp.game.combat.enemies import Enemy, Stance
from webapp.game.saves.aliases import STEP
from webapp.game.story.speech import PLAIN_VOICE
from webapp.game.tavern.registry import table_games
from webapp.game.views.types import Look

Json = dict[str, Any]

DRAFT = "http://json-schema.org/draft-07/schema#"  # the latest that VS Code supports in full
NOTE = {"type": "string", "description": "A remark for designers. The game ignores it."}
POINTER = {"type": "string", "description": "Where an editor finds this file's schema. The game ignores it."}
LINE = {
    "type": "string",
    "pattern": rf"^{TIMED}|^\s*(([^\s:{{]+(\s+[^\s:{{]+)?\s*)?:|(?![^{{]*:))\s*\S",
    "patternErrorMessage": 'Expected a line such as "speaker: words", "speaker mood: words" or "Narration."',
}
# Schemas that build something other than their `builds`, with the types that hold their defaults.
BUILT_FROM: dict[type[Schema], tuple[type[Struct], ...]] = {
    CharacterSchema: (Look,),
    EnemySchema: (Enemy, Look, Stance),
}


def json_schemas(ids: Mapping[str, Collection[str]] | None = None) -> dict[str, Json]:
    """A schema for each kind of file. Each reference has its kind in `x-ref`, and that kind's `ids` as `examples`."""
    converter = _Converter(ids or {})
    roots = {kind: converter.record(schema) for kind, schema in (SCHEMAS | TOP_SCHEMAS).items()}
    roots |= {kind: _extensible(roots[kind]) for kind in EXTENSIBLE}
    roots |= {"text": _text(), "aliases": _aliases()}
    for root in roots.values():
        root["properties"]["$schema"] = POINTER
    roots["tune"] = _written_or_recorded(roots["tune"], converter.record(RecordedTuneSchema()))
    for root in roots.values():
        root["definitions"] = {"condition": converter.record(ConditionSchema())}
    _describe_table_rules(roots["table"])
    roots["scene"]["definitions"]["step"] = {"anyOf": [LINE, *map(converter.step, dict.fromkeys(KINDS.values()))]}
    return {kind: {"$schema": DRAFT, "title": kind, **root} for kind, root in sorted(roots.items())}


def _describe_table_rules(table: Json) -> None:
    """Offers the keys of every game's `rules`. The loader refuses a stray key, and knows which game a file is for."""
    configs = [game.config for game in table_games().values()]
    options, definitions = json.schema_components(configs, ref_template="#/definitions/{name}")
    table["properties"]["rules"]["anyOf"] = list(options)
    table["definitions"] |= without(definitions, lambda key, value: value is False and key != "default")


def _written_or_recorded(written: Json, recorded: Json) -> Json:
    """Joins the two tune schemas. With `anyOf`, an editor would offer an empty file only a recording's keys."""
    whole = {"required": written["required"], "propertyNames": {"enum": list(written["properties"])}}
    return recorded | {
        "properties": written["properties"] | recorded["properties"],
        "dependencies": dict.fromkeys(written["required"], whole),
    }


def _extensible(record: Json) -> Json:
    """Lets a file with a parent leave out the required keys, and drop an inherited key or entry with null."""
    required = record.pop("required")
    for key, schema in record["properties"].items():
        entries = [*schema.get("properties", {}).values(), schema.get("additionalProperties")] if key in TABLES else []
        for each in filter(None, (schema, *entries)):
            _allow_null(each)
    return record | {"if": {"required": [EXTENDS]}, "else": {"required": required}}


def _allow_null(schema: Json) -> None:
    if schema is NOTE:
        return
    if isinstance(schema.get("type"), str):
        schema["type"] = [schema["type"], "null"]
    if "anyOf" in schema:
        schema["anyOf"].append({"type": "null"})
    if None not in schema.get("enum", [None]):
        schema["enum"].append(None)


def _text() -> Json:
    phrases = {
        key: {"type": "string", "description": f'The interface\'s words, by default "{phrase}".', "default": phrase}
        for key, phrase in read_json(SHIPPED_CONTENT, "text.json").data.items()
    }
    return {"type": "object", "properties": phrases | {"note": NOTE}, "additionalProperties": False}


def _aliases() -> Json:
    table = {"type": "object", "additionalProperties": {"type": "string", "minLength": 1}}
    kinds = {kind: table | {"description": f"Each old {kind} id, with its new one."} for kind in RENAMABLE}
    kinds[STEP] = table | {"description": "The fingerprints of scenes' steps that sss rename changed, old and new."}
    return {"type": "object", "properties": kinds | {"note": NOTE}, "additionalProperties": False}


def _defaults(schema: Schema) -> Json:
    if isinstance(schema, VoiceSchema):
        return structs.asdict(PLAIN_VOICE)
    built: tuple[Any, ...] = BUILT_FROM.get(type(schema), (getattr(type(schema), "builds", dict),))
    return {
        field.name: to_builtins(field.default)
        for struct in built
        if issubclass(struct, Struct)
        for field in structs.fields(struct)
        if isinstance(field.default, str | int | float) and field.default != ""
    }


class _Converter(OpenAPIConverter):
    """Teaches apispec the fields of our own. Everything is written in place but conditions and steps, which nest."""

    def __init__(self, ids: Mapping[str, Collection[str]]) -> None:
        super().__init__("3.1.0", lambda _: None, APISpec("content", "1", "3.1.0"))
        self.ids = ids
        self.attribute_functions.insert(self.attribute_functions.index(self.field2nullable), self.own_keywords)

    def record(self, schema: Schema) -> Json:
        record: Json = self.fields2jsonschema(schema.fields)  # type: ignore[no-untyped-call]
        defaults = _defaults(schema)
        for name, field in schema.fields.items():
            if name in defaults and not field.required:
                record["properties"][field.data_key or name].setdefault("default", defaults[name])
        record["properties"]["note"] = NOTE
        return record | {"additionalProperties": False}

    def resolve_nested_schema(self, schema: Schema) -> Json:
        return {"$ref": "#/definitions/condition"} if isinstance(schema, ConditionSchema) else self.record(schema)

    def field2property(self, field: fields.Field[Any]) -> Json:
        """Adds the short ways of writing a field beside the long one."""
        full = super().field2property(field)
        if isinstance(field, OneOrMany):
            short = full["items"]
        elif isinstance(field, Shorthand):
            main = next(inner for name, inner in field.schema.fields.items() if field.key == (inner.data_key or name))
            short = self.field2property(main)
        else:
            return full
        labels = {key: full.pop(key) for key in ("description", "default") if key in full}
        table = [self.field2property(field.table)] if isinstance(field, NamesOrTable) else []
        return labels | {"anyOf": [short, *table, full]}

    def own_keywords(self, field: fields.Field[Any], ret: Json) -> Json:
        match field:
            case Number():
                kind = "integer" if isinstance(field, WholeNumber) else "number"
                return {"type": kind, "minimum": field.least, "maximum": field.most}
            case Flag():
                return {"type": "boolean"}
            case Keyword():
                return {"enum": [*field.words, *[None] * field.allow_none]}
            case IdReference():
                known = sorted(self.ids.get(field.kind, ()))
                return {"x-ref": field.kind} | ({"examples": known} if known else {})
            case Dictionary():
                return self.table(field, ret)
            case fields.Tuple():
                items = [self.field2property(inner) for inner in field.tuple_fields]
                return {"type": "array", "items": items, "minItems": len(items), "maxItems": len(items)}
            case Wave():
                return {"anyOf": [{"enum": list(WAVES)}, self.field2property(fields.List(Number(0, 1)))]}
            case Marked():
                return {"type": "string"}
            case Spoken():
                return LINE
            case StepField():
                return {"$ref": "#/definitions/step"}
        if "pattern" in ret:
            return {"pattern": "^" + ret["pattern"].replace(r"\Z", "$")}  # Python's anchors, in JavaScript
        return {}

    def table(self, field: Dictionary, ret: Json) -> Json:
        assert field.key_field
        entry, keys = ret["additionalProperties"], self.field2property(field.key_field)
        if "enum" in keys:
            return {"properties": {"note": NOTE}, "propertyNames": {"enum": [*keys["enum"], "note"]}}
        size = {"minProperties": ret.pop("minLength")} if "minLength" in ret else {}
        return {"properties": {"note": {"anyOf": [NOTE, entry]}}, "propertyNames": keys, **size}

    def step(self, schema: Schema) -> Json:
        return self.record(schema) | {"anyOf": [{"required": [key]} for key in KINDS if KINDS[key] is schema]}
