"""Conditions and actions, wherever they appear."""

from collections import Counter
from functools import partial
from typing import Any, NamedTuple

from marshmallow import ValidationError, fields, validate, validates
from msgspec import UNSET

from webapp.catalog.schemas.descriptions import doc
from webapp.catalog.schemas.fields import (
    Dictionary,
    Flag,
    IdReference,
    Keyword,
    NamesOrTable,
    Number,
    OneOrMany,
    Record,
    Shorthand,
    WholeNumber,
    by_attack,
    check_id,
    words,
)
from webapp.game.items.definitions import MOST_PIECES
from webapp.game.story.script import LONGEST_TUNE, Actions, Condition
from webapp.game.vocabulary import Habit, Season

_NOT_A_CONDITION = {"boolean": "expected the name of a flag, or a condition in curly brackets; {{}} always holds"}


def condition(*, random: bool = False, **kwargs: Any) -> Shorthand:
    """A bare string, or a list of them, names flags. Only one that is tested at a single moment can be `random`."""
    check = None if random else _refuse_chance
    return Shorthand(lambda: ConditionSchema(), "flag", validate=check, error_messages=_NOT_A_CONDITION, **kwargs)


def _refuse_chance(tested: Condition) -> None:
    if tested.is_random:
        raise ValidationError(
            '"chance" works only in the "if" of a scene\'s step, since this condition is tested again and again; '
            'roll it in a step such as {"set": "lucky", "if": {"chance": 0.25}}, and test that flag here'
        )


def _is_fraction(chance: float) -> None:
    if not 0 < chance < 1:
        raise ValidationError("expected a fraction between 0 and 1, such as 0.25 for one time in four")


class Range(NamedTuple):
    least: int
    under: int | None


class ComparisonSchema(Record):
    at_least = doc(WholeNumber(), "It is this or more.")
    over = doc(WholeNumber(), "It is more than this.")
    at_most = doc(WholeNumber(), "It is this or less.")
    under = doc(WholeNumber(1), "It is less than this.")
    exactly = doc(WholeNumber(data_key="is"), "It is exactly this.")

    def build(self, data: dict[str, Any]) -> Range:
        if not data:
            raise ValidationError('expected a number, or a comparison such as {"under": 3}')
        least = max(data.get("at_least", 0), data.get("exactly", 0), data.get("over", -1) + 1)
        limits = (data[key] + (key != "under") for key in ("under", "at_most", "exactly") if key in data)
        if (under := min(limits, default=None)) is not None and under <= least:
            raise ValidationError("no whole number meets all of these")
        return Range(least, under)


def _comparison(**kwargs: Any) -> Shorthand:
    return Shorthand(ComparisonSchema, "at_least", **kwargs)


def _suits_a_stack(wanted: Range) -> None:
    if wanted == (0, None):
        raise ValidationError('a bare number means at least, so this always holds; for none, write {"is": 0}')
    if wanted.least > MOST_PIECES:
        raise ValidationError(f"the bag holds at most {MOST_PIECES} of an item")


def _holding(least: dict[str, int]) -> dict[str, Any]:
    """The fields of a condition that asks for at least so many of each item."""
    several = {item: count for item, count in least.items() if count > 1}
    return {"has": tuple(item for item in least if least[item]), "pieces": several or UNSET}


class ConditionSchema(Record):
    builds = Condition
    flags = doc(OneOrMany(IdReference("flag"), data_key="flag"), "These flags are set.")
    has = doc(
        NamesOrTable(IdReference("item"), _comparison(validate=_suits_a_stack)),
        'The hero has these items, or so many of each: {"flask": 3} or {"flask": {"under": 3}}.',
    )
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
        Dictionary(IdReference("counter"), _comparison(), data_key="counted"),
        'Each counter has reached its number, or meets a comparison such as {"under": 3}.',
    )
    element = doc(IdReference("element"), "The worn Sorcery has this element.")
    beaten = doc(_comparison(), "At least this many enemies have been beaten in all, or a comparison.")
    coins = doc(_comparison(), 'The hero has at least this many coins, or a comparison such as {"under": 5}.')
    level = doc(_comparison(), "The hero has reached this level, or a comparison.")
    chance = doc(
        Number(0, 100, validate=_is_fraction), "A fraction, rolled each time that the step is reached. For steps only."
    )
    all_of = doc(OneOrMany(condition(random=True), data_key="all"), "All of these conditions hold.")
    any_of = doc(OneOrMany(condition(random=True), data_key="any"), "At least one of these conditions holds.")
    none_of = doc(OneOrMany(condition(random=True), data_key="not"), "None of these conditions holds.")

    def build(self, data: dict[str, Any]) -> Condition:
        """Turns each comparison into tests for at least: a number is under 3 when it is not at least 3."""
        counters: dict[str, Range] = data.pop("counters", {})
        data["counters"] = {name: least for name, (least, under) in counters.items() if least or not under}
        too_many = [Condition(counters={name: under}) for name, (_, under) in counters.items() if under]
        if isinstance(items := data.get("has"), dict):
            data |= _holding({item: least for item, (least, _) in items.items()})
            too_many += (Condition(**_holding({item: under})) for item, (_, under) in items.items() if under)
        for key in (key for key in ("beaten", "coins", "level") if key in data):
            data[key], under = data[key]
            limit: dict[str, Any] = {key: under}
            too_many += [Condition(**limit)] if under else []
        data["none_of"] = (*data.get("none_of", ()), *too_many)
        return Condition(**data)


def _pieces() -> NamesOrTable:
    return NamesOrTable(IdReference("item"), WholeNumber(1, MOST_PIECES))


class ActionsSchema(Record):
    builds = Actions
    set = doc(OneOrMany(words()), "Sets these flags. Setting a flag is what creates it.")
    clear = doc(OneOrMany(IdReference("flag")), "Clears these flags.")
    draw = doc(OneOrMany(words()), "Sets one of these flags at random, unless one of them is set already.")
    set_count = doc(Dictionary(words(), WholeNumber()), "Sets each counter to its number.")
    count = doc(
        NamesOrTable(words(), WholeNumber(-1_000_000)),
        'Adds one to these counters, or any amount to each: {"oil": -2}. They stop at zero.',
    )
    uncount = doc(OneOrMany(IdReference("counter")), "Takes one from these counters, never below zero.")
    give = doc(_pieces(), 'Gives the hero these items, or so many of each: {"flask": 3}.')
    take = doc(_pieces(), 'Takes these items away, or so many of each: {"flask": 3}.')
    coins = doc(WholeNumber(-1_000_000), "Gives coins, or if negative charges them.")
    xp = doc(WholeNumber(), "Gives experience.")
    hearts = doc(WholeNumber(-99, 99), "In the Wilds: heals, or if negative hurts, but never takes the last heart.")
    max_hearts = doc(WholeNumber(-99, 99), "In the Wilds: added to the hero's hearts for the rest of the run.")
    power = doc(by_attack(partial(WholeNumber, -99, 99), default=0), "In the Wilds: added to each attack.")
    relic = doc(IdReference("relic"), "In the Wilds: offers this relic.")
    relics = doc(WholeNumber(1, 3), "In the Wilds: offers a choice from this many relics.")
    lose_relic = doc(Flag(), "In the Wilds: takes away the newest relic.")

    @validates("count")
    def check_lowered(self, count: Any, **_: Any) -> None:
        """Lowering a counter does not create it, so that a misspelt one is an error."""
        for name, change in Counter(count).items():
            if change < 0:
                check_id("counter", name)

    def build(self, data: dict[str, Any]) -> Any:
        amounts = {key: Counter(data.pop(key, ())) for key in ("count", "give", "take")}
        amounts["count"].subtract(data.pop("uncount", ()))
        data |= {key: dict(table) for key, table in amounts.items()}
        return Actions(**data)


def actions() -> fields.Nested:
    return fields.Nested(ActionsSchema)
