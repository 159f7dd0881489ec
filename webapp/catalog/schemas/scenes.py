"""scenes/*.json"""

import json
from collections import Counter
from collections.abc import Iterator
from hashlib import blake2b
from typing import Any

from marshmallow import ValidationError, post_load, validates_schema
from msgspec.structs import replace

from webapp.catalog.fields import Many, filled, unknown
from webapp.catalog.schemas.steps import CurtainSchema, StepField
from webapp.game.script import END, LEAVE, NEXT, Curtain, Jump, Label, Prompt, Scene, StartFight, Step

HEADING = ("stage", "tune", "cast")


def _fingerprint(written: Any) -> str:
    """A note or a changed condition leaves a step the same step."""
    if isinstance(written, dict):
        written = {key: value for key, value in written.items() if key not in ("note", "if")}
    return blake2b(json.dumps(written, sort_keys=True).encode(), digest_size=4).hexdigest()


def _destinations(step: Step) -> Iterator[str]:
    match step:
        case Jump():
            yield step.to
        case StartFight(lost=str(label)):
            yield label
        case Prompt():
            yield from (way.to for way in (*step.arrows.values(), *step.choices))
            yield from step.attacks.values() if step.attacks else ()


class SceneSchema(CurtainSchema):
    """A scene's own `stage`, `tune` and `cast` act as a first step."""

    steps = Many(StepField(), required=True, validate=filled())

    class Meta(CurtainSchema.Meta):
        exclude = ("when", "once")

    @validates_schema
    def check_labels(self, data: dict[str, Any], **_: Any) -> None:
        labels = Counter([NEXT, END, LEAVE, *(step.name for step in data["steps"] if isinstance(step, Label))])
        problems = {}
        for index, step in enumerate(data["steps"]):
            if isinstance(step, Label) and labels[step.name] > 1:
                problems[index] = [f"the label {step.name!r} is already taken"]
            elif strays := [label for label in _destinations(step) if label not in labels]:
                problems[index] = [unknown("label", label, labels) for label in strays]
        if problems:
            raise ValidationError({"steps": problems})

    @post_load(pass_original=True)
    def finish(self, data: dict[str, Any], original: dict[str, Any], **_: Any) -> Scene:
        steps: list[Step] = []
        if heading := {key: data[key] for key in HEADING if key in data}:
            curtain: Curtain = self.build(heading)
            steps.append(replace(curtain, mark="heading"))
        twins: Counter[str] = Counter()
        for step, written in zip(data["steps"], original["steps"], strict=True):
            mark = _fingerprint(written)
            # Twin gifts or fights are remembered apart.
            twins[mark] += step.once
            steps.append(replace(step, mark=f"{mark}-{twins[mark]}" if twins[mark] > 1 else mark))
        return Scene(tuple(steps))
