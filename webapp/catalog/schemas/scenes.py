"""scenes/*.json"""

from collections import Counter
from functools import reduce
from typing import Any

from marshmallow import ValidationError, post_load, pre_load, validates_schema
from marshmallow.exceptions import SCHEMA

from webapp.catalog.loading.flattening import flatten
from webapp.catalog.loading.source_files import Where, walk
from webapp.catalog.schemas.descriptions import doc
from webapp.catalog.schemas.fields import Many, filled, know
from webapp.catalog.schemas.steps import CurtainSchema, StepField
from webapp.game.story.script import END, LEAVE, NEXT, Scene

HEADING = ("stage", "tune", "cast")
_BUILT_IN = (NEXT, END, LEAVE)


def _labels(scene: Any) -> dict[Where, str]:
    """Lists the labels by their steps' paths. It reads the raw file, so that one bad step hides no other's mistake."""
    return {where[:-1]: name for where, name in walk(scene) if where[2:][-1:] == ("label",) and isinstance(name, str)}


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
        taken: dict[Any, Any] = {}
        for where, name in labels.items():
            if uses[name] > 1:
                step = reduce(lambda parent, key: parent.setdefault(key, {}), where, taken)
                step[SCHEMA] = [f"the label {name!r} is already taken"]
        if taken:
            raise ValidationError(taken)

    @post_load(pass_original=True)
    def finish(self, data: dict[str, Any], original: dict[str, Any], **_: Any) -> Scene:
        heading = {key: data[key] for key in HEADING if key in data}
        return flatten(self.build(heading) if heading else None, data["steps"], original)
