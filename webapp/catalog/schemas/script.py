"""Conditions and actions, wherever they appear."""

from functools import partial
from typing import Any

from marshmallow import fields, validate

from webapp.catalog.schemas.descriptions import doc
from webapp.catalog.schemas.fields import (
    Dictionary,
    Flag,
    IdReference,
    Keyword,
    OneOrMany,
    Record,
    Shorthand,
    WholeNumber,
    by_attack,
    words,
)
from webapp.game.combat.attacks import Element
from webapp.game.story.script import LONGEST_TUNE, Actions, Condition
from webapp.game.vocabulary import Habit, Season


def condition(**kwargs: Any) -> Shorthand:
    """A bare string, or a list of them, names flags."""
    return Shorthand(lambda: ConditionSchema(), "flag", **kwargs)


class ConditionSchema(Record):
    builds = Condition
    flags = doc(OneOrMany(IdReference("flag"), data_key="flag"), "These flags are set.")
    has = doc(OneOrMany(IdReference("item")), "The hero has these items.")
    wearing = doc(OneOrMany(IdReference("item")), "These items are worn.")
    done = doc(OneOrMany(IdReference("node")), "These nodes, written map/node, are done.")
    defeated = doc(OneOrMany(IdReference("enemy")), "These enemies have been beaten.")
    explored = doc(
        OneOrMany(IdReference("map")),
        "Every node of these maps has been visited, secrets aside.",
    )
    cleared = doc(OneOrMany(IdReference("map")), "Every encounter of these maps is done, secrets aside.")
    walked = doc(
        OneOrMany(IdReference("node"), validate=validate.Length(1, LONGEST_TUNE, error="expected 1 to {max} notes")),
        "The last landings on nodes with a sound were on these, written map/node, in this order.",
    )
    habits = doc(OneOrMany(Keyword("habit", Habit), data_key="habit"), "The player's plainest habit is one of these.")
    seasons = doc(OneOrMany(Keyword("season", Season), data_key="season"), "It is one of these seasons.")
    counters = doc(
        Dictionary(IdReference("counter"), WholeNumber(), data_key="counted"), "Each counter has reached its number."
    )
    element = doc(Keyword("element", Element), "The worn Sorcery has this element.")
    beaten = doc(WholeNumber(), "At least this many enemies have been beaten in all.")
    coins = doc(WholeNumber(), "The hero has at least this many coins.")
    level = doc(WholeNumber(), "The hero has reached this level.")
    all_of = doc(OneOrMany(condition(), data_key="all"), "All of these conditions hold.")
    any_of = doc(OneOrMany(condition(), data_key="any"), "At least one of these conditions holds.")
    none_of = doc(OneOrMany(condition(), data_key="not"), "None of these conditions holds.")


class ActionsSchema(Record):
    builds = Actions
    set = doc(OneOrMany(words()), "Sets these flags. Setting a flag is what creates it.")
    clear = doc(OneOrMany(IdReference("flag")), "Clears these flags.")
    draw = doc(OneOrMany(words()), "Sets one of these flags at random, unless one of them is set already.")
    count = doc(OneOrMany(words()), "Adds one to these counters.")
    uncount = doc(OneOrMany(IdReference("counter")), "Takes one from these counters, never below zero.")
    give = doc(OneOrMany(IdReference("item")), "Gives the hero these items.")
    take = doc(OneOrMany(IdReference("item")), "Takes these items away.")
    coins = doc(WholeNumber(-1_000_000), "Gives coins, or if negative charges them.")
    xp = doc(WholeNumber(), "Gives experience.")
    hearts = doc(WholeNumber(-99, 99), "In the Wilds: heals, or if negative hurts, but never takes the last heart.")
    max_hearts = doc(WholeNumber(-99, 99), "In the Wilds: added to the hero's hearts for the rest of the run.")
    power = doc(by_attack(partial(WholeNumber, -99, 99), default=0), "In the Wilds: added to each attack.")
    relic = doc(IdReference("relic"), "In the Wilds: offers this relic.")
    relics = doc(WholeNumber(1, 3), "In the Wilds: offers a choice from this many relics.")
    lose_relic = doc(Flag(), "In the Wilds: takes away the newest relic.")


def actions() -> fields.Nested:
    return fields.Nested(ActionsSchema)
