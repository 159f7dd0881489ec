"""A map's scenery. Only the browser draws it, so the game keeps nothing of it but its conditions."""

from collections.abc import Iterator
from typing import Any

from marshmallow import ValidationError, fields, validate, validates_schema

from webapp.catalog.schemas.descriptions import doc
from webapp.catalog.schemas.fields import (
    Dictionary,
    Flag,
    IdReference,
    Keyword,
    Many,
    Number,
    Record,
    WholeNumber,
    check_id,
    colour,
    filled,
    unknown,
)
from webapp.catalog.schemas.script import condition
from webapp.game.story.script import Condition

MOTIONS = ("bob", "breathe", "drift", "flicker", "flutter", "fly", "peek", "pulse", "rise", "spin", "sway")
SURFACES = ("bedrock", "cliff", "ground", "hills", "paving", "road", "water", "woods")
FARTHEST = 6000


def _exactly(length: int, inner: fields.Field[Any], expected: str, **kwargs: Any) -> Many:
    error = f"expected {expected}"
    return Many(inner, validate=validate.Length(equal=length, error=error), error_messages={"invalid": error}, **kwargs)


def pair(inner: Number, expected: str, **kwargs: Any) -> Many:
    return _exactly(2, inner, expected, **kwargs)


def point(**kwargs: Any) -> Many:
    return pair(Number(-FARTHEST, FARTHEST), "[x, y]", **kwargs)


def points(least: int, each: Many | None = None, **kwargs: Any) -> Many:
    enough = validate.Length(min=least, error="needs at least {min} points")
    return Many(each or point(), validate=enough, **kwargs)


def shore_point() -> Many:
    expected = validate.Length(2, 3, error="expected [x, y] or [x, y, cliff height]")
    return Many(Number(-FARTHEST, FARTHEST), validate=expected)


def tint() -> Many:
    return _exactly(3, colour(), "three colours in [ ], such as a fill, its shadow and its highlight")


def several(schema: type[Record]) -> Many:
    return Many(fields.Nested(schema))


class TintedProp(fields.String):
    """`oak`, or `oak:autumn`."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        word = super()._deserialize(value, *args, **kwargs)
        check_id("prop", word.partition(":")[0])
        return word


class CaveSchema(Record):
    wall = doc(Number(0, 200, required=True), "The height of the walls.")
    tunnel = doc(Number(40, 400, required=True), "The width of the tunnels.")


class LandSchema(Record):
    outline = doc(points(3, shore_point(), required=True), "Its shore. A third number is the cliff's height there.")
    cliff = doc(Number(0, 200), "The height of its cliffs.")
    raised = doc(Flag(), "A plateau on an earlier land.")


class RiverSchema(Record):
    line = doc(points(2, required=True), "Its course, from source to mouth.")
    width = doc(Number(10, 300, required=True), "From bank to bank.")
    falls = doc(Number(0, 300), "The height of a waterfall at its end.")


class FieldSchema(Record):
    outline = doc(
        Many(point(), required=True, validate=validate.Length(equal=4, error="expected four corners")),
        "Four corners, from the top left.",
    )
    crop = doc(IdReference("prop", required=True), "The prop that grows in it.")
    soil = doc(colour(required=True), "The colour of the ground.")
    gap = doc(Number(8, 200, required=True), "The spacing of the plants.")


class ClearingSchema(Record):
    at = doc(point(required=True), "Its middle.")
    radius = doc(Number(20, 1000, required=True), "How far it reaches.")


class LightSchema(ClearingSchema):
    colour = doc(colour(required=True), "The colour of the light.")


class StillPropSchema(Record):
    prop = doc(IdReference("prop", required=True), "An id in one of the sheets.")
    at = doc(point(required=True), "Where its foot stands.")
    scale = doc(Number(0.1, 5), "1 is as drawn.", default=1)
    tint = doc(fields.String(), "One of this file's tints.")
    flip = doc(Flag(), "Mirrors it.", default=False)


class PropSchema(StillPropSchema):
    snug = doc(Flag(), "Scatter may crowd it.", default=False)
    over = doc(Flag(), "It lies over the roads, as a bridge must.", default=False)
    motion = doc(Keyword("motion", MOTIONS), "How it moves about its foot.")
    after = doc(fields.String(), "It shows once this node is done.")
    when = doc(condition(data_key="if"), "It shows only while this holds.")


class ScatterSchema(Record):
    seed = doc(WholeNumber(required=True), "Any whole number. Changing it reshuffles this layer.")
    mix = doc(Many(TintedProp(), required=True, validate=filled()), "Props to draw from, as oak or oak:autumn.")
    gap = doc(Number(16, 2000, required=True), "The spacing of the props.")
    region = doc(points(3), "An outline to stay inside. Without it, the whole map.")
    scale = doc(pair(Number(0.1, 5), "[smallest, largest]"), "The smallest and largest sizes.", default=[0.64, 0.92])
    clump = doc(WholeNumber(1, 12), "How many grow together.", default=1)
    woods = doc(Flag(), "The ground darkens under it, and it leaves clearings open.", default=False)
    beyond = doc(Flag(), "It goes on the open sea, or in a cave's rock.", default=False)


class BendSchema(Record):
    start = doc(fields.String(data_key="from", required=True), "The node at one end of the road.")
    to = doc(fields.String(required=True), "The node at the other end.")
    via = doc(Many(point(), required=True), "Points that the road passes through.")


class RibbonSchema(Record):
    at = doc(point(required=True), "Where the node's name hangs.")
    name = doc(fields.String(), "Shown even before the node is found.")


class ScenerySchema(Record):
    size = doc(
        pair(Number(200, FARTHEST), "[width, height]"), "Without it, the map reaches 200 past the farthest node."
    )
    overview = doc(
        pair(Number(200, FARTHEST), "[width, height]"), "How much of the map a small screen zooms out to show."
    )
    backdrop = doc(IdReference("backdrop"), "A painting of the whole map, in art/maps.")
    sheets = doc(Many(IdReference("sheet")), "The files in art/props that its props come from.")
    horizon = doc(Number(0, FARTHEST), "The y above which there is sky.")
    cave = doc(fields.Nested(CaveSchema), "Makes the map solid rock, dug out along roads and at clearings.")
    colours = doc(Dictionary(Keyword("surface", SURFACES), tint()), "Three colours for each surface.")
    tints = doc(Dictionary(fields.String(), tint()), "Named colours for props: fill, shadow and highlight.")
    lands = doc(several(LandSchema), "Islands and plateaus.")
    beaches = doc(Many(points(3)), "Outlines of sand.")
    lakes = doc(Many(points(3)), "Outlines of fresh water.")
    rivers = doc(several(RiverSchema), "Running water.")
    farmland = doc(
        Many(fields.Nested(FieldSchema), data_key="fields"), "Rows of crops."
    )  # `fields` is marshmallow's own
    squares = doc(Many(points(3)), "Outlines of paving.")
    trails = doc(Many(points(2)), "Lines that look like roads but are never walked.")
    boardwalks = doc(Flag(), "Draws the roads as planks on posts.")
    clearings = doc(several(ClearingSchema), "Gaps in woods; in a cave, chambers.")
    lights = doc(several(LightSchema), "Pools of light on the ground.")
    skyline = doc(several(StillPropSchema), "Props in the sky, behind the far hills.")
    props = doc(several(PropSchema), "Things placed one by one.")
    scatter = doc(several(ScatterSchema), "Layers of props sown at random, in order.")
    bends = doc(several(BendSchema), "The shapes of particular roads.")
    ribbons = doc(Dictionary(fields.String(), fields.Nested(RibbonSchema)), "Where nodes' names hang, by node.")
    tour = doc(Many(point()), "Points that the camera drifts over on a first visit.")

    @validates_schema
    def refuse_unknown_tints(self, data: dict[str, Any], **_: Any) -> None:
        known = data.get("tints", {})
        problems: dict[str, dict[int, dict[str, list[str]]]] = {}
        for section, index, key, name in tints_used(data):
            if name and name not in known:
                problems.setdefault(section, {})[index] = {key: [unknown("tint", name, known)]}
        if problems:
            raise ValidationError(problems)


def prop_conditions(scenery: dict[str, Any]) -> dict[int, Condition]:
    return {index: prop["when"] for index, prop in enumerate(scenery.get("props", ())) if "when" in prop}


def tints_used(scenery: dict[str, Any]) -> Iterator[tuple[str, int, str, str]]:
    for section in ("skyline", "props"):
        for index, prop in enumerate(scenery.get(section, ())):
            yield section, index, "tint", prop.get("tint", "")
    for index, layer in enumerate(scenery.get("scatter", ())):
        for entry in layer["mix"]:
            yield "scatter", index, "mix", entry.partition(":")[2]
