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
    percent,
    words,
)
from webapp.catalog.schemas.items import EffectSchema
from webapp.catalog.schemas.script import actions
from webapp.game.attacks import ByAttack, Element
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
    pitch = Whole(40, 2000)
    pace = Whole(5, 200)
    timbre = Word("timbre", Timbre)

    def build(self, data: dict[str, Any]) -> Voice:
        return replace(PLAIN_VOICE, **data)


class FigureSchema(Record):
    name = fields.String(required=True)
    art = Ref("puppet")
    colours = Table(words(), colour())
    gear = Table(Word("grip", Grip), Ref("gear"))
    size = Number(0.2, 3)
    voice = fields.Nested(VoiceSchema)


class CharacterSchema(FigureSchema):
    def build(self, data: dict[str, Any]) -> Character:
        look = _extract(data, Look)
        return Character(look=Look(**look) if "art" in look else None, **data)


class QuirkSchema(Record):
    builds = Quirk
    kind = Word("quirk", QuirkKind, required=True)
    hint = words(required=True)
    strength = percent()
    weights = _weights()

    @validates_schema
    def check_weights(self, data: dict[str, Any], **_: Any) -> None:
        if (data["kind"] == "hurt") != ("weights" in data):
            raise ValidationError('the "hurt" quirk needs weights, and no other quirk takes them')


class StanceSchema(Record):
    weights = _weights()
    power = by_attack(Whole, default=0)
    mitigation = by_attack(Whole, default=0)
    element = Word("element", Element, allow_none=True)
    quirk = fields.Nested(QuirkSchema, allow_none=True)
    effects = OneOrMany(fields.Nested(EffectSchema))
    adapts = percent()
    tells = percent()


class PhaseSchema(StanceSchema):
    at = Whole(1, required=True)
    says = words()
    colours = Table(words(), colour())


class DropSchema(Record):
    builds = Drop
    item = Ref("item", required=True)
    chance = percent()


class EnemySchema(FigureSchema, StanceSchema):
    name = words(required=True)
    art = Ref("puppet", required=True)
    health = Whole(1, 99, required=True)
    weights = _weights(required=True)
    power = by_attack(Whole, default=0, required=True)
    level = Whole(1, 999)
    about = words()
    boss = Switch()
    exempt = Switch()
    phases = Many(fields.Nested(PhaseSchema))
    flees_after = Whole(1, 100)
    xp = Whole()
    coins = Whole()
    drops = OneOrMany(Shorthand(DropSchema, "item"))
    prizes = Many(Ref("item"))
    then = actions()
    quips = Table(Word("cue", Cue), OneOrMany(words()))
    sounds = Table(Word("noise", Noise), Ref("sound"))

    @validates_schema
    def check_phases(self, data: dict[str, Any], **_: Any) -> None:
        above = data["health"]
        for index, phase in enumerate(data.get("phases", ())):
            if phase["at"] >= above:
                raise ValidationError({"phases": {index: {"at": [f"must be below {above}"]}}})
            above = phase["at"]

    def build(self, data: dict[str, Any]) -> Enemy:
        look = Look(**_extract(data, Look))
        stances = [Stance(**_extract(data, Stance))]
        for changes in data.pop("phases", ()):
            stances.append(replace(stances[-1], **{"says": ""} | changes))
        return Enemy(look=look, stances=tuple(stances), **data)
