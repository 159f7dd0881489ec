"""The steps of a scene. A step's kind is told by its main key."""

from functools import partial
from typing import Any

from marshmallow import ValidationError, fields

from webapp.catalog.fields import (
    Many,
    OneOrMany,
    Record,
    Ref,
    Shorthand,
    Switch,
    Table,
    Whole,
    Word,
    by_attack,
    filled,
    unknown,
    words,
)
from webapp.catalog.markup import Marked, Spoken
from webapp.catalog.schemas.script import ActionsSchema, condition
from webapp.game import script
from webapp.game.speech import HERO
from webapp.game.words import Direction, Gait, Gesture, Grip, Wing


class StepSchema(Record):
    when = condition(data_key="if")
    once = Switch()


class LabelSchema(Record):
    builds = script.Label
    name = words(data_key="label")


class JumpSchema(StepSchema):
    builds = script.Jump
    to = Ref("label", data_key="jump")


class CallSchema(StepSchema):
    builds = script.Call
    scene = Ref("scene", data_key="call")


class DoSchema(StepSchema, ActionsSchema):
    def build(self, data: dict[str, Any]) -> script.Do:
        when, once = data.pop("when", script.ALWAYS), data.pop("once", None)
        actions = script.Actions(**data)
        return script.Do(actions, when=when, once=actions.is_gift if once is None else once)


class ArrowSchema(Record):
    builds = script.Way
    to = Ref("label")
    when = condition(data_key="if")


class ChoiceSchema(ArrowSchema):
    text = words(required=True)
    once = Switch()


class PromptSchema(StepSchema):
    builds = script.Prompt
    lines = OneOrMany(Spoken(), data_key="say", validate=filled())
    arrows = Table(Word("direction", Direction), Shorthand(ArrowSchema, "to"))
    choices = Many(Shorthand(ChoiceSchema, "text"))
    attacks = by_attack(partial(Ref, "label"))


class LetterSchema(StepSchema):
    builds = script.Letter
    paragraphs = OneOrMany(Marked(), data_key="letter")
    greeting = words(required=True)
    enclosed = Ref("gear")


class MotionSchema(StepSchema):
    gait = Word("gait", Gait)
    together = Switch()


class PlacingSchema(MotionSchema):
    x = Whole(-50, 150, data_key="at")
    depth = Whole(-60, 100)
    facing = Word("side", Wing)
    face = Ref("face")
    holds = Table(Word("grip", Grip), Ref("gear", allow_none=True))
    wing = Word("side", Wing, data_key="from")


class PoseSchema(PlacingSchema):
    builds = script.Pose
    actor = Ref("actor")


class CastingSchema(PlacingSchema):
    class Meta(PlacingSchema.Meta):
        exclude = ("once",)


class CurtainSchema(StepSchema):
    stage = Ref("stage")
    tune = Ref("tune")
    cast = Table(Ref("actor"), Shorthand(CastingSchema, "at", allow_none=True))

    def build(self, data: dict[str, Any]) -> script.Curtain:
        cast = {HERO: {}} | data.pop("cast", {})
        poses = tuple(script.Pose(actor, **placing) for actor, placing in cast.items() if placing is not None)
        return script.Curtain(cast=poses, **data)


class ExitSchema(MotionSchema):
    builds = script.Exit
    actor = Ref("actor", data_key="exit")
    wing = Word("side", Wing, data_key="to")


class ActSchema(StepSchema):
    builds = script.Act
    actor = Ref("actor", required=True)
    gesture = Word("gesture", Gesture, data_key="do")
    together = Switch()


class SoundStepSchema(StepSchema):
    builds = script.Sound
    sound = Ref("sound")


class PauseSchema(StepSchema):
    builds = script.Pause
    ms = Whole(0, 10_000, data_key="wait")


class FightSchema(StepSchema):
    builds = script.StartFight
    enemy = Ref("enemy", data_key="fight")
    actor = Ref("actor", data_key="as")
    lost = Ref("label")
    once = Switch(load_default=True)


class ShopStepSchema(StepSchema):
    builds = script.OpenShop
    shop = Ref("shop")


# In order, since "do" must be seen before the "actor" beside it.
KINDS: dict[str, Record] = {
    "label": LabelSchema(),
    "jump": JumpSchema(),
    "call": CallSchema(),
    "letter": LetterSchema(),
    "fight": FightSchema(),
    "shop": ShopStepSchema(),
    "exit": ExitSchema(),
    "do": ActSchema(),
    "actor": PoseSchema(),
    "sound": SoundStepSchema(),
    "wait": PauseSchema(),
    **dict.fromkeys(("stage", "tune", "cast"), CurtainSchema()),
    **dict.fromkeys(("say", "arrows", "choices", "attacks"), PromptSchema()),
    **dict.fromkeys(("set", "clear", "count", "give", "take", "coins", "xp"), DoSchema()),
}


class StepField(fields.Field[script.Step]):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> script.Step:
        if not isinstance(value, dict):
            return script.Prompt((Spoken().deserialize(value),))
        kind = next((kind for kind in KINDS if kind in value), None)
        if kind is None:
            key = next((key for key in value if key not in ("if", "once", "note")), None)
            raise ValidationError({key: [unknown("step", key, KINDS)]} if key else "this step does nothing")
        step: script.Step = KINDS[kind].load(value)
        return step
