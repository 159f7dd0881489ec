"""scenes/*.json"""

import json
from collections import Counter
from hashlib import blake2b
from typing import Any

from marshmallow import ValidationError, post_load, pre_load, validates_schema
from msgspec.structs import replace

from webapp.catalog.loading.source_files import walk, without
from webapp.catalog.schemas.descriptions import doc
from webapp.catalog.schemas.fields import Many, filled, know
from webapp.catalog.schemas.steps import CurtainSchema, StepField
from webapp.game.story.script import AMOUNTS, END, LEAVE, NEXT, Curtain, Do, Scene, Step

HEADING = ("stage", "tune", "cast")
_BUILT_IN = (NEXT, END, LEAVE)


def _fingerprint(written: Any) -> str:
    """Hashes a step as written, without its note and condition, so that editing those keeps its identity."""
    significant = without(written, lambda key, _: key in ("note", "if"))
    return blake2b(json.dumps(significant, sort_keys=True).encode(), digest_size=4).hexdigest()


def _mark(step: Step, written: Any) -> str:
    if not isinstance(step, Do) or not step.actions.is_gift:
        return _fingerprint(written)
    without_amounts = written | {key: 0 for key in ("coins", "xp") if key in written}
    return f"{_fingerprint(without_amounts)}{AMOUNTS}{step.actions.coins},{step.actions.xp}"


def _labels(scene: Any) -> dict[int, str]:
    """Lists the labels from the raw file, so that one bad step hides no other's mistake."""
    return {
        where[1]: name
        for where, name in walk(scene)
        if len(where) == 3 and where[::2] == ("steps", "label") and isinstance(where[1], int) and isinstance(name, str)
    }


class SceneSchema(CurtainSchema):
    """A scene's own `stage`, `tune` and `cast` act as a first step."""

    steps = doc(Many(StepField(), required=True, validate=filled()), "Lines and other steps, played from the top.")

    class Meta(CurtainSchema.Meta):
        exclude = ("when", "once")

    @pre_load
    def gather_labels(self, written: Any, **_: Any) -> Any:
        know("label", {*_BUILT_IN, *_labels(written).values()})
        return written

    @validates_schema(pass_original=True, skip_on_field_errors=False)
    def refuse_repeated_labels(self, _: Any, written: Any, **__: Any) -> None:
        labels = _labels(written)
        uses = Counter([*_BUILT_IN, *labels.values()])
        if taken := {i: [f"the label {name!r} is already taken"] for i, name in labels.items() if uses[name] > 1}:
            raise ValidationError({"steps": taken})

    @post_load(pass_original=True)
    def finish(self, data: dict[str, Any], original: dict[str, Any], **_: Any) -> Scene:
        steps: list[Step] = []
        if heading := {key: data[key] for key in HEADING if key in data}:
            curtain: Curtain = self.build(heading)
            steps.append(replace(curtain, mark="heading"))
        twins: Counter[str] = Counter()
        for step, written in zip(data["steps"], original["steps"], strict=True):
            mark = _mark(step, written)
            # Twin gifts or fights are remembered apart.
            twins[mark] += step.once
            steps.append(replace(step, mark=f"{mark}-{twins[mark]}" if twins[mark] > 1 else mark))
        return Scene(tuple(steps))
