"""items/*.json and shops/*.json"""

from typing import Any

from marshmallow import ValidationError, fields, validates_schema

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
    colour,
    words,
)
from webapp.catalog.schemas.script import condition
from webapp.game.attacks import ATTACKS, Attack, Element
from webapp.game.items import OUTCOMES, Effect, Item, Outcome, Shop, Trigger, Ware
from webapp.game.words import Slot


class EffectSchema(Record):
    builds = Effect
    name = words(required=True)
    about = words()
    when = Word("trigger", Trigger, required=True)
    do = Word("outcome", Outcome, required=True)
    amount = Whole(1, 1000)
    attack = Word("attack", Attack)
    every = Whole(1, 100)
    most = Whole(1, 100)

    @validates_schema
    def check_pairing(self, data: dict[str, Any], **_: Any) -> None:
        if data["do"] not in (outcomes := OUTCOMES[data["when"]]):
            raise ValidationError(f"{data['when']!r} can only {', '.join(outcomes)}", "do")


class ItemSchema(Record):
    builds = Item
    name = words(required=True)
    about = words()
    art = Ref("gear", required=True)
    slot = Word("slot", Slot)
    level = Whole(1, 999)
    power = Whole(0, 99)
    mitigation = by_attack(Whole, default=0)
    element = Word("element", Element)
    effects = OneOrMany(fields.Nested(EffectSchema))
    price = Whole()
    sound = Ref("sound")
    colours = Table(words(), colour())

    @validates_schema
    def check_slot(self, data: dict[str, Any], **_: Any) -> None:
        if data.get("power") and data.get("slot") not in ATTACKS:
            raise ValidationError("only a sword, shield or sorcery has power", "power")
        if "element" in data and data.get("slot") != "sorcery":
            raise ValidationError("only a sorcery has an element", "element")


class WareSchema(Record):
    builds = Ware
    item = Ref("item with a price", required=True)
    when = condition(data_key="if")


class ShopSchema(Record):
    builds = Shop
    name = words(required=True)
    greeting = words()
    buys = Switch()
    stock = Many(Shorthand(WareSchema, "item"), required=True)
