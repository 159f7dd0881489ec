"""game.json and text.json"""

from itertools import pairwise
from typing import Any

from marshmallow import ValidationError, fields, validate, validates_schema
from msgspec.structs import replace

from webapp.catalog.game_id import GAME_ID
from webapp.catalog.loading.markup import Spoken
from webapp.catalog.schemas.descriptions import doc
from webapp.catalog.schemas.enemies import HeroTrickSchema, VoiceSchema
from webapp.catalog.schemas.fields import (
    Dictionary,
    Flag,
    IdReference,
    Keyword,
    Many,
    OneOrMany,
    Record,
    WholeNumber,
    by_attack,
    colour,
    filled,
    percent,
    unknown,
    words,
)
from webapp.catalog.schemas.rulebook import elements, statuses
from webapp.catalog.schemas.script import condition
from webapp.catalog.schemas.steps import CurtainSchema
from webapp.catalog.schemas.theme import ThemeSchema
from webapp.catalog.translation.interface_texts import IDENTITY_KEYS, identity_text
from webapp.catalog.translation.placeholders import check_placeholders, placeholders
from webapp.catalog.translation.po import TAG, TAG_HINT
from webapp.game.content import Chests, Difficulty, FightConfig, Game, Goal, Level, NewHero, Tuning
from webapp.game.vocabulary import Season, Slot

CONTENT_FORMAT = 1


def _remarks(description: str) -> OneOrMany:
    return doc(OneOrMany(Spoken(), required=True, validate=filled()), description)


class LevelSchema(Record):
    builds = Level
    xp = doc(WholeNumber(required=True), "The experience needed in all. The first level's is 0.")
    health = doc(WholeNumber(1, 99, required=True), "The hero's hearts.")
    power = doc(WholeNumber(0, 99, required=True), "The hearts that an attack takes, before gear adds to it.")
    perks = doc(
        Many(IdReference("perk"), validate=validate.Length(2, 3, error="needs two or three to choose from")),
        "The player chooses one of these on reaching the level.",
    )


class GoalSchema(Record):
    builds = Goal
    text = doc(words(required=True), "What the map screen tells the player to do.")
    until = doc(condition(), "The goal is met once this holds. Leave it off the last.")
    at = doc(OneOrMany(IdReference("node")), "The map points the way to these nodes, written map/node.")
    bag = doc(Flag(), "The bag button pulses while this is the goal.")


class NewHeroSchema(Record):
    builds = NewHero
    name = doc(words(required=True), "Used unless the player gives another.")
    art = doc(IdReference("puppet", required=True), "The hero's picture, in art/puppets.")
    gear = doc(Many(IdReference("item"), required=True), "The items that the hero starts with.")
    palettes = doc(
        Dictionary(words(), Many(colour(), validate=filled())), "The player's choices for each colour variable."
    )
    bare = doc(Dictionary(Keyword("slot", Slot), IdReference("gear")), "The picture of an empty slot, in art/gear.")
    voice = doc(fields.Nested(VoiceSchema), "How the hero sounds.")


class RemarksSchema(Record):
    found = _remarks("Lines for finding a chest.")
    joke = _remarks("Lines for trying Shield on it.")
    safe = _remarks("Lines for when Sorcery shows it to be a chest.")
    unmasked = _remarks("Lines for when Sorcery shows it to be a mimic.")


class ChestsSchema(Record):
    builds = Chests
    actor = doc(IdReference("actor", required=True), "The character who plays every chest.")
    sound = doc(IdReference("sound", required=True), "Heard as a chest opens.")
    remarks = doc(fields.Nested(RemarksSchema, required=True), "What is said at a chest.")


class MatchupsSchema(Record):
    strong = doc(WholeNumber(required=True), "Against the element that it beats.")
    weak = doc(WholeNumber(required=True), "Against the element that beats it.")
    immune = doc(WholeNumber(required=True), "Against its own element.")
    even = doc(WholeNumber(required=True), "Against any other, or none.")


class TuningSchema(Record):
    builds = Tuning
    penalty = doc(WholeNumber(required=True), "Coins lost by losing or leaving a mandatory fight.")
    quiet_landings = doc(WholeNumber(required=True), "Landings after a random meeting that bring no other.")
    calm_rate = doc(percent(required=True), "The percentage of a map's random rate left once its boss is beaten.")
    resale = doc(percent(required=True), "The percentage of an item's price that shops pay.")
    pity_tells = doc(percent(required=True), "Added to a boss's tells for each loss to it.")
    most_tells = doc(percent(required=True), "The most that pity can raise tells to.")
    quirk_sightings = doc(WholeNumber(1, required=True), "How often a quirk is seen before its hint shows.")
    habit_memory = doc(percent(required=True), "The percentage of the player's habits remembered each round.")
    habit_streak = doc(WholeNumber(1, required=True), "This many of one attack in a row count as a habit.")
    elements = doc(
        fields.Nested(MatchupsSchema, required=True), "The percentage of a Sorcery's power, by how the elements meet."
    )


class DifficultySchema(Record):
    builds = Difficulty
    damage = doc(WholeNumber(1, 1000), "The percentage of an enemy's blow that the hero takes.")
    tells = doc(percent(), "Added to every enemy's tells, up to most_tells.")


class DifficultiesSchema(Record):
    story = doc(fields.Nested(DifficultySchema, required=True), "How Story differs from Normal.")
    hard = doc(fields.Nested(DifficultySchema, required=True), "How Hard differs, besides the phases kept for it.")

    def build(self, data: dict[str, Any]) -> dict[str, Difficulty]:
        return data | {"hard": replace(data["hard"], hard=True)}


class FightConfigSchema(Record):
    builds = FightConfig
    evidence = doc(condition(), "While this holds, fights show the last picks, real damage and feints.")
    nerve = doc(condition(), "The hero has tricks only while this holds.")
    tricks = doc(Many(fields.Nested(HeroTrickSchema)), "What the hero can spend Nerve on.")
    difficulties = doc(fields.Nested(DifficultiesSchema), "Lets the player choose Story, Normal or Hard.")


class TitleScreenSchema(CurtainSchema):
    class Meta(CurtainSchema.Meta):
        exclude = ("when", "once")


class GameSchema(Record):
    format = doc(
        WholeNumber(
            required=True,
            validate=validate.Equal(CONTENT_FORMAT, error="this release reads format {other}, not {input}"),
        ),
        "The version of the content format.",
    )
    id = doc(
        fields.String(validate=validate.Regexp(GAME_ID, error="must be up to 64 small letters, digits and hyphens")),
        "Which game this is. Its saves belong to this id, so keep it.",
    )
    title = doc(words(), "The game's name. A game that has one has duels only if it has a duels.json.")
    short_title = doc(words(), "Its name under a home screen's icon, where about 12 letters fit.")
    description = doc(words(), "A sentence for link previews and search engines.")
    credits = doc(OneOrMany(words()), "Lines shown in the menu: who made it, and whose work it uses.")
    theme = doc(fields.Nested(ThemeSchema), "Its colours, font, bubbles and buttons.")
    world = doc(IdReference("map", required=True), "The map on which the hero starts, and to which World Map leads.")
    opening = doc(IdReference("scene", required=True), "The scene that a new game begins with.")
    ending = doc(IdReference("flag", required=True), "The flag that means the story is finished.")
    hero = doc(fields.Nested(NewHeroSchema, required=True), "The hero of a new game.")
    levels = doc(Many(fields.Nested(LevelSchema), required=True, validate=filled()), "From level 1 upwards.")
    goals = doc(Many(fields.Nested(GoalSchema), required=True, validate=filled()), "The story's goals, in order.")
    tuning = doc(fields.Nested(TuningSchema, required=True), "The numbers that the rules use.")
    fights = doc(fields.Nested(FightConfigSchema), "Evidence, tricks and difficulty.")
    elements = doc(elements(), "The game's elements, by id. Without this, it has water, fire, air and earth.")
    statuses = doc(statuses(), "What effects can leave on a fighter, such as poison, by id.")
    title_screen = doc(fields.Nested(TitleScreenSchema), "Greets a returning player with this picture.")
    chests = doc(fields.Nested(ChestsSchema, required=True), "What all chests share.")
    seasons = doc(
        Many(
            Keyword("season", Season),
            required=True,
            validate=validate.Length(equal=12, error="needs one for each month"),
        ),
        "The season of each month, from January.",
    )
    sounds = doc(
        by_attack(lambda **options: IdReference("sound", **options), required=True),
        "For attacks that have no sound of their own.",
    )
    language = doc(
        fields.String(validate=validate.Regexp(TAG, error=TAG_HINT)), "The language that the folder is written in."
    )

    @validates_schema
    def check_levels(self, data: dict[str, Any], **_: Any) -> None:
        totals = [level.xp for level in data["levels"]]
        if totals[0] != 0 or any(lower >= higher for lower, higher in pairwise(totals)):
            raise ValidationError("xp must start at 0 and rise with every level", "levels")
        offered = [perk for level in data["levels"] for perk in level.perks]
        if twice := next((perk for perk in offered if offered.count(perk) > 1), None):
            raise ValidationError(f"the perk {twice!r} is offered twice; give each place a perk of its own", "levels")

    def build(self, data: dict[str, Any]) -> Game:
        del data["format"]
        data.pop("id", None)
        identity = identity_text(data)
        return Game(identity=identity, **{key: value for key, value in data.items() if key not in IDENTITY_KEYS})


def load_text(written: Any, shipped: dict[str, str]) -> dict[str, str]:
    """Loads text.json, filling its gaps from the shipped text so that new interface never breaks an old folder."""
    text: dict[str, str] = Dictionary(words(), fields.String()).deserialize(written)
    problems = {}
    for key, phrase in text.items():
        if key not in shipped:
            problems[key] = [unknown("key", key, shipped)]
            continue
        try:
            check_placeholders(phrase, placeholders(shipped[key]))
        except ValidationError as error:
            problems[key] = [str(error)]
    if problems:
        raise ValidationError(problems)
    return shipped | text
