"""relics/*.json and kits/*.json"""

from functools import partial

from marshmallow import fields

from webapp.catalog.schemas.descriptions import doc
from webapp.catalog.schemas.enemies import TrickSchema
from webapp.catalog.schemas.fields import IdReference, Many, OneOrMany, Record, WholeNumber, by_attack, words
from webapp.catalog.schemas.items import EffectSchema
from webapp.game.wilds.config import Kit, Relic


class RelicSchema(Record):
    builds = Relic
    name = doc(words(required=True), "Shown when it is offered, and during the run.")
    about = doc(words(required=True), "What it does, in the player's words.")
    art = doc(IdReference("gear", required=True), "Its picture, in art/gear.")
    health = doc(WholeNumber(-99, 99), "Added to the hero's hearts.")
    power = doc(by_attack(partial(WholeNumber, -99, 99), default=0), "Added to each attack.")
    mitigation = doc(by_attack(WholeNumber, default=0), "Taken off the damage from each enemy attack.")
    effects = doc(OneOrMany(fields.Nested(EffectSchema)), "Special rules, as on gear.")
    tricks = doc(OneOrMany(fields.Nested(TrickSchema)), "More ways to spend Nerve.")
    price = doc(WholeNumber(), "What a pedlar asks.")
    most = doc(WholeNumber(1, 99), "How many of it one hero can carry.")
    family = doc(words(), "A word for its build. sss balance --wilds --builds tries a player who favours each.")


class KitSchema(Record):
    builds = Kit
    name = doc(words(required=True), "Shown at the gate.")
    about = doc(words(required=True), "A line under its name.")
    health = doc(WholeNumber(1, 99, required=True), "The hearts that a run starts with.")
    power = doc(by_attack(partial(WholeNumber, 1, 99), required=True), "The power of each attack.")
    gear = doc(Many(IdReference("item")), "Items that are worn for their looks and sounds alone.")
    relics = doc(Many(IdReference("relic")), "Carried from the start.")
    tricks = doc(OneOrMany(fields.Nested(TrickSchema)), "Its ways to spend Nerve.")
    needs_tier = doc(WholeNumber(0, 99), "It is locked until this tier has been won.")
