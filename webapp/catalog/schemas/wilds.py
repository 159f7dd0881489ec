"""wilds.json"""

from collections.abc import Iterator
from typing import Any

from marshmallow import ValidationError, fields, validate, validates_schema

from webapp.catalog.schemas.descriptions import doc
from webapp.catalog.schemas.fields import (
    Dictionary,
    IdReference,
    Keyword,
    Many,
    Number,
    Record,
    WholeNumber,
    colour,
    filled,
    percent,
    unknown,
    words,
)
from webapp.catalog.schemas.scenery import SURFACES, PropSchema, ScatterSchema, TintedProp, several, tint
from webapp.game.wilds import config


class GrowthSchema(Record):
    builds = config.Growth
    base = doc(Number(0, 1000, required=True), "What it starts from.")
    each = doc(Number(0, 1000, required=True), "What each step adds.")


class SceneryLayerSchema(ScatterSchema):
    class Meta(Record.Meta):
        exclude = ("seed", "region")


class FixtureSchema(PropSchema):
    class Meta(Record.Meta):
        exclude = ("after",)


class LifeSchema(PropSchema):
    class Meta(Record.Meta):
        exclude = ("at", "after")


class LandmarkSchema(Record):
    builds = config.Landmark
    props = doc(several(FixtureSchema), "As in a scenery file, but placed about [0, 0].")
    radius = doc(WholeNumber(20, 200), "The room that it needs.")
    ground = doc(Keyword("ground", config.Ground), "What it stands on.")
    light = doc(colour(), "Of a pool of light round it.")
    crop = doc(IdReference("prop"), "What grows in a field.")
    soil = doc(colour(), "Of a field.")

    @validates_schema
    def check_field(self, data: dict[str, Any], **_: Any) -> None:
        if data.get("ground") == "field" and "crop" not in data:
            raise ValidationError('a field needs a "crop"', "ground")


class BiomeSchema(Record):
    builds = config.Biome
    name = doc(words(required=True), "The name of its maps.")
    stage = doc(IdReference("stage", required=True), "The backdrop of its fights.")
    tune = doc(IdReference("tune", required=True), "Its music.")
    enemies = doc(Many(IdReference("enemy"), required=True, validate=filled()), "Its wanderers and encounters.")
    guardians = doc(Many(IdReference("enemy"), required=True, validate=filled()), "One of these bars the way deeper.")
    tier = doc(WholeNumber(1), "A run meets the biomes of a lower tier first.")
    lie = doc(Keyword("lie", config.Lie), "The shape of its land.")
    sheets = doc(Many(IdReference("sheet")), "The files in art/props that its props come from.")
    colours = doc(Dictionary(Keyword("surface", SURFACES), tint()), "Three colours for each surface.")
    scatter = doc(several(SceneryLayerSchema), "Layers of props sown over the whole map, in order.")
    groves = doc(several(SceneryLayerSchema), "Layers sown first, each over a patch of its own.")
    landmarks = doc(several(LandmarkSchema), "Each map has some of these beside its roads.")
    gate = doc(fields.Nested(LandmarkSchema), "Stands behind the way deeper.")
    bridge = doc(IdReference("prop"), "With one, a river crosses most of its maps.")
    clouds = doc(Many(TintedProp()), "Props for the sky.")
    peaks = doc(Many(TintedProp()), "Large props for the horizon of an inland map.")
    life = doc(several(LifeSchema), "Moving props that hover near the roads.")

    @validates_schema
    def check_cave(self, data: dict[str, Any], **_: Any) -> None:
        if data.get("lie") == "cave" and "bridge" in data:
            raise ValidationError("a cave has no river to bridge", "bridge")


class EnemyScalingSchema(Record):
    builds = config.EnemyScaling
    level = doc(fields.Nested(GrowthSchema), "An enemy's level, by depth.")
    health = doc(fields.Nested(GrowthSchema), "Its hearts, by level.")
    power = doc(fields.Nested(GrowthSchema), "The mean power of its picks, by level.")
    xp = doc(fields.Nested(GrowthSchema), "The experience that it pays, by level.")
    coins = doc(fields.Nested(GrowthSchema), "The coins that it pays, by level.")
    outgrown = doc(WholeNumber(), "This many levels below the hero, enemies pay no experience and stop wandering.")


class GuardianSchema(Record):
    builds = config.Guardian
    name = doc(words(), "What it is called. {foe} is the enemy's own name.")
    health = doc(WholeNumber(1, 1000), "As a percentage of an ordinary enemy's.")
    pay = doc(WholeNumber(0, 1000), "As a percentage of an ordinary enemy's.")
    size = doc(WholeNumber(50, 200), "As a percentage of its usual size.")
    tells = doc(percent(), "The least percentage of rounds on which it shows its pick.")


class GiftSchema(Record):
    builds = config.Gift
    item = doc(IdReference("item", required=True), "What is found.")
    depth = doc(WholeNumber(1), "The least depth at which it is.")


class HoardsSchema(Record):
    builds = config.Hoards
    count = doc(WholeNumber(0, 8), "Chests on each map.")
    coins = doc(fields.Nested(GrowthSchema), "About how many one holds, by the enemies' level.")
    gifts = doc(several(GiftSchema), "Items that one may hold too.")
    gift_share = doc(percent(), "The percentage that hold an item.")
    mimic = doc(IdReference("enemy"), "The enemy that some really are.")
    mimic_share = doc(percent(), "The percentage that are.")


class WayDeeperSchema(Record):
    builds = config.WayDeeper
    name = doc(words(required=True), "On its ribbon.")
    text = doc(words(required=True), "The goal shown on the map. {depth} is the present depth.")


class WildsSchema(Record):
    builds = config.Wilds
    name = doc(words(required=True), "Of all these maps together.")
    way = doc(fields.Nested(WayDeeperSchema, required=True), "The way deeper.")
    biomes = doc(
        Many(
            fields.Nested(BiomeSchema),
            required=True,
            validate=validate.Length(1, 100, error="expected {min} to {max} biomes"),
        ),
        "The kinds of country.",
    )
    tints = doc(Dictionary(fields.String(), tint()), "Named colours for props: fill, shadow and highlight.")
    rate = doc(percent(), "The percentage of landings on a path that bring a fight.")
    encounters = doc(WholeNumber(0, 5), "The most enemies that bar a map's roads, besides its guardian.")
    foes = doc(fields.Nested(EnemyScalingSchema), "How enemies grow.")
    guardian = doc(fields.Nested(GuardianSchema), "How a guardian differs.")
    chests = doc(fields.Nested(HoardsSchema), "What is hidden on each map.")

    @validates_schema
    def refuse_unknown_tints(self, data: dict[str, Any], **_: Any) -> None:
        known = data.get("tints", {})
        problems = {
            index: [unknown("tint", name, known) for name in sorted(strays)]
            for index, biome in enumerate(data["biomes"])
            if (strays := set(_tints_used(biome)) - {"", *known})
        }
        if problems:
            raise ValidationError({"biomes": problems})


def _tints_used(biome: config.Biome) -> Iterator[str]:
    fixtures = [prop for landmark in (biome.gate, *biome.landmarks) for prop in landmark.props]
    yield from (prop.get("tint", "") for prop in (*fixtures, *biome.life))
    mixed = [entry for layer in biome.scatter + biome.groves for entry in layer["mix"]]
    yield from (entry.partition(":")[2] for entry in (*mixed, *biome.clouds, *biome.peaks))
