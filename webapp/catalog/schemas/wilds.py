"""wilds.json"""

from collections.abc import Iterator
from typing import Any

from marshmallow import ValidationError, fields, validate, validates_schema
from msgspec.structs import replace

from webapp.catalog.schemas.descriptions import doc
from webapp.catalog.schemas.enemies import QuirkSchema
from webapp.catalog.schemas.fields import (
    Dictionary,
    IdReference,
    Keyword,
    Many,
    Number,
    OneOrMany,
    Record,
    WholeNumber,
    colour,
    filled,
    percent,
    unknown,
    words,
)
from webapp.catalog.schemas.scenery import SURFACES, PropSchema, ScatterSchema, TintedProp, several, tint
from webapp.game.combat.enemies import Cue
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
        exclude = ("after", "when")


class LifeSchema(PropSchema):
    class Meta(Record.Meta):
        exclude = ("at", "after", "when")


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
    outgrown = doc(WholeNumber(), "This many levels below the hero, enemies pay no experience.")
    about = doc(words(), "Its line in a run's bestiary, in place of its own.")
    quips = doc(Dictionary(Keyword("cue", Cue), OneOrMany(words())), "What it says, which must be true of any rule.")


class GuardianSchema(Record):
    usual = config.Champion()
    name = doc(words(), "What it is called. {foe} is the enemy's own name.")
    health = doc(WholeNumber(1, 1000), "As a percentage of an ordinary enemy's.")
    pay = doc(WholeNumber(0, 1000), "As a percentage of an ordinary enemy's.")
    size = doc(WholeNumber(50, 200), "As a percentage of its usual size.")
    tells = doc(percent(), "The least percentage of rounds on which it shows its pick.")
    power = doc(WholeNumber(1, 1000), "As a percentage of an ordinary enemy's.")
    heals = doc(percent(), "The percentage of the hero's hearts that beating it gives back.")
    says = doc(words(), "Its line as it changes its rule, at half health.")

    def build(self, data: dict[str, Any]) -> config.Champion:
        return replace(self.usual, **data)


class EliteSchema(GuardianSchema):
    usual = config.USUAL_ELITE


class BossSchema(GuardianSchema):
    usual = config.USUAL_BOSS


class StopsSchema(Record):
    builds = config.Stops
    elite = doc(WholeNumber(0, 8), "Hard fights for a relic.")
    campfire = doc(WholeNumber(0, 8), "Places to rest or practise.")
    pedlar = doc(WholeNumber(0, 8), "Sellers of relics and meals. A game without relics has none.")
    event = doc(WholeNumber(0, 8), "Scenes from events.")


class CampfiresSchema(Record):
    builds = config.Campfires
    heals = doc(percent(), "The percentage of the hero's hearts that a rest gives back.")
    power = doc(WholeNumber(1, 99), "What practice adds to one attack instead.")


class PedlarsSchema(Record):
    builds = config.Pedlars
    keeper = doc(IdReference("actor"), "Who sells.")
    greeting = doc(words(), "What they say.")
    wares = doc(WholeNumber(1, 6), "How many relics are on sale.")
    meal_price = doc(WholeNumber(), "In coins.")
    meal_heals = doc(percent(), "The percentage of the hero's hearts that the meal gives back.")


class TierSchema(Record):
    builds = config.Tier
    about = doc(words(), "What it adds, in the player's words.")
    health = doc(WholeNumber(0, 1000), "Enemies have this many percent more hearts.")
    power = doc(WholeNumber(0, 1000), "Enemies hit this many percent harder.")
    feints = doc(percent(), "Percentage points off the strength of every rule, down to 50.")
    hearts = doc(WholeNumber(0, 98), "The hero has this many fewer.")
    healing = doc(percent(), "Rests, meals and beaten guardians heal this many percent less.")
    prices = doc(WholeNumber(0, 1000), "Pedlars ask this many percent more.")
    draft = doc(WholeNumber(0, 2), "There are this many fewer relics to choose from.")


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
    text_open = doc(words(), "The goal once the guardian is beaten. Without it, the name is shown.")
    text_boss = doc(words(), "The goal on a boss's map.")
    text_won = doc(words(), "The goal once that boss is beaten.")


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
    rate = doc(percent(), "The percentage of landings on bare road that bring a fight.")
    encounters = doc(WholeNumber(0, 5), "The most enemies that bar a map's roads, besides its guardian.")
    foes = doc(fields.Nested(EnemyScalingSchema), "How enemies grow.")
    guardian = doc(fields.Nested(GuardianSchema), "How a guardian differs.")
    chests = doc(fields.Nested(HoardsSchema), "The chests on each map.")
    depths = doc(WholeNumber(1, 100), "The depth at which a boss waits, and again at each multiple of it.")
    elite = doc(fields.Nested(EliteSchema), "How an elite differs.")
    boss = doc(fields.Nested(BossSchema), "How a boss differs.")
    bosses = doc(Many(IdReference("enemy")), "One of these ends a run. Without any, a guardian does.")
    events = doc(Many(IdReference("scene")), "Scenes that are met by the road.")
    rules = doc(Many(fields.Nested(QuirkSchema)), "The quirks that are dealt to enemies. Without any, their own are.")
    stops = doc(fields.Nested(StopsSchema), "How many of each a map is dealt, beside its encounters and chests.")
    campfire = doc(fields.Nested(CampfiresSchema), "What a campfire offers.")
    pedlar = doc(fields.Nested(PedlarsSchema), "What a pedlar offers.")
    tiers = doc(
        Many(fields.Nested(TierSchema), validate=filled()), "Each adds to those before, and a win opens the next."
    )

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
