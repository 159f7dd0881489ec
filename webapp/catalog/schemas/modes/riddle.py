"""riddle.json"""

from marshmallow import fields, validate

from webapp.catalog.schemas.descriptions import doc
from webapp.catalog.schemas.fields import (
    Dictionary,
    IdReference,
    Keyword,
    Many,
    OneOrMany,
    Record,
    WholeNumber,
    colour,
    words,
)
from webapp.game.riddle.config import RiddleConfig, Weekday

CUES = ("enter", "hit", "lands", "draw", "win", "lose", "flee")


class WeekdaySchema(Record):
    builds = Weekday
    name = doc(words(required=True), "How hard the day is, in a word.")
    hint = doc(words(required=True), "The clue, which says what kind of rule this weekday has.")
    colours = doc(Dictionary(words(), colour()), "New values for the stranger's colour variables.")


class RiddleSchema(Record):
    builds = RiddleConfig
    stranger = doc(IdReference("actor", required=True), "The character whose name and look the stranger has.")
    stage = doc(IdReference("stage", required=True), "Where the riddle is fought.")
    tune = doc(IdReference("tune", required=True), "Heard during it.")
    kit = doc(OneOrMany(IdReference("item"), required=True), "What the hero wears. Only their looks and sounds count.")
    week = doc(
        Many(
            fields.Nested(WeekdaySchema),
            required=True,
            validate=validate.Length(equal=7, error="needs seven days, from Monday"),
        ),
        "The seven days, from Monday.",
    )
    hearts = doc(WholeNumber(1, 8), "The hero's. A day whose rule cannot be worked out with so few gives more.")
    health = doc(WholeNumber(2, 20), "The stranger's hearts.")
    rounds = doc(WholeNumber(10, 60), "The stranger leaves after this many, unless the rule needs more.")
    quips = doc(Dictionary(Keyword("cue", CUES), OneOrMany(words())), "What the stranger says, by cue.")
