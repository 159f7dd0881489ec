"""The steps of a scene. A step's kind is told by its main key."""

from functools import partial
from typing import Any

from marshmallow import ValidationError, fields, validates_schema

from webapp.catalog.loading.flattening import Branch, Fork, NestedStep, WayWithSteps
from webapp.catalog.loading.markup import Marked, Spoken
from webapp.catalog.schemas.descriptions import doc
from webapp.catalog.schemas.fields import (
    Dictionary,
    Flag,
    IdReference,
    Keyword,
    Many,
    OneOrMany,
    Record,
    Shorthand,
    WholeNumber,
    by_attack,
    filled,
    unknown,
    words,
)
from webapp.catalog.schemas.script import ActionsSchema, condition
from webapp.game.story import script
from webapp.game.story.speech import HERO
from webapp.game.vocabulary import Direction, FadeColour, Gait, Gesture, Grip, Wing

_FADES: dict[str, FadeColour | None] = {"out": "dark", "white": "white", "in": None}
_NO_STEP_ALONE = {
    "steps": 'belongs in a choice; the steps under an "if" go in "then"',
    "order": 'needs a "say" beside it',
}


class StepField(fields.Field[NestedStep]):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> NestedStep:
        if not isinstance(value, dict):
            return script.Prompt((Spoken().deserialize(value),))
        if "elif" in value:
            raise ValidationError({"elif": ['list the branches in a "first_of" instead']})
        kind = next((kind for kind in KINDS if kind in value), None)
        if kind is None:
            if key := next((key for key in value if key not in ("if", "once", "note")), None):
                raise ValidationError({key: [_NO_STEP_ALONE.get(key) or unknown("step", key, KINDS)]})
            raise ValidationError("this step does nothing")
        step: NestedStep = KINDS[kind].load(value)
        return step


def _steps(**kwargs: Any) -> OneOrMany:
    return OneOrMany(StepField(), **kwargs)


class StepSchema(Record):
    when = doc(condition(data_key="if", random=True), "Skipped unless this holds.")
    once = doc(Flag(), "Happens only once in a game. Gifts do by default.")


class LabelSchema(Record):
    builds = script.Label
    name = doc(words(data_key="label"), "Names this place, for jumps and choices to lead to.")


class BranchSchema(StepSchema, LabelSchema):
    name = doc(words(data_key="label"), "Names the start of then, and keeps once spent when its steps are edited.")
    steps = doc(_steps(data_key="then", required=True), "Played when if and once allow.")

    def build(self, data: dict[str, Any]) -> Any:
        return Branch(**data)


class IfSchema(BranchSchema):
    otherwise = doc(_steps(data_key="else"), "Played when then is not.")

    def build(self, data: dict[str, Any]) -> Fork:
        otherwise = data.pop("otherwise", ())
        return Fork((Branch(**data),), otherwise)


class FirstOfSchema(Record):
    builds = Fork
    branches = doc(
        Many(fields.Nested(BranchSchema), data_key="first_of", validate=filled()),
        "Plays only the first of these whose if and once allow it.",
    )
    otherwise = doc(_steps(data_key="else"), "Played when none of them is.")


class TravelSchema(StepSchema):
    builds = script.Travel
    place = doc(IdReference("node", data_key="travel"), "Ends the scene, and moves the hero to this map/node.")


class JumpSchema(StepSchema):
    builds = script.Jump
    to = doc(IdReference("label", data_key="jump"), "Goes to this label, or to next, end or leave.")


class EnterWildsSchema(StepSchema):
    builds = script.EnterWilds
    way = doc(
        Keyword("way in", ("gate", "daily", "fresh"), data_key="wilds"),
        "Leaves the scene for the gate of the Wilds, the daily run or a fresh one.",
    )


class CallSchema(StepSchema):
    builds = script.Call
    scene = doc(IdReference("scene", data_key="call"), "Plays another scene, then carries on.")


class DoSchema(StepSchema, ActionsSchema):
    def build(self, data: dict[str, Any]) -> script.Do:
        when, once = data.pop("when", script.ALWAYS), data.pop("once", None)
        actions = ActionsSchema.build(self, data)
        return script.Do(actions, when=when, once=actions.is_gift if once is None else once)


class ArrowSchema(Record):
    builds = script.Way
    to = doc(IdReference("label"), "The label that it leads to after any steps, or next, end or leave.")
    when = doc(condition(data_key="if"), "Offered only while this holds.")
    steps = doc(_steps(), "Played when it is chosen.")

    def build(self, data: dict[str, Any]) -> script.Way:
        return WayWithSteps(**data) if "steps" in data else script.Way(**data)


class ChoiceSchema(ArrowSchema):
    text = doc(words(required=True), "The words on the button.")
    once = doc(Flag(), "Can be chosen only once in a game.")
    locked = doc(words(), "While if fails, the choice is shown shut with this reason, instead of being hidden.")

    @validates_schema
    def require_a_condition_to_lock(self, data: dict[str, Any], **_: Any) -> None:
        if "locked" in data and "when" not in data:
            raise ValidationError('needs an "if" beside it, which says when the choice opens', "locked")


class AttackSchema(ArrowSchema):
    class Meta(ArrowSchema.Meta):
        exclude = ("when",)

    def build(self, data: dict[str, Any]) -> Any:
        way = super().build(data)
        return way if isinstance(way, WayWithSteps) else way.to


class PromptSchema(StepSchema):
    builds = script.Prompt
    lines = doc(OneOrMany(Spoken(), data_key="say", validate=filled()), "A line for each visit; the last repeats.")
    order = doc(Keyword("order", script.LineOrder), "cycle starts the lines again; random picks any but the last said.")
    arrows = doc(Dictionary(Keyword("direction", Direction), Shorthand(ArrowSchema, "to")), "Waits for an arrow.")
    choices = doc(Many(Shorthand(ChoiceSchema, "text")), "Waits for the player to choose an answer.")
    attacks = doc(by_attack(partial(Shorthand, AttackSchema, "to")), "Waits for an attack button.")
    journal = doc(IdReference("quest"), "Opens this quest's page. Beside a line or buttons, it keeps the page at hand.")


class CreditSchema(Record):
    builds = script.Credit
    name = doc(words(data_key="heading"), "In large letters.")
    parade = doc(OneOrMany(IdReference("actor")), "Who marches under the heading.")
    text = doc(OneOrMany(words(), data_key="lines"), "Text under them, which may name the {hero}.")


class CreditsSchema(StepSchema):
    builds = script.Prompt
    credits = doc(Many(fields.Nested(CreditSchema), validate=filled()), "Rolls these over the stage, part by part.")


class LetterSchema(StepSchema):
    builds = script.Letter
    paragraphs = doc(OneOrMany(Marked(), data_key="letter"), "The paragraphs of a letter, which asks the hero's name.")
    greeting = doc(words(required=True), "Its first line. The player writes a name at {hero}.")
    enclosed = doc(IdReference("gear"), "A picture in art/gear, shown with the letter.")


class MotionSchema(StepSchema):
    gait = doc(Keyword("gait", Gait), "How the actor moves.")
    together = doc(Flag(), "The next step starts at once.")


class PlacingSchema(MotionSchema):
    x = doc(WholeNumber(-50, 150, data_key="at"), "Where the actor stands, from 0 (left) to 100 (right).")
    depth = doc(WholeNumber(-60, 100), "Upstage, to half size at 100; below 0, forward.")
    facing = doc(Keyword("side", Wing), "The way that the actor looks.")
    face = doc(IdReference("face"), "One of the puppet's faces.")
    holds = doc(
        Dictionary(Keyword("grip", Grip), IdReference("gear", allow_none=True)),
        "Pictures in art/gear, by grip. null empties a grip.",
    )
    wing = doc(Keyword("side", Wing, data_key="from"), "The side to walk in from.")


class PoseSchema(PlacingSchema):
    builds = script.Pose
    actor = doc(IdReference("actor"), "Who is placed or changed: hero, a character or an enemy.")


class CastingSchema(PlacingSchema):
    when = doc(condition(data_key="if"), "On the stage only if this holds.")

    class Meta(PlacingSchema.Meta):
        exclude = ("once",)


class CurtainSchema(StepSchema):
    stage = doc(IdReference("stage"), "The backdrop, in art/stages.")
    tune = doc(IdReference("tune", allow_none=True), "The music, or null for silence.")
    cast = doc(
        Dictionary(
            IdReference("actor"),
            Shorthand(CastingSchema, "at", allow_none=True),
            error_messages={"invalid": 'expected each actor with a place on the stage, as in {{"innkeeper": 75}}'},
        ),
        "Who is on the stage, and where.",
    )

    def build(self, data: dict[str, Any]) -> script.Curtain:
        cast = {HERO: {}} | data.pop("cast", {})
        poses = tuple(script.Pose(actor, **placing) for actor, placing in cast.items() if placing is not None)
        if "tune" in data:
            data["tune"] = data["tune"] or script.SILENCE
        return script.Curtain(cast=poses, **data)


class SectionSchema(CurtainSchema):
    def build(self, data: dict[str, Any]) -> Any:
        """Silence alone leaves the cast where they stand."""
        if data.keys().isdisjoint(("stage", "cast")) and data["tune"] is None:
            return MusicSchema().build(data)
        return super().build(data)


class MusicSchema(StepSchema):
    tune = doc(IdReference("tune", data_key="music", allow_none=True), "Changes only the music. null is silence.")

    def build(self, data: dict[str, Any]) -> script.Music:
        return script.Music(data.pop("tune") or script.SILENCE, **data)


class FadeSchema(StepSchema):
    colour = doc(Keyword("fade", _FADES, data_key="fade"), "Fades out to the dark or to white, or back in.")

    def build(self, data: dict[str, Any]) -> script.Fade:
        return script.Fade(_FADES[data.pop("colour")], **data)


class PictureSchema(StepSchema):
    builds = script.ShowPicture
    picture = doc(IdReference("picture", allow_none=True), "Fills the screen with one in art/pictures. null ends it.")


class ExitSchema(MotionSchema):
    builds = script.Exit
    actor = doc(IdReference("actor", data_key="exit"), "Takes this actor off the stage.")
    wing = doc(Keyword("side", Wing, data_key="to"), "The side to leave by. Without it, the actor vanishes.")


class ActSchema(StepSchema):
    builds = script.Act
    actor = doc(IdReference("actor", required=True), "Who makes the gesture.")
    gesture = doc(Keyword("gesture", Gesture, data_key="do"), "The gesture.")
    together = doc(Flag(), "The next step starts at once.")


class SoundStepSchema(StepSchema):
    builds = script.Sound
    sound = doc(IdReference("sound"), "Plays this sound.")


class PauseSchema(StepSchema):
    builds = script.Pause
    ms = doc(WholeNumber(0, 10_000, data_key="wait"), "Waits this many milliseconds.")


class FightSchema(StepSchema):
    builds = script.StartFight
    enemy = doc(IdReference("enemy", data_key="fight"), "Starts a fight with this enemy.")
    actor = doc(IdReference("actor", data_key="as"), "The actor on the stage who turns into the enemy.")
    lost = doc(IdReference("label"), "The label to go to on losing or running. Without it, the scene is left.")
    once = doc(Flag(load_default=True), "Once won, it is not fought again.")


class ShopStepSchema(StepSchema):
    builds = script.OpenShop
    shop = doc(IdReference("shop"), "Opens this shop.")


# In order, since "do" must be seen before the "actor" beside it.
KINDS: dict[str, Record] = {
    "first_of": FirstOfSchema(),
    **dict.fromkeys(("then", "else"), IfSchema()),
    "label": LabelSchema(),
    "travel": TravelSchema(),
    "jump": JumpSchema(),
    "wilds": EnterWildsSchema(),
    "call": CallSchema(),
    "letter": LetterSchema(),
    "credits": CreditsSchema(),
    "fight": FightSchema(),
    "shop": ShopStepSchema(),
    "exit": ExitSchema(),
    "do": ActSchema(),
    "actor": PoseSchema(),
    "sound": SoundStepSchema(),
    "wait": PauseSchema(),
    "music": MusicSchema(),
    "fade": FadeSchema(),
    "picture": PictureSchema(),
    **dict.fromkeys(("stage", "tune", "cast"), SectionSchema()),
    **dict.fromkeys(("say", "arrows", "choices", "attacks", "journal"), PromptSchema()),
    **dict.fromkeys(ActionsSchema().fields, DoSchema()),
}
