"""game.json and text.json"""

import re
from itertools import pairwise
from typing import Any, get_args

from marshmallow import ValidationError, fields, validate, validates_schema

from webapp.catalog.fields import (
    Many,
    OneOrMany,
    Record,
    Ref,
    Switch,
    Table,
    Whole,
    Word,
    by_attack,
    colour,
    filled,
    percent,
    unknown,
    words,
)
from webapp.catalog.markup import Spoken
from webapp.catalog.schemas.enemies import VoiceSchema
from webapp.catalog.schemas.script import condition
from webapp.game.attacks import Matchup
from webapp.game.content import ChestRemark, Chests, Game, Goal, Level, NewHero, Tuning
from webapp.game.words import Season, Slot

CONTENT_FORMAT = 1


def _all_of(keys: Any, field: Any) -> fields.Nested:
    """An object with an entry for every word of a `Literal`."""
    return fields.Nested(Record.from_dict({key: field(required=True) for key in get_args(keys)}), required=True)


class LevelSchema(Record):
    builds = Level
    xp = Whole(required=True)
    health = Whole(1, 99, required=True)
    power = Whole(0, 99, required=True)


class GoalSchema(Record):
    builds = Goal
    text = words(required=True)
    until = condition()
    bag = Switch()


class NewHeroSchema(Record):
    builds = NewHero
    name = words(required=True)
    art = Ref("puppet", required=True)
    gear = Many(Ref("item"), required=True)
    palettes = Table(words(), Many(colour(), validate=filled()))
    bare = Table(Word("slot", Slot), Ref("gear"))
    voice = fields.Nested(VoiceSchema)


class ChestsSchema(Record):
    builds = Chests
    actor = Ref("actor", required=True)
    sound = Ref("sound", required=True)
    remarks = _all_of(ChestRemark, lambda **options: OneOrMany(Spoken(), validate=filled(), **options))


class TuningSchema(Record):
    builds = Tuning
    penalty = Whole(required=True)
    quiet_landings = Whole(required=True)
    calm_rate = percent(required=True)
    resale = percent(required=True)
    pity_tells = percent(required=True)
    most_tells = percent(required=True)
    quirk_sightings = Whole(1, required=True)
    habit_memory = percent(required=True)
    habit_streak = Whole(1, required=True)
    elements = _all_of(Matchup, Whole)


class GameSchema(Record):
    format = Whole(
        required=True,
        validate=validate.Equal(CONTENT_FORMAT, error="this release reads format {other}, not {input}"),
    )
    world = Ref("map", required=True)
    opening = Ref("scene", required=True)
    ending = Ref("flag", required=True)
    hero = fields.Nested(NewHeroSchema, required=True)
    levels = Many(fields.Nested(LevelSchema), required=True, validate=filled())
    goals = Many(fields.Nested(GoalSchema), required=True, validate=filled())
    tuning = fields.Nested(TuningSchema, required=True)
    chests = fields.Nested(ChestsSchema, required=True)
    seasons = Many(
        Word("season", Season), required=True, validate=validate.Length(equal=12, error="needs one for each month")
    )
    sounds = by_attack(lambda **options: Ref("sound", **options), required=True)

    @validates_schema
    def check_levels(self, data: dict[str, Any], **_: Any) -> None:
        totals = [level.xp for level in data["levels"]]
        if totals[0] != 0 or any(lower >= higher for lower, higher in pairwise(totals)):
            raise ValidationError("xp must start at 0 and rise with every level", "levels")

    def build(self, data: dict[str, Any]) -> Game:
        del data["format"]
        return Game(**data)


def load_text(written: Any, shipped: dict[str, str]) -> dict[str, str]:
    """What a folder leaves out comes from the shipped text, so new interface never breaks an old folder."""
    text: dict[str, str] = Table(words(), fields.String()).deserialize(written)
    problems = {}
    for key, phrase in text.items():
        if key not in shipped:
            problems[key] = [unknown("key", key, shipped)]
        elif strays := _placeholders(phrase) - (offered := _placeholders(shipped[key])):
            problems[key] = [unknown("placeholder", stray, offered) for stray in strays]
    if problems:
        raise ValidationError(problems)
    return shipped | text


def _placeholders(phrase: str) -> set[str]:
    return set(re.findall(r"\{\w*\}", phrase))
