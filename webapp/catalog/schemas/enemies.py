"""characters/*.json and enemies/*.json"""

from typing import Any

from marshmallow import ValidationError, fields, validates_schema
from msgspec.structs import replace

from webapp.catalog.schemas.descriptions import doc
from webapp.catalog.schemas.fields import (
    Dictionary,
    Flag,
    IdReference,
    Keyword,
    Many,
    Number,
    OneOrMany,
    Record,
    Shorthand,
    WholeNumber,
    by_attack,
    colour,
    filled,
    percent,
    words,
)
from webapp.catalog.schemas.items import EffectSchema
from webapp.catalog.schemas.script import actions
from webapp.game.combat.attacks import Attack, ByAttack, Element
from webapp.game.combat.enemies import Character, Cue, Drop, Enemy, Noise, Quirk, QuirkKind, Stance
from webapp.game.story.speech import PLAIN_VOICE, Voice
from webapp.game.views.types import Look
from webapp.game.vocabulary import Grip, Swing, Timbre


def _any_weight(weights: ByAttack[int]) -> None:
    if not any(weights.values()):
        raise ValidationError("at least one attack needs a weight")


def _weights(**kwargs: Any) -> fields.Nested:
    return by_attack(WholeNumber, default=0, validate=_any_weight, **kwargs)


def _extract(data: dict[str, Any], struct: type[Look | Stance]) -> dict[str, Any]:
    return {key: data.pop(key) for key in struct.__struct_fields__ if key in data}


class VoiceSchema(Record):
    pitch = doc(WholeNumber(40, 2000), "In hertz: 120 rumbles and 600 squeaks.")
    pace = doc(WholeNumber(5, 200), "Letters a second.")
    timbre = doc(Keyword("timbre", Timbre), "The sound of each letter.")

    def build(self, data: dict[str, Any]) -> Voice:
        return replace(PLAIN_VOICE, **data)


class FigureSchema(Record):
    name = doc(fields.String(required=True), "Shown over its lines.")
    art = doc(IdReference("puppet"), "Its picture, in art/puppets. A character without one is a narrator.")
    colours = doc(Dictionary(words(), colour()), "New values for the puppet's colour variables, such as fur.")
    gear = doc(
        Dictionary(Keyword("grip", Grip), IdReference("gear")), "What it holds or wears, by grip: pictures in art/gear."
    )
    size = doc(Number(0.2, 3), "1 is as drawn.")
    voice = doc(fields.Nested(VoiceSchema), "How it sounds when it speaks.")


class CharacterSchema(FigureSchema):
    def build(self, data: dict[str, Any]) -> Character:
        look = _extract(data, Look)
        return Character(look=Look(**look) if "art" in look else None, **data)


class QuirkSchema(Record):
    builds = Quirk
    kind = doc(Keyword("quirk", QuirkKind, required=True), "The pattern that its picks follow.")
    hint = doc(words(required=True), "What the bestiary says once the pattern has been seen.")
    strength = doc(percent(), "The percentage of rounds that the quirk decides.")
    weights = doc(_weights(), "For the hurt quirk: its weights at half health or less.")
    pattern = doc(
        Many(Keyword("attack", Attack), validate=filled()), "For the pattern quirk: its picks, over and over."
    )
    forgets = doc(WholeNumber(1, 20), "For the pattern quirk: it starts again each time it has lost this many rounds.")

    @validates_schema
    def check_weights(self, data: dict[str, Any], **_: Any) -> None:
        if (data["kind"] == "hurt") != ("weights" in data):
            raise ValidationError('the "hurt" quirk needs weights, and no other quirk takes them')

    @validates_schema
    def check_pattern(self, data: dict[str, Any], **_: Any) -> None:
        if (data["kind"] == "pattern") != ("pattern" in data):
            raise ValidationError('the "pattern" quirk needs a pattern, and no other quirk takes one')
        if "forgets" in data and "pattern" not in data:
            raise ValidationError('needs a "pattern" beside it', "forgets")


class StanceSchema(Record):
    weights = doc(_weights(), "How often it picks each attack, relative to the others.")
    power = doc(by_attack(WholeNumber, default=0), "The hearts that each attack takes.")
    mitigation = doc(by_attack(WholeNumber, default=0), "Taken off the damage from each of the hero's attacks.")
    element = doc(Keyword("element", Element, allow_none=True), "Both its Sorcery's element and its own.")
    quirk = doc(fields.Nested(QuirkSchema, allow_none=True), "A pattern that a watchful player can learn.")
    effects = doc(OneOrMany(fields.Nested(EffectSchema)), "Special rules, as on gear.")
    adapts = doc(percent(), "The percentage of rounds on which it counters the player's habits.")
    tells = doc(percent(), "The percentage of rounds on which it shows its pick.")
    mirrors = doc(Flag(), "It wears the hero's gear, and adds the hero's powers, armour and effects to its own.")


class PhaseSchema(StanceSchema):
    at = doc(WholeNumber(1), "The health at which this phase begins.")
    lead = doc(
        WholeNumber(1, 99), "Instead of at: it begins when the hero is this many percentage points of health ahead."
    )
    says = doc(words(), "Its line as the phase begins.")
    colours = doc(Dictionary(words(), colour()), "New values for the puppet's colour variables.")
    size = doc(Number(0.2, 3), "Its new size. 1 is as drawn.")
    top = doc(
        WholeNumber(1, 399), "Replaces the puppet's data-top, so that bubbles follow a look that is shorter or taller."
    )

    @validates_schema
    def check_beginning(self, data: dict[str, Any], **_: Any) -> None:
        if ("at" in data) == ("lead" in data):
            raise ValidationError('a phase needs either "at" or "lead"')


class DropSchema(Record):
    builds = Drop
    item = doc(IdReference("item", required=True), "What it drops, unless the hero has one.")
    chance = doc(percent(), "The percentage of wins that bring it.")


class EnemySchema(FigureSchema, StanceSchema):
    name = doc(words(required=True), "Shown on its plate and in the bestiary.")
    art = doc(IdReference("puppet", required=True), "Its picture, in art/puppets.")
    health = doc(WholeNumber(1, 99, required=True), "Its hearts.")
    weights = doc(_weights(required=True), "How often it picks each attack, relative to the others.")
    power = doc(by_attack(WholeNumber, default=0, required=True), "The hearts that each attack takes.")
    level = doc(WholeNumber(1, 999), "Shown on its plate.")
    about = doc(words(), "Its line in the bestiary.")
    boss = doc(Flag(), "A boss shows its pick more often after each of its wins.")
    epithet = doc(words(), "Under its name as it enters. With one, its phases and the last blow are staged too.")
    tune = doc(IdReference("tune"), "Its own theme, heard while it is fought.")
    swing = doc(Keyword("swing", Swing), "How it attacks with its Sword.")
    exempt = doc(Flag(), "Leaves it out of the balance bands.")
    phases = doc(Many(fields.Nested(PhaseSchema)), "How it changes as the fight goes on, in order.")
    flees_after = doc(WholeNumber(1, 100), "It leaves after this many rounds, with whatever it stole.")
    xp = doc(WholeNumber(), "Experience for beating it.")
    coins = doc(WholeNumber(), "Coins for beating it.")
    drops = doc(OneOrMany(Shorthand(DropSchema, "item")), "Items that it may leave behind.")
    prizes = doc(Many(IdReference("item")), "Items of which the winner chooses one.")
    then = doc(actions(), "What happens when it is beaten.")
    quips = doc(
        Dictionary(Keyword("cue", Cue), OneOrMany(words())),
        "What it says in a fight, as plain text under 50 characters.",
    )
    sounds = doc(
        Dictionary(Keyword("noise", Noise), IdReference("sound")), "What is heard as it enters, is hurt and attacks."
    )

    @validates_schema
    def check_phases(self, data: dict[str, Any], **_: Any) -> None:
        above = data["health"]
        for index, phase in enumerate(data.get("phases", ())):
            if phase.get("at", 0) >= above:
                raise ValidationError({"phases": {index: {"at": [f"must be below {above}"]}}})
            above = phase.get("at", above)

    def build(self, data: dict[str, Any]) -> Enemy:
        look = Look(**_extract(data, Look))
        stances = [Stance(**_extract(data, Stance))]
        for changes in data.pop("phases", ()):
            stances.append(replace(stances[-1], **{"says": "", "at": 0, "lead": None} | changes))
        return Enemy(look=look, stances=tuple(stances), **data)
