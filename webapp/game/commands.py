"""What a player can ask for."""

import datetime

from msgspec import Struct

from webapp.game.attacks import Attack
from webapp.game.words import Direction, Slot


class Intention(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    date: datetime.date | None = None  # stamped by the server, so that the rules need no clock


class Sign(Intention, tag="sign"):
    name: str


class Continue(Intention, tag="continue"):
    """Goes past a line, an overlay or a shop."""


class Go(Intention, tag="go"):
    direction: Direction


class Choose(Intention, tag="choose"):
    """Picks a spoken choice or a boss's prize."""

    index: int


class Pick(Intention, tag="pick"):
    attack: Attack


class RunAway(Intention, tag="run"):
    pass


class Walk(Intention, tag="walk"):
    node: str


class Enter(Intention, tag="enter"):
    pass


class GoHome(Intention, tag="home"):
    pass


class Equip(Intention, tag="equip"):
    item: str


class Unequip(Intention, tag="unequip"):
    slot: Slot


class Buy(Intention, tag="buy"):
    item: str


class Sell(Intention, tag="sell"):
    item: str


class Dye(Intention, tag="dye"):
    part: str
    colour: str


class NewGame(Intention, tag="new-game"):
    pass


Command = (
    Sign | Continue | Go | Choose | Pick | RunAway | Walk | Enter | GoHome | Equip | Unequip | Buy | Sell
    | Dye | NewGame
)  # fmt: skip
