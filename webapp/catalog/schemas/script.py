"""Conditions and actions, wherever they appear."""

from typing import Any

from marshmallow import fields

from webapp.catalog.fields import OneOrMany, Record, Ref, Shorthand, Table, Whole, Word, words
from webapp.game.attacks import Element
from webapp.game.script import Actions, Condition
from webapp.game.words import Season


def condition(**kwargs: Any) -> Shorthand:
    """A bare string, or a list of them, names flags."""
    return Shorthand(lambda: ConditionSchema(), "flag", **kwargs)


class ConditionSchema(Record):
    builds = Condition
    flags = OneOrMany(Ref("flag"), data_key="flag")
    has = OneOrMany(Ref("item"))
    wearing = OneOrMany(Ref("item"))
    done = OneOrMany(Ref("node"))
    defeated = OneOrMany(Ref("enemy"))
    explored = OneOrMany(Ref("map"))
    cleared = OneOrMany(Ref("map"))
    seasons = OneOrMany(Word("season", Season), data_key="season")
    counters = Table(Ref("counter"), Whole(), data_key="counted")
    element = Word("element", Element)
    beaten = Whole()
    coins = Whole()
    level = Whole()
    all_of = OneOrMany(condition(), data_key="all")
    any_of = OneOrMany(condition(), data_key="any")
    none_of = OneOrMany(condition(), data_key="not")


class ActionsSchema(Record):
    builds = Actions
    set = OneOrMany(words())
    clear = OneOrMany(Ref("flag"))
    count = OneOrMany(words())
    give = OneOrMany(Ref("item"))
    take = OneOrMany(Ref("item"))
    coins = Whole(-1_000_000)
    xp = Whole()


def actions() -> fields.Nested:
    return fields.Nested(ActionsSchema)
