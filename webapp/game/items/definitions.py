"""The definitions of items and perks, of the effects that they and enemies carry, and of shops."""

from typing import Literal

from msgspec import Struct

from webapp.game.combat.attacks import NOTHING, Attack, ByAttack, Element
from webapp.game.story.script import ALWAYS, Condition
from webapp.game.vocabulary import Slot, Swing

Trigger = Literal[
    "win", "repeat", "cycle", "unhurt", "desperate", "streak", "revenge", "finishing", "draw", "hit", "first-hit",
    "felled", "victory", "round",
]  # fmt: skip
EffectAction = Literal[
    "boost", "pierce", "heal", "steal", "hurt", "store", "reflect", "block", "endure", "rule-out", "reverse", "stakes",
    "nerve", "suffer", "inflict", "gain", "cure",
]  # fmt: skip


class EffectKind(Struct, frozen=True):
    """What the loader and mirroring enemies need to know of an action. Its rule is in `combat/rounds/`."""

    triggers: tuple[Trigger, ...]
    least_amount: int = 1
    symmetric: bool = True  # it means the same for a hero and an enemy, so an enemy may mirror it
    all_round: bool = False  # it holds for a whole round, instead of acting as the round ends
    names_status: bool = False


_ON_WIN: tuple[Trigger, ...] = ("win", "repeat", "cycle", "unhurt", "desperate", "streak", "revenge", "finishing")
_ON_HIT: tuple[Trigger, ...] = ("hit", "first-hit")
_ON_ANY: tuple[Trigger, ...] = ("draw", *_ON_WIN, *_ON_HIT, "round")
EFFECT_KINDS: dict[EffectAction, EffectKind] = {
    "boost": EffectKind(_ON_WIN),
    "block": EffectKind(("first-hit",)),
    "reflect": EffectKind(_ON_HIT),
    "hurt": EffectKind(("draw", *_ON_HIT, "round")),
    "suffer": EffectKind(("round",)),
    "store": EffectKind(("draw", *_ON_HIT, "round")),
    "heal": EffectKind(("draw", *_ON_WIN, "victory", "round")),
    "steal": EffectKind(("draw", *_ON_WIN, "victory", "round"), symmetric=False),
    "nerve": EffectKind(_ON_ANY, symmetric=False),
    "inflict": EffectKind(_ON_ANY, names_status=True),
    "gain": EffectKind(_ON_ANY, names_status=True),
    "cure": EffectKind(_ON_ANY, names_status=True),
    "pierce": EffectKind(_ON_WIN),
    "endure": EffectKind(("felled",)),
    "rule-out": EffectKind(("round",), symmetric=False, all_round=True),
    "reverse": EffectKind(("round",), all_round=True),
    "stakes": EffectKind(("round",), least_amount=2, all_round=True),
}


class Effect(Struct, frozen=True):
    name: str
    when: Trigger
    do: EffectAction
    about: str = ""
    amount: int = 1  # hearts or coins; a percentage for `reflect`; a multiplier for `stakes`
    attack: Attack | None = None  # only when this attack won or drew the round
    every: int = 1  # rounds; 0 if it acts only once
    most: int = 3  # how far `repeat`, `streak` and `store` build up
    round: int = 0  # the first in which it acts, if that is not `every`
    status: str | None = None

    @property
    def kind(self) -> EffectKind:
        return EFFECT_KINDS[self.do]

    @property
    def is_timed(self) -> bool:
        """Whether it acts as a round ends, whoever won."""
        return self.when == "round" and not self.kind.all_round

    def next_round(self, number: int) -> int | None:
        """The first round from this one on in which it is due."""
        first = self.round or self.every
        if number <= first:
            return first
        return number + (first - number) % self.every if self.every else None

    def is_due(self, number: int) -> bool:
        return self.next_round(number) == number


MOST_PIECES = 99  # of an item that stacks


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
    swing: Swing = "thrust"
    colours: dict[str, str] = {}
    health: int = 0  # on top of the level's
    stacks: bool = False

    @property
    def most(self) -> int:
        """How many of it the bag holds."""
        return MOST_PIECES if self.stacks else 1


class Perk(Struct, frozen=True):
    name: str
    about: str
    art: str
    health: int = 0
    effects: tuple[Effect, ...] = ()


class Upgrades(Struct, frozen=True):
    """What a hero has besides a level and gear."""

    improved: tuple[tuple[str, int], ...] = ()  # items, each with the power that a smith has added
    infused: tuple[tuple[str, Element], ...] = ()
    perks: tuple[str, ...] = ()


NO_UPGRADES = Upgrades()
INFUSABLE: tuple[Slot, ...] = ("sword", "shield")


class Ware(Struct, frozen=True):
    item: str
    when: Condition = ALWAYS


MIX_SIZES = range(2, 5)


class Recipe(Struct, frozen=True):
    item: str
    mix: tuple[Element, ...]
    hint: str


class Improvement(Struct, frozen=True):
    price: int
    level: int = 1


class Infusion(Struct, frozen=True):
    price: int
    spirits: int


class Shop(Struct, frozen=True):
    name: str
    stock: tuple[Ware, ...]
    greeting: str = ""
    buys: bool = True
    recipes: tuple[Recipe, ...] = ()  # with any, it is a kettle
    art: str | None = None  # the kettle's puppet
    keeper: str | None = None  # the character who says the greeting
    wearable_only: bool = False  # a kettle brews no spell above the hero's level
    improvements: tuple[Improvement, ...] = ()  # the first takes an item's power to 1, and so on; with any, a smithy
    infusion: Infusion | None = None
