"""Gear, the effects that it and enemies carry, and shops."""

from typing import Literal

from msgspec import Struct

from webapp.game.combat.attacks import NOTHING, Attack, ByAttack, Element
from webapp.game.story.script import ALWAYS, Condition
from webapp.game.vocabulary import Slot

Trigger = Literal["win", "repeat", "cycle", "unhurt", "desperate", "draw", "hit", "first-hit", "felled", "round"]
EffectAction = Literal[
    "boost", "pierce", "heal", "steal", "hurt", "store", "reflect", "block", "endure", "rule-out", "reverse", "stakes"
]

_ON_WINNING: tuple[EffectAction, ...] = ("boost", "heal", "steal", "pierce")
OUTCOMES: dict[Trigger, tuple[EffectAction, ...]] = {
    "win": _ON_WINNING,
    "repeat": _ON_WINNING,
    "cycle": _ON_WINNING,
    "unhurt": _ON_WINNING,
    "desperate": _ON_WINNING,
    "draw": ("hurt", "store", "heal", "steal"),
    "hit": ("reflect", "hurt", "store"),
    "first-hit": ("block", "reflect", "hurt", "store"),
    "felled": ("endure",),
    "round": ("rule-out", "reverse", "stakes"),
}


class Effect(Struct, frozen=True):
    name: str
    when: Trigger
    do: EffectAction
    about: str = ""
    amount: int = 1  # hearts or coins; a percentage for `reflect`; a multiplier for `stakes`
    attack: Attack | None = None  # only when this attack won or drew the round
    every: int = 1  # rounds
    most: int = 3  # how far `repeat` and `store` build up


class Item(Struct, frozen=True):
    name: str
    art: str
    about: str = ""
    slot: Slot | None = None
    level: int = 1
    power: int = 0  # on top of the level's
    mitigation: ByAttack[int] = NOTHING
    element: Element | None = None
    effects: tuple[Effect, ...] = ()
    price: int | None = None  # without one, it can never be sold
    sound: str | None = None
    colours: dict[str, str] = {}


class Ware(Struct, frozen=True):
    item: str
    when: Condition = ALWAYS


MIX_SIZES = range(2, 5)


class Recipe(Struct, frozen=True):
    item: str
    mix: tuple[Element, ...]
    hint: str


class Shop(Struct, frozen=True):
    name: str
    stock: tuple[Ware, ...]
    greeting: str = ""
    buys: bool = True
    recipes: tuple[Recipe, ...] = ()  # with any, it is a kettle
    art: str | None = None  # the kettle's puppet
