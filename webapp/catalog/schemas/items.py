"""items/*.json, perks/*.json and shops/*.json"""

from typing import Any

from marshmallow import ValidationError, fields, validate, validates_schema
from msgspec.structs import replace

from webapp.catalog.loading.id_index import PRICED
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
    colour,
    filled,
    parent,
    words,
)
from webapp.catalog.schemas.script import condition
from webapp.game.combat.attacks import ATTACKS, Attack
from webapp.game.items.definitions import (
    EFFECT_KINDS,
    MIX_SIZES,
    MOST_PIECES,
    Effect,
    EffectAction,
    Improvement,
    Infusion,
    Item,
    Perk,
    Recipe,
    Shop,
    Trigger,
    Ware,
)
from webapp.game.vocabulary import Slot, Swing


class EffectSchema(Record):
    builds = Effect
    name = doc(words(required=True), "Shown when it takes effect.")
    about = doc(words(), "What it does, in the player's words.")
    when = doc(Keyword("trigger", Trigger, required=True), "What sets it off.")
    do = doc(Keyword("outcome", EffectAction, required=True), "What it does. Each trigger allows only some.")
    amount = doc(WholeNumber(1, 1000), "Hearts or coins; for reflect, a percentage; for stakes, a multiplier.")
    attack = doc(Keyword("attack", Attack), "Only in rounds won or drawn with this attack.")
    every = doc(WholeNumber(1, 100), "For the round trigger: once in this many rounds.")
    round = doc(WholeNumber(1, 100), "For the round trigger: only in this round, or with every, from this round on.")
    status = doc(IdReference("status"), "For inflict, gain and cure: one of the statuses in game.json.")
    most = doc(WholeNumber(1, 100), "How far repeat, streak and store build up.")

    @validates_schema
    def check_pairing(self, data: dict[str, Any], **_: Any) -> None:
        when, do = data["when"], data["do"]
        if when not in EFFECT_KINDS[do].triggers:
            allowed = (action for action, kind in EFFECT_KINDS.items() if when in kind.triggers)
            raise ValidationError(f"{when!r} can only {', '.join(allowed)}", "do")
        if data.get("amount", 1) < (least := EFFECT_KINDS[do].least_amount):
            raise ValidationError(f'"{do}" needs an "amount" of {least} or more', "do")
        if EFFECT_KINDS[do].names_status != ("status" in data):
            raise ValidationError('"inflict", "gain" and "cure" need a "status", and nothing else takes one', "do")
        if "round" in data and when != "round":
            raise ValidationError('needs "when": "round" beside it', "round")
        if "attack" in data and when == "round" and not EFFECT_KINDS[do].all_round:
            raise ValidationError("this effect acts whatever was picked", "attack")

    def build(self, data: dict[str, Any]) -> Effect:
        data.setdefault("every", 0 if "round" in data else 1)
        return Effect(**data)


class ItemSchema(Record):
    builds = Item
    extends = parent("item")
    name = doc(words(required=True), "Shown in the bag and in shops.")
    about = doc(words(), "A line under its name.")
    art = doc(IdReference("gear", required=True), "Its picture, in art/gear.")
    slot = doc(Keyword("slot", Slot), "Where it is worn. An item without one is a keepsake.")
    level = doc(WholeNumber(1, 999), "The level needed to wear it.")
    power = doc(WholeNumber(0, 99), "Added to the level's power, for a sword, shield or sorcery.")
    health = doc(WholeNumber(0, 99), "Added to the level's hearts.")
    mitigation = doc(by_attack(WholeNumber, default=0), "Taken off the damage from each enemy attack.")
    element = doc(IdReference("element"), "For a sorcery only.")
    effects = doc(OneOrMany(fields.Nested(EffectSchema)), "Special rules while it is worn.")
    price = doc(WholeNumber(), "In coins. Without one it can never be sold, so leave it off what the story needs.")
    stacks = doc(Flag(), f"The bag holds up to {MOST_PIECES} of it. For a keepsake or a snack.")
    sound = doc(IdReference("sound"), "Heard when the hero attacks with it.")
    swing = doc(Keyword("swing", Swing), "For a sword only: how the hero attacks with it.")
    colours = doc(Dictionary(words(), colour()), "New values for the wearer's colour variables.")

    @validates_schema
    def check_slot(self, data: dict[str, Any], **_: Any) -> None:
        if data.get("power") and data.get("slot") not in ATTACKS:
            raise ValidationError("only a sword, shield or sorcery has power", "power")
        if "element" in data and data.get("slot") != "sorcery":
            raise ValidationError("only a sorcery has an element", "element")
        if "swing" in data and data.get("slot") != "sword":
            raise ValidationError("only a sword has a swing", "swing")
        if data.get("stacks") and data.get("slot") not in (None, "snack"):
            raise ValidationError('only a snack, or a keepsake with no "slot", stacks', "stacks")


class PerkSchema(Record):
    builds = Perk
    name = doc(words(required=True), "Shown when it is offered, and in the bag.")
    about = doc(words(required=True), "What it does, in the player's words.")
    art = doc(IdReference("gear", required=True), "Its picture, in art/gear.")
    health = doc(WholeNumber(0, 99), "Added to the level's hearts.")
    effects = doc(OneOrMany(fields.Nested(EffectSchema)), "Special rules, in every fight but a duel.")


class WareSchema(Record):
    builds = Ware
    item = doc(IdReference(PRICED, required=True), "An item with a price.")
    when = doc(condition(data_key="if"), "On sale only while this holds.")


class RecipeSchema(Record):
    builds = Recipe
    item = doc(IdReference("item", required=True), "The spell that it makes.")
    mix = doc(
        Many(IdReference("element"), required=True, validate=validate.Length(min(MIX_SIZES), max(MIX_SIZES))),
        "Two to four spirits, in any order.",
    )
    hint = doc(words(required=True), "What the kettle says when a failed mix comes close to it.")


class ImprovementSchema(Record):
    builds = Improvement
    price = doc(WholeNumber(required=True), "In coins.")
    level = doc(WholeNumber(1, 999), "The level that the hero needs.")


class InfusionSchema(Record):
    builds = Infusion
    price = doc(WholeNumber(required=True), "In coins.")
    spirits = doc(WholeNumber(1, 99, required=True), "How many spirits of the element it uses up.")


class ShopSchema(Record):
    name = doc(words(required=True), "The sign over the shop.")
    greeting = doc(words(), "What the keeper says.")
    keeper = doc(IdReference("actor"), "Who says the greeting. Without one, it is the last actor to come on stage.")
    buys = doc(Flag(), "Whether the hero can sell here.")
    stock = doc(Many(Shorthand(WareSchema, "item")), "What is on sale.")
    recipes = doc(Many(fields.Nested(RecipeSchema), validate=filled()), "Makes it a kettle, which has no stock.")
    art = doc(IdReference("puppet"), "A kettle's picture, in art/puppets.")
    wearable_only = doc(Flag(), "Whether a kettle holds back a spell until the hero has the level to wear it.")
    improvements = doc(
        Many(fields.Nested(ImprovementSchema), validate=filled()),
        "Makes it a smithy, which has no stock. The first takes an item's power to 1, the second to 2, and so on.",
    )
    infusion = doc(fields.Nested(InfusionSchema), "What a smithy asks for giving a sword or shield an element.")

    @validates_schema
    def check_trade(self, data: dict[str, Any], **_: Any) -> None:
        if data.keys().isdisjoint(("stock", "recipes", "improvements")):
            raise ValidationError("this key is missing", "stock")
        if "recipes" in data and "stock" in data:
            raise ValidationError('a kettle sells nothing; keep "stock" or "recipes"', "stock")
        if "improvements" in data and ("stock" in data or "recipes" in data):
            raise ValidationError('a smithy has no "stock" or "recipes"; give it a shop of its own', "improvements")
        if "infusion" in data and "improvements" not in data:
            raise ValidationError('only a smithy infuses; add "improvements"', "infusion")
        makes: dict[tuple[str, ...], str] = {}
        for index, recipe in enumerate(data.get("recipes", ())):
            if (rival := makes.setdefault(tuple(sorted(recipe.mix)), recipe.item)) != recipe.item:
                raise ValidationError({"recipes": {index: {"mix": [f"this mix already makes {rival!r}"]}}})

    def build(self, data: dict[str, Any]) -> Shop:
        return Shop(**data) if "stock" in data else replace(Shop(stock=(), **data), buys=False)
