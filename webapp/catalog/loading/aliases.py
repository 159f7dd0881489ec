"""aliases.json: what renamed things used to be called, so that saves and links can follow them."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from marshmallow import fields

from webapp.catalog.loading.source_files import SourceFile
from webapp.catalog.problems import Problem
from webapp.catalog.schemas.fields import Dictionary, Keyword, words
from webapp.game.content import Aliases
from webapp.game.saves.aliases import STEP

ALIASES = "aliases.json"
RENAMABLE = (
    *("character", "counter", "enemy", "flag", "gear", "item", "kit", "relic", "map", "node"),
    *("perk", "prop", "puppet", "quest", "scene", "sheet", "shop", "sound", "stage", "tune", "backdrop"),
    *("rosette", "picture", "element", "status"),
)


def load_aliases(written: Any) -> Aliases:
    # The inner tables take no note, since something may well have been called "note".
    tables = Dictionary(Keyword("kind", (*RENAMABLE, STEP)), fields.Dict(words(), words()))
    aliases: Aliases = tables.deserialize(written)
    return aliases


def in_force(aliases: Aliases, ids: Mapping[str, Collection[str]]) -> Aliases:
    """Maps each old id to its latest one, leaving out old ids that are in use again."""

    def latest(kind: str, name: str) -> str:
        passed = set()
        while name in aliases[kind] and name not in passed and name not in ids.get(kind, ()):
            passed.add(name)
            name = aliases[kind][name]
        return name

    return {kind: {old: new for old in aliases[kind] if (new := latest(kind, old)) != old} for kind in aliases}


def reused_ids(sources: Mapping[str, SourceFile], aliases: Aliases) -> Iterator[Problem]:
    """Yields a warning for each old id that is in use again. `aliases` come from `in_force`."""
    if source := sources.get(ALIASES):
        for kind, table in load_aliases(source.meaning).items():
            for old in table.keys() - aliases[kind].keys():
                advice = f"this {kind} id is in use again, so older saves no longer find {table[old]!r}"
                yield source.problem((kind, old), advice)
