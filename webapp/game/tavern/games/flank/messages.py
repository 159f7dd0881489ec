"""Flank's moves, events and view."""

from typing import Literal

from webapp.game.tavern.games.flank.config import FlankArcher, FlankKind, FlankKnight, FlankScout
from webapp.game.views.base_types import WireStruct

FlankAction = Literal["move", "shoot"]
FlankCause = Literal["bullseye", "graze", "slash", "jab", "ambush", "sword", "soak"]


class FlankPawn(WireStruct, frozen=True):
    id: int
    seat: int
    kind: FlankKind
    cell: int
    health: int
    facing: int  # matters only to a knight
    reloading: bool = False


class FlankPlacing(WireStruct, frozen=True):
    kind: FlankKind
    cell: int


class FlankOrder(WireStruct, frozen=True):
    """What a pawn is to do. One without an order waits, unless it is reloading."""

    pawn: int
    action: FlankAction
    cell: int


class FlankPlace(WireStruct, frozen=True, tag="place"):
    pawns: tuple[FlankPlacing, ...]


class FlankCommand(WireStruct, frozen=True, tag="command"):
    """All of a side's orders. It may be sent again, until the other side has given theirs."""

    orders: tuple[FlankOrder, ...]


class FlankBlow(WireStruct, frozen=True):
    target: int
    cause: FlankCause
    damage: int
    health: int  # that is left
    by: int | None = None
    behind: bool = False
    beat: int = 0  # how many squares into the dashes


class FlankStep(WireStruct, frozen=True):
    pawn: int
    cell: int  # that it made for
    facing: int
    bumped: bool = False  # and so stayed where it was


class FlankDash(WireStruct, frozen=True):
    pawn: int
    path: tuple[int, ...]  # as far as it got
    cell: int  # where it came to rest
    blocked_by: int | None = None


class FlankAttack(WireStruct, frozen=True):
    pawn: int
    cells: tuple[int, ...]  # that it covers; an arrow's own is first


class FlankDeployed(WireStruct, frozen=True, tag="deployed"):
    pawns: tuple[FlankPawn, ...]


class FlankRevealed(WireStruct, frozen=True, tag="revealed"):
    orders: tuple[FlankOrder, ...]


class FlankStepped(WireStruct, frozen=True, tag="stepped"):
    steps: tuple[FlankStep, ...]


class FlankDashed(WireStruct, frozen=True, tag="dashed"):
    dashes: tuple[FlankDash, ...]
    blows: tuple[FlankBlow, ...]


class FlankShot(WireStruct, frozen=True, tag="shot"):
    attacks: tuple[FlankAttack, ...]
    blows: tuple[FlankBlow, ...]


class FlankSwung(WireStruct, frozen=True, tag="swung"):
    attacks: tuple[FlankAttack, ...]
    blows: tuple[FlankBlow, ...]


class FlankSoaked(WireStruct, frozen=True, tag="soaked"):
    blows: tuple[FlankBlow, ...]


Act = FlankStepped | FlankDashed | FlankShot | FlankSwung | FlankSoaked


class FlankOption(WireStruct, frozen=True):
    """A legal order, with the cells that it would strike if nothing got in its way."""

    action: FlankAction
    cell: int
    strikes: tuple[int, ...] = ()


class FlankSetUp(WireStruct, frozen=True):
    home: tuple[int, ...]
    pawns: tuple[FlankPlacing, ...]  # as this seat placed them, or else a suggestion


class FlankView(WireStruct, frozen=True):
    seat: int
    size: int
    turn: int  # 0 while pawns are placed
    last_turn: int
    archer: FlankArcher
    knight: FlankKnight
    scout: FlankScout
    pawns: tuple[FlankPawn, ...]
    options: dict[int, tuple[FlankOption, ...]]  # by pawn, for this seat's
    threats: dict[int, tuple[int, ...]]  # by pawn, for the other seat's: every cell that it could strike this turn
    wet: tuple[int, ...]
    wet_next: tuple[int, ...]  # dry now, but not next turn
    set_up: FlankSetUp | None = None
    sealed: bool = False  # whether this seat has sent its pawns or orders
    orders: tuple[FlankOrder, ...] = ()  # those that it sent
    over: bool = False
