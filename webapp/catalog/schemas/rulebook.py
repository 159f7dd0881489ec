"""The elements and statuses of game.json."""

from functools import partial
from typing import Any

from marshmallow import ValidationError, fields, validate

from webapp.catalog.default_assets import default_icons
from webapp.catalog.schemas.descriptions import doc
from webapp.catalog.schemas.fields import (
    Dictionary,
    IdReference,
    Keyword,
    OneOrMany,
    Record,
    WholeNumber,
    by_attack,
    colour,
    words,
)
from webapp.game.combat.rounds.rulebook import USUAL_ELEMENTS, ElementDefinition, Impact, Status

MOST_ELEMENTS = 8  # as many jars as a kettle has room for


class Icon(IdReference):
    """A picture in art/ui, which may be one that the folder borrows."""

    def __init__(self) -> None:
        super().__init__("icon")

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        return (
            value
            if isinstance(value, str) and value in default_icons()
            else super()._deserialize(value, *args, **kwargs)
        )


class ElementSchema(Record):
    builds = ElementDefinition
    name = doc(words(), "What players call it. Only water, fire, air and earth can do without.")
    icon = doc(Icon(), "Its picture, in art/ui. Only water, fire, air and earth can do without.")
    colour = doc(colour(), "The colour of its impact, and of the disc behind its icon.")
    beats = doc(OneOrMany(IdReference("element")), "The elements that it is strong against.")
    impact = doc(Keyword("impact", Impact), "The shape that is seen when it lands. Without one, it is a splash.")
    sound = doc(IdReference("sound"), "Heard when it lands, in place of its impact's own.")


class StatusSchema(Record):
    builds = Status
    name = doc(words(required=True), "Shown on the plate of whoever has it.")
    about = doc(words(required=True), "What it does, in the player's words.")
    icon = doc(Icon(), "Its picture, in art/ui.")
    colour = doc(colour(), "The colour of its tag.")
    rounds = doc(WholeNumber(1, 99), "How long it lasts. Without this, it lasts for the rest of the fight.")
    hearts = doc(WholeNumber(-99, 99), "Healed as each round ends, or if negative lost.")
    power = doc(by_attack(partial(WholeNumber, -99, 99), default=0), "Added to each attack, which keeps at least 1.")
    mitigation = doc(
        by_attack(partial(WholeNumber, -99, 99), default=0), "Taken off each blow received. A negative one adds to it."
    )


def _check_elements(elements: dict[str, ElementDefinition]) -> None:
    problems: dict[str, dict[str, list[str]]] = {}
    for name, element in elements.items():
        needed = () if name in USUAL_ELEMENTS else ("name", "icon")
        faults = {key: ["this key is missing"] for key in needed if not getattr(element, key)}
        if name in element.beats:
            faults["beats"] = ['an element cannot beat itself; "immune" in "tuning" says how it meets its own']
        if faults:
            problems[name] = faults
    if problems:
        raise ValidationError(problems)


def elements() -> Dictionary:
    few = validate.Length(max=MOST_ELEMENTS, error="a game has up to {max} elements")
    return Dictionary(words(), fields.Nested(ElementSchema), validate=[few, _check_elements])


def statuses() -> Dictionary:
    return Dictionary(words(), fields.Nested(StatusSchema))
