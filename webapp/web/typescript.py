"""Prints the client's message types. `make types` keeps them in static/src/core/messages.ts."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from webapp.game.combat.attacks import Attack, Result
from webapp.game.combat.recording import RecordedStep
from webapp.game.combat.rounds.rulebook import ElementDefinition
from webapp.game.commands import BaseCommand, Command
from webapp.game.events import Event
from webapp.game.rosettes.cabinet import CabinetView
from webapp.game.views.types import OverlayView
from webapp.game.vocabulary import Gait, Gesture, Grip, Slot, Wing
from webapp.play.duels.messages import DuelCommand, DuelStatus
from webapp.play.messages import Answer, Request
from webapp.play.riddles.messages import RiddleStatus, RiddleView
from webapp.play.saves.account_messages import AccountSummary, SaveComparison
from webapp.play.saves.title_screen import TitleView

ALIASES: dict[str, Any] = {
    "Answer": Answer,
    "Attack": Attack,
    "Command": Command,
    "DuelCommand": DuelCommand,
    "Gait": Gait,
    "GameEvent": Event,
    "Gesture": Gesture,
    "Grip": Grip,
    "OverlayView": OverlayView,
    "Result": Result,
    "Slot": Slot,
    "Wing": Wing,
}
SCALARS = {"integer": "number", "number": "number", "string": "string", "boolean": "boolean", "null": "null"}


def type_of(schema: dict[str, Any]) -> str:
    match schema:
        case {"$ref": name}:
            return str(name).strip("_")
        case {"anyOf": options}:
            return " | ".join(map(type_of, options))
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"prefixItems": items}:
            return f"[{', '.join(map(type_of, items))}]"
        case {"items": item}:
            return f"Array<{type_of(item)}>"
        case {"type": "array"}:
            return "Array<unknown>"
        case {"propertyNames": {"enum": _} as key, "additionalProperties": value}:
            return f"Partial<Record<{type_of(key)}, {type_of(value)}>>"
        case {"type": "object"}:
            return f"Record<string, {type_of(schema.get('additionalProperties', {}))}>"
        case {"type": scalar}:
            return SCALARS[scalar]
    return "unknown"


def interface(name: str, schema: dict[str, Any]) -> str:
    fields = "".join(
        f"  {field}{'' if field in schema['required'] else '?'}: {type_of(kind)};\n"
        for field, kind in schema["properties"].items()
        if field not in BaseCommand.__struct_fields__  # the server's to fill in
    )
    return f"export interface {name.strip('_')} {{\n{fields}}}\n"


def module(aliases: Mapping[str, Any], roots: Iterable[Any]) -> str:
    """A TypeScript file with these named types, and an interface for each struct that they or the roots reach."""
    schemas, structs = msgspec.json.schema_components([*aliases.values(), *roots], ref_template="{name}")
    return "".join(
        [
            "// Generated from the Python types by `make types`. Do not edit.\n",
            *(f"export type {name} = {type_of(schema)};\n" for name, schema in zip(aliases, schemas, strict=False)),
            *(interface(name, schema) for name, schema in sorted(structs.items())),
        ]
    )


def declarations() -> str:
    roots = [
        Request,
        AccountSummary,
        SaveComparison,
        DuelStatus,
        RecordedStep,
        RiddleStatus,
        RiddleView,
        CabinetView,
        TitleView,
        ElementDefinition,
    ]
    return module(ALIASES, roots)


if __name__ == "__main__":
    print(declarations(), end="")
