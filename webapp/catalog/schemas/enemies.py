"""characters/*.json and enemies/*.json, and the tricks that enemies and the hero both have."""

from functools import partial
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
    parent,
    percent,
    words,
)
from webapp.catalog.schemas.items import EffectSchema
from webapp.catalog.schemas.script import actions, condition
from webapp.game.combat.attacks import Attack, ByAttack
from webapp.game.combat.enemies import (
    Character,
    Cue,
    Drop,
    Enemy,
    Noise,
    Quirk,
    QuirkCondition,
    QuirkKind,
    Spotting,
    Stance,
)
from webapp.game.combat.tricks import USUAL_AMOUNTS, Trick, TrickAction
from webapp.game.story.speech import PLAIN_VOICE, Voice
from webapp.game.views.types import Look
from webapp.game.vocabulary import Grip, ShortHabit, Swing, Timbre

# What a phase never takes from the one before it.
_NEVER_KEPT: dict[str, Any] = {
    "at": 0, "lead": None, "round": 0, "when": None, "hard": False, "says": "", "scene": None, "quips": {},
}  # fmt: skip


def _any_weight(weights: ByAttack[float]) -> None:
    if not any(weights.values()):
        raise ValidationError("at least one attack needs a weight")


def _weights(**kwargs: Any) -> fields.Nested:
    return by_attack(partial(Number, 0, 1_000_000), default=0, validate=_any_weight, **kwargs)


def _quips() -> Dictionary:
    return Dictionary(Keyword("cue", Cue), OneOrMany(words()))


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


class RuleSchema(Record):
    builds = Quirk
    kind = doc(Keyword("quirk", QuirkKind, required=True), "The pattern that its picks follow.")
    when = doc(Keyword("condition", QuirkCondition), "The rule applies only while this holds.")
    weights = doc(_weights(), "For the hurt quirk: its weights at half health or less.")
    pattern = doc(
        Many(Keyword("attack", Attack), validate=filled()), "For the pattern quirk: its picks, over and over."
    )
    never = doc(Flag(), "It picks anything but the attack that its kind names, which leaves two open.")

    @validates_schema
    def check_never(self, data: dict[str, Any], **_: Any) -> None:
        if data.get("never") and data["kind"] in ("fickle", "hurt"):
            raise ValidationError(f'the "{data["kind"]}" quirk names no single attack to avoid', "never")

    @validates_schema
    def check_weights(self, data: dict[str, Any], **_: Any) -> None:
        if (data["kind"] == "hurt") != ("weights" in data):
            raise ValidationError('the "hurt" quirk needs weights, and no other quirk takes them')

    @validates_schema
    def check_pattern(self, data: dict[str, Any], **_: Any) -> None:
        if (data["kind"] == "pattern") != ("pattern" in data):
            raise ValidationError('the "pattern" quirk needs a pattern, and no other quirk takes one')


class QuirkSchema(RuleSchema):
    hint = doc(words(required=True), "What the bestiary says once the pattern has been seen.")
    plain = doc(words(), "The rule in plain words, earned by a defeat or a win. With it, hint shows from the start.")
    strength = doc(percent(), "The percentage of rounds that the quirk decides.")
    forgets = doc(WholeNumber(1, 20), "For the pattern quirk: it starts again each time it has lost this many rounds.")
    otherwise = doc(
        OneOrMany(fields.Nested(RuleSchema)), "When this rule does not apply, the first of these that does."
    )

    @validates_schema
    def check_forgetting(self, data: dict[str, Any], **_: Any) -> None:
        if "forgets" in data and "pattern" not in data:
            raise ValidationError('needs a "pattern" beside it', "forgets")


class TrickSchema(Record):
    name = doc(words(required=True), "Shown when it is used.")
    about = doc(words(), "What it does, in the player's words.")
    do = doc(Keyword("trick", TrickAction, required=True), "What it does.")
    amount = doc(WholeNumber(1, 100), "Hearts; for brace, a percentage; for double, a multiplier.")

    @validates_schema
    def check_amount(self, data: dict[str, Any], **_: Any) -> None:
        if "amount" in data and data["do"] not in USUAL_AMOUNTS:
            raise ValidationError(f'"{data["do"]}" takes no amount', "amount")
        if data["do"] == "double" and data.get("amount") == 1:
            raise ValidationError("must be 2 or more", "amount")

    def build(self, data: dict[str, Any]) -> Trick:
        data.setdefault("amount", USUAL_AMOUNTS.get(data["do"], 0))
        return Trick(**data)


class HeroTrickSchema(TrickSchema):
    level = doc(WholeNumber(1, 999), "The level at which the hero gets it.")
    gear = doc(OneOrMany(IdReference("item")), "The hero has it only while wearing one of these.")


class EnemyTrickSchema(TrickSchema):
    @validates_schema
    def check_action(self, data: dict[str, Any], **_: Any) -> None:
        if data["do"] == "peek":
            raise ValidationError("an enemy picks before the hero does, so it cannot peek", "do")


class SpottingSchema(Record):
    builds = Spotting
    habits = doc(
        OneOrMany(Keyword("habit", ShortHabit), required=True, validate=filled()),
        "What it looks for in the hero's last three picks.",
    )
    strength = doc(WholeNumber(85, 100), "The percentage of rounds in which it counters a habit that it shows.")


class StanceSchema(Record):
    weights = doc(_weights(), "How often it picks each attack, relative to the others.")
    power = doc(by_attack(WholeNumber, default=0), "The hearts that each attack takes.")
    mitigation = doc(by_attack(WholeNumber, default=0), "Taken off the damage from each of the hero's attacks.")
    element = doc(IdReference("element", allow_none=True), "Both its Sorcery's element and its own.")
    quirk = doc(fields.Nested(QuirkSchema, allow_none=True), "A pattern that a watchful player can learn.")
    effects = doc(OneOrMany(fields.Nested(EffectSchema)), "Special rules, as on gear.")
    adapts = doc(percent(), "The percentage of rounds on which it counters the player's habits.")
    tells = doc(percent(), "The percentage of rounds on which it shows its pick.")
    tune = doc(IdReference("tune"), "Its own theme, heard while it is fought.")
    stage = doc(IdReference("stage"), "The backdrop that it is fought against, in art/stages.")
    mirrors = doc(Flag(), "It wears the hero's gear, and adds the hero's powers, armour and effects to its own.")
    wavers = doc(percent(), "The percentage of rounds without a tell on which it shows two attacks, and uses one.")
    tosses = doc(
        WholeNumber(2, 12, allow_none=True),
        "Every this many rounds, it sets its rule aside and tosses a coin between two attacks that it shows.",
    )
    guards = doc(WholeNumber(0, 99), "Its armour, when it wavers or tosses, against the pick that cannot lose.")
    spots = doc(fields.Nested(SpottingSchema, allow_none=True), "It shows a habit of the hero's, and counters it.")
    trick = doc(fields.Nested(EnemyTrickSchema, allow_none=True), "What it does whenever its Nerve is full.")


class PhaseSchema(StanceSchema):
    at = doc(WholeNumber(1), "The health at which this phase begins.")
    lead = doc(
        WholeNumber(1, 99), "Instead of at: it begins when the hero is this many percentage points of health ahead."
    )
    round = doc(WholeNumber(2, 100), "The round in which this phase begins.")
    when = doc(condition(data_key="if"), "It comes only if this holds, as the fight begins or after a phase's scene.")
    name = doc(words(), "Its new name.")
    art = doc(IdReference("puppet"), "Its new picture, in art/puppets.")
    scene = doc(IdReference("scene"), "Played as the phase begins. The fight then goes on.")
    hard = doc(Flag(), "This phase comes only on Hard. Later phases take nothing from it.")
    quips = doc(_quips(), "Quips that replace the enemy's own from this phase on, cue by cue.")
    says = doc(words(), "Its line as the phase begins.")
    colours = doc(Dictionary(words(), colour()), "New values for the puppet's colour variables.")
    size = doc(Number(0.2, 3), "Its new size. 1 is as drawn.")
    top = doc(
        WholeNumber(1, 399), "Replaces the puppet's data-top, so that bubbles follow a look that is shorter or taller."
    )

    @validates_schema
    def check_beginning(self, data: dict[str, Any], **_: Any) -> None:
        if data.keys().isdisjoint(("at", "lead", "round", "when")):
            raise ValidationError('a phase needs "at", "lead", "round" or "if"')
        if "at" in data and "lead" in data:
            raise ValidationError('a phase takes either "at" or "lead"')


def _next_stance(before: Stance, written: dict[str, Any]) -> Stance:
    """A phase as it follows another. A new picture has its own height, unless the phase gives one."""
    changes = {"top": None} | written if "art" in written else written
    kept = tuple(name for name in changes if name not in _NEVER_KEPT)
    return replace(before, **_NEVER_KEPT | changes, changes=kept, locked="when" in changes)


class DropSchema(Record):
    builds = Drop
    item = doc(IdReference("item", required=True), "What it drops, unless the hero has one.")
    chance = doc(percent(), "The percentage of wins that bring it.")


class EnemySchema(FigureSchema, StanceSchema):
    extends = parent("enemy")
    name = doc(words(required=True), "Shown on its plate and in the bestiary.")
    art = doc(IdReference("puppet", required=True), "Its picture, in art/puppets.")
    health = doc(WholeNumber(1, 99, required=True), "Its hearts.")
    weights = doc(_weights(required=True), "How often it picks each attack, relative to the others.")
    power = doc(by_attack(WholeNumber, default=0, required=True), "The hearts that each attack takes.")
    level = doc(WholeNumber(1, 999), "Shown on its plate.")
    about = doc(words(), "Its line in the bestiary.")
    boss = doc(Flag(), "A boss shows its pick more often after each of its wins.")
    epithet = doc(words(), "Under its name as it enters. With one, the fight is staged and no blow skips a phase.")
    fight_size = doc(Number(0.2, 3), "Its size once the fight begins, if that is not its size in scenes.")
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
        _quips(),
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
            above = above if "when" in phase else phase.get("at", above)

    def build(self, data: dict[str, Any]) -> Enemy:
        look = Look(**_extract(data, Look))
        own = {key: data.pop(key) for key in ("name", "quips") if key in data}
        stances = [Stance(**_extract(data, Stance), size=data.pop("fight_size", None))]
        for changes in data.pop("phases", ()):
            usual = next(stance for stance in reversed(stances) if stance.can_begin(hard=False))
            stances.append(_next_stance(usual, changes))
        return Enemy(look=look, stances=tuple(stances), **own, **data)
