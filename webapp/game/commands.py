"""What a player can ask for."""

import datetime

from msgspec import Struct

from webapp.game.attacks import Attack, Element
from webapp.game.words import Direction, Slot


class Intention(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    date: datetime.date | None = None  # stamped by the server, so that the rules need no clock


class Sign(Intention, tag="sign", frozen=True):
    name: str


class Continue(Intention, tag="continue", frozen=True):
    """Goes past a line, an overlay or a shop."""


class Go(Intention, tag="go", frozen=True):
    direction: Direction


class Choose(Intention, tag="choose", frozen=True):
    """Picks a spoken choice or a boss's prize."""

    index: int


class Pick(Intention, tag="pick", frozen=True):
    attack: Attack


class RunAway(Intention, tag="run", frozen=True):
    pass


class Walk(Intention, tag="walk", frozen=True):
    node: str


class Enter(Intention, tag="enter", frozen=True):
    pass


class GoHome(Intention, tag="home", frozen=True):
    pass


class Equip(Intention, tag="equip", frozen=True):
    item: str


class Unequip(Intention, tag="unequip", frozen=True):
    slot: Slot


class Buy(Intention, tag="buy", frozen=True):
    item: str


class Sell(Intention, tag="sell", frozen=True):
    item: str


class BuyBack(Intention, tag="buy-back", frozen=True):
    item: str


class Brew(Intention, tag="brew", frozen=True):
    mix: tuple[Element, ...]


class Dye(Intention, tag="dye", frozen=True):
    part: str
    colour: str


class NewGame(Intention, tag="new-game", frozen=True):
    pass


Command = (
    Sign | Continue | Go | Choose | Pick | RunAway | Walk | Enter | GoHome | Equip | Unequip | Buy | Sell
    | BuyBack | Brew | Dye | NewGame
)  # fmt: skip
