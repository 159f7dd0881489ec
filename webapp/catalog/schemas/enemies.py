"""characters/*.json and enemies/*.json"""

from typing import Any

from marshmallow import ValidationError, fields, validates_schema
from msgspec.structs import replace

from webapp.catalog.fields import (
    Many,
    Number,
    OneOrMany,
    Record,
    Ref,
    Shorthand,
    Switch,
    Table,
    Whole,
    Word,
    by_attack,
    colour,
    filled,
    percent,
    words,
)
from webapp.catalog.schemas.describing import doc
from webapp.catalog.schemas.items import EffectSchema
from webapp.catalog.schemas.script import actions
from webapp.game.attacks import Attack, ByAttack, Element
from webapp.game.enemies import Character, Cue, Drop, Enemy, Noise, Quirk, QuirkKind, Stance
from webapp.game.speech import PLAIN_VOICE, Voice
from webapp.game.views import Look
from webapp.game.words import Grip, Timbre


def _any_weight(weights: ByAttack[int]) -> None:
    if not any(weights.values()):
        raise ValidationError("at least one attack needs a weight")


def _weights(**kwargs: Any) -> fields.Nested:
    return by_attack(Whole, default=0, validate=_any_weight, **kwargs)


def _extract(data: dict[str, Any], struct: type[Look | Stance]) -> dict[str, Any]:
    return {key: data.pop(key) for key in struct.__struct_fields__ if key in data}


class VoiceSchema(Record):
    pitch = doc(Whole(40, 2000), "In hertz: 120 rumbles and 600 squeaks.")
    pace = doc(Whole(5, 200), "Letters a second.")
    timbre = doc(Word("timbre", Timbre), "The sound of each letter.")

    def build(self, data: dict[str, Any]) -> Voice:
        return replace(PLAIN_VOICE, **data)


class FigureSchema(Record):
    name = doc(fields.String(required=True), "Shown over its lines.")
    art = doc(Ref("puppet"), "Its picture, in art/puppets. A character without one is a narrator.")
    colours = doc(Table(words(), colour()), "New values for the puppet's colour variables, such as fur.")
    gear = doc(Table(Word("grip", Grip), Ref("gear")), "What it holds or wears, by grip: pictures in art/gear.")
    size = doc(Number(0.2, 3), "1 is as drawn.")
    voice = doc(fields.Nested(VoiceSchema), "How it sounds when it speaks.")


class CharacterSchema(FigureSchema):
    def build(self, data: dict[str, Any]) -> Character:
        look = _extract(data, Look)
        return Character(look=Look(**look) if "art" in look else None, **data)


class QuirkSchema(Record):
    builds = Quirk
    kind = doc(Word("quirk", QuirkKind, required=True), "The pattern that its picks follow.")
    hint = doc(words(required=True), "What the bestiary says once the pattern has been seen.")
    strength = doc(percent(), "The percentage of rounds that the quirk decides.")
    weights = doc(_weights(), "For the hurt quirk: its weights at half health or less.")
    pattern = doc(Many(Word("attack", Attack), validate=filled()), "For the pattern quirk: its picks, over and over.")
    forgets = doc(Whole(1, 20), "For the pattern quirk: it starts again each time it has lost this many rounds.")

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
    power = doc(by_attack(Whole, default=0), "The hearts that each attack takes.")
    mitigation = doc(by_attack(Whole, default=0), "Taken off the damage from each of the hero's attacks.")
    element = doc(Word("element", Element, allow_none=True), "Both its Sorcery's element and its own.")
    quirk = doc(fields.Nested(QuirkSchema, allow_none=True), "A pattern that a watchful player can learn.")
    effects = doc(OneOrMany(fields.Nested(EffectSchema)), "Special rules, as on gear.")
    adapts = doc(percent(), "The percentage of rounds on which it counters the player's habits.")
    tells = doc(percent(), "The percentage of rounds on which it shows its pick.")
    mirrors = doc(Switch(), "It wears the hero's gear, and adds the hero's powers, armour and effects to its own.")


class PhaseSchema(StanceSchema):
    at = doc(Whole(1), "The health at which this phase begins.")
    lead = doc(Whole(1, 99), "Instead of at: it begins when the hero is this many percentage points of health ahead.")
    says = doc(words(), "Its line as the phase begins.")
    colours = doc(Table(words(), colour()), "New values for the puppet's colour variables.")
    size = doc(Number(0.2, 3), "Its new size. 1 is as drawn.")
    top = doc(Whole(1, 399), "Replaces the puppet's data-top, so that bubbles follow a look that is shorter or taller.")

    @validates_schema
    def check_beginning(self, data: dict[str, Any], **_: Any) -> None:
        if ("at" in data) == ("lead" in data):
            raise ValidationError('a phase needs either "at" or "lead"')


class DropSchema(Record):
    builds = Drop
    item = doc(Ref("item", required=True), "What it drops, unless the hero has one.")
    chance = doc(percent(), "The percentage of wins that bring it.")


class EnemySchema(FigureSchema, StanceSchema):
    name = doc(words(required=True), "Shown on its plate and in the bestiary.")
    art = doc(Ref("puppet", required=True), "Its picture, in art/puppets.")
    health = doc(Whole(1, 99, required=True), "Its hearts.")
    weights = doc(_weights(required=True), "How often it picks each attack, relative to the others.")
    power = doc(by_attack(Whole, default=0, required=True), "The hearts that each attack takes.")
    level = doc(Whole(1, 999), "Shown on its plate.")
    about = doc(words(), "Its line in the bestiary.")
    boss = doc(Switch(), "A boss shows its pick more often after each of its wins.")
    exempt = doc(Switch(), "Leaves it out of the balance bands.")
    phases = doc(Many(fields.Nested(PhaseSchema)), "How it changes as the fight goes on, in order.")
    flees_after = doc(Whole(1, 100), "It leaves after this many rounds, with whatever it stole.")
    xp = doc(Whole(), "Experience for beating it.")
    coins = doc(Whole(), "Coins for beating it.")
    drops = doc(OneOrMany(Shorthand(DropSchema, "item")), "Items that it may leave behind.")
    prizes = doc(Many(Ref("item")), "Items of which the winner chooses one.")
    then = doc(actions(), "What happens when it is beaten.")
    quips = doc(
        Table(Word("cue", Cue), OneOrMany(words())), "What it says in a fight, as plain text under 50 characters."
    )
    sounds = doc(Table(Word("noise", Noise), Ref("sound")), "What is heard as it enters, is hurt and attacks.")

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
