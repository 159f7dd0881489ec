"""Conditions and actions, wherever they appear."""

from typing import Any

from marshmallow import fields, validate

from webapp.catalog.fields import OneOrMany, Record, Ref, Shorthand, Table, Whole, Word, words
from webapp.catalog.schemas.describing import doc
from webapp.game.attacks import Element
from webapp.game.script import LONGEST_TUNE, Actions, Condition
from webapp.game.words import Habit, Season


def condition(**kwargs: Any) -> Shorthand:
    """A bare string, or a list of them, names flags."""
    return Shorthand(lambda: ConditionSchema(), "flag", **kwargs)


class ConditionSchema(Record):
    builds = Condition
    flags = doc(OneOrMany(Ref("flag"), data_key="flag"), "These flags are set.")
    has = doc(OneOrMany(Ref("item")), "The hero has these items.")
    wearing = doc(OneOrMany(Ref("item")), "These items are worn.")
    done = doc(OneOrMany(Ref("node")), "These nodes, written map/node, are done.")
    defeated = doc(OneOrMany(Ref("enemy")), "These enemies have been beaten.")
    explored = doc(OneOrMany(Ref("map")), "Every node of these maps has been visited, secrets aside.")
    cleared = doc(OneOrMany(Ref("map")), "Every encounter of these maps is done, secrets aside.")
    walked = doc(
        OneOrMany(Ref("node"), validate=validate.Length(1, LONGEST_TUNE, error="expected 1 to {max} notes")),
        "The last landings on nodes with a sound were on these, written map/node, in this order.",
    )
    habits = doc(OneOrMany(Word("habit", Habit), data_key="habit"), "The player's plainest habit is one of these.")
    seasons = doc(OneOrMany(Word("season", Season), data_key="season"), "It is one of these seasons.")
    counters = doc(Table(Ref("counter"), Whole(), data_key="counted"), "Each counter has reached its number.")
    element = doc(Word("element", Element), "The worn Sorcery has this element.")
    beaten = doc(Whole(), "At least this many enemies have been beaten in all.")
    coins = doc(Whole(), "The hero has at least this many coins.")
    level = doc(Whole(), "The hero has reached this level.")
    all_of = doc(OneOrMany(condition(), data_key="all"), "All of these conditions hold.")
    any_of = doc(OneOrMany(condition(), data_key="any"), "At least one of these conditions holds.")
    none_of = doc(OneOrMany(condition(), data_key="not"), "None of these conditions holds.")


class ActionsSchema(Record):
    builds = Actions
    set = doc(OneOrMany(words()), "Sets these flags. Setting a flag is what creates it.")
    clear = doc(OneOrMany(Ref("flag")), "Clears these flags.")
    draw = doc(OneOrMany(words()), "Sets one of these flags at random, unless one of them is set already.")
    count = doc(OneOrMany(words()), "Adds one to these counters.")
    uncount = doc(OneOrMany(Ref("counter")), "Takes one from these counters, never below zero.")
    give = doc(OneOrMany(Ref("item")), "Gives the hero these items.")
    take = doc(OneOrMany(Ref("item")), "Takes these items away.")
    coins = doc(Whole(-1_000_000), "Gives coins, or if negative charges them.")
    xp = doc(Whole(), "Gives experience.")


def actions() -> fields.Nested:
    return fields.Nested(ActionsSchema)
