"""A map's scenery. Only the browser draws it, so this checks the file and builds nothing."""

from collections.abc import Iterator
from typing import Any

from marshmallow import ValidationError, fields, validate, validates_schema

from webapp.catalog.fields import (
    Many,
    Number,
    Record,
    Ref,
    Switch,
    Table,
    Whole,
    Word,
    check_id,
    colour,
    filled,
    unknown,
)

MOTIONS = ("bob", "breathe", "drift", "flicker", "flutter", "fly", "peek", "pulse", "rise", "spin", "sway")
SURFACES = ("bedrock", "cliff", "ground", "hills", "paving", "road", "water", "woods")
FARTHEST = 6000


def pair(inner: Number, expected: str, **kwargs: Any) -> Many:
    return Many(inner, validate=validate.Length(equal=2, error=f"expected {expected}"), **kwargs)


def point(**kwargs: Any) -> Many:
    return pair(Number(-FARTHEST, FARTHEST), "[x, y]", **kwargs)


def points(least: int, each: Many | None = None, **kwargs: Any) -> Many:
    enough = validate.Length(min=least, error="needs at least {min} points")
    return Many(each or point(), validate=enough, **kwargs)


def shore_point() -> Many:
    expected = validate.Length(2, 3, error="expected [x, y] or [x, y, cliff height]")
    return Many(Number(-FARTHEST, FARTHEST), validate=expected)


def tint() -> Many:
    return Many(colour(), validate=validate.Length(equal=3, error="expected three colours"))


def several(schema: type[Record]) -> Many:
    return Many(fields.Nested(schema))


class TintedProp(fields.String):
    """`oak`, or `oak:autumn`."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        word = super()._deserialize(value, *args, **kwargs)
        check_id("prop", word.partition(":")[0])
        return word


class CaveSchema(Record):
    wall = Number(0, 200, required=True)
    tunnel = Number(40, 400, required=True)


class LandSchema(Record):
    outline = points(3, shore_point(), required=True)
    cliff = Number(0, 200)
    raised = Switch()


class RiverSchema(Record):
    line = points(2, required=True)
    width = Number(10, 300, required=True)
    falls = Number(0, 300)


class FieldSchema(Record):
    outline = Many(point(), required=True, validate=validate.Length(equal=4, error="expected four corners"))
    crop = Ref("prop", required=True)
    soil = colour(required=True)
    gap = Number(8, 200, required=True)


class ClearingSchema(Record):
    at = point(required=True)
    radius = Number(20, 1000, required=True)


class LightSchema(ClearingSchema):
    colour = colour(required=True)


class StillPropSchema(Record):
    prop = Ref("prop", required=True)
    at = point(required=True)
    scale = Number(0.1, 5)
    tint = fields.String()
    flip = Switch()


class PropSchema(StillPropSchema):
    snug = Switch()
    over = Switch()
    motion = Word("motion", MOTIONS)
    after = fields.String()


class ScatterSchema(Record):
    seed = Whole(required=True)
    mix = Many(TintedProp(), required=True, validate=filled())
    gap = Number(16, 2000, required=True)
    region = points(3)
    scale = pair(Number(0.1, 5), "[smallest, largest]")
    clump = Whole(1, 12)
    woods = Switch()
    beyond = Switch()


class BendSchema(Record):
    start = fields.String(data_key="from", required=True)
    to = fields.String(required=True)
    via = Many(point(), required=True)


class RibbonSchema(Record):
    at = point(required=True)
    name = fields.String()


class ScenerySchema(Record):
    size = pair(Number(200, FARTHEST), "[width, height]")
    backdrop = Ref("backdrop")
    sheets = Many(Ref("sheet"))
    horizon = Number(0, FARTHEST)
    cave = fields.Nested(CaveSchema)
    colours = Table(Word("surface", SURFACES), tint())
    tints = Table(fields.String(), tint())
    lands = several(LandSchema)
    beaches = Many(points(3))
    lakes = Many(points(3))
    rivers = several(RiverSchema)
    farmland = Many(fields.Nested(FieldSchema), data_key="fields")  # `fields` is marshmallow's own
    squares = Many(points(3))
    trails = Many(points(2))
    clearings = several(ClearingSchema)
    lights = several(LightSchema)
    skyline = several(StillPropSchema)
    props = several(PropSchema)
    scatter = several(ScatterSchema)
    bends = several(BendSchema)
    ribbons = Table(fields.String(), fields.Nested(RibbonSchema))
    tour = Many(point())

    @validates_schema
    def refuse_unknown_tints(self, data: dict[str, Any], **_: Any) -> None:
        known = data.get("tints", {})
        problems: dict[str, dict[int, dict[str, list[str]]]] = {}
        for section, index, key, name in tints_used(data):
            if name and name not in known:
                problems.setdefault(section, {})[index] = {key: [unknown("tint", name, known)]}
        if problems:
            raise ValidationError(problems)


def tints_used(scenery: dict[str, Any]) -> Iterator[tuple[str, int, str, str]]:
    for section in ("skyline", "props"):
        for index, prop in enumerate(scenery.get(section, ())):
            yield section, index, "tint", prop.get("tint", "")
    for index, layer in enumerate(scenery.get("scatter", ())):
        for entry in layer["mix"]:
            yield "scatter", index, "mix", entry.partition(":")[2]
