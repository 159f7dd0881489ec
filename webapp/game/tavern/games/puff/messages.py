"""Puff's moves, events and views. A square is a number, counted row by row from red's edge."""

from typing import Literal

from webapp.game.tavern.games.puff.config import Side
from webapp.game.tavern.table_game import Cue
from webapp.game.views.types import WireStruct

Phase = Literal["gear", "fight", "over"]
Victory = Literal["rout", "pie", "time"]


class PuffGear(WireStruct, frozen=True):
    armour: str
    weapon: str


class PuffFigure(WireStruct, frozen=True):
    id: int
    kind: str
    side: Side
    gear: PuffGear
    square: int
    health: int
    stamina: int
    most_stamina: int
    ready: bool  # it has not had its go this round
    last_hit_by: int | None = None


class PuffEquip(WireStruct, frozen=True, tag="equip"):
    gear: dict[str, PuffGear]  # for each kind of figure on the side
    ready: bool = True  # or it is only tried on, and worn if time runs out


class PuffGo(WireStruct, frozen=True, tag="go"):
    """A figure walks to a square, which may be its own, and may then attack. One that does neither rests."""

    figure: int
    to: int
    attack: str | None = None
    target: int | None = None


PuffMove = PuffEquip | PuffGo


class PuffBegan(WireStruct, frozen=True, tag="began"):
    figures: tuple[PuffFigure, ...]


class PuffWalked(WireStruct, frozen=True, tag="walked"):
    figure: PuffFigure  # in every event, as it is afterwards
    path: tuple[int, ...]


class PuffRested(WireStruct, frozen=True, tag="rested"):
    figure: PuffFigure


class PuffRoll(WireStruct, frozen=True):
    faces: tuple[int, ...]  # the dice that sixes added come last
    dice: int  # how many were thrown at first
    lost: int  # how many more there would have been, with breath to spare
    successes: int


class PuffStruck(WireStruct, frozen=True, tag="struck"):
    figure: PuffFigure
    target: PuffFigure
    attack: str
    roll: PuffRoll
    defence: int
    hit: bool
    damage: int  # before protection
    wounds: int
    protection: PuffRoll | None = None
    guard: PuffFigure | None = None


class PuffRoundEnded(WireStruct, frozen=True, tag="round"):
    figures: tuple[PuffFigure, ...]
    slice_for: Side | None = None


PuffEvent = PuffBegan | PuffWalked | PuffRested | PuffStruck | PuffRoundEnded | Cue


class PuffAim(WireStruct, frozen=True):
    """An attack that is allowed, with its odds against one target."""

    attack: str
    target: int
    stamina: int  # the attacker's, once it has paid
    dice: int
    defence: int
    percent: int  # that a strike hits
    damage: int
    guarded: bool = False
    surrounded: bool = False


class PuffOption(WireStruct, frozen=True):
    """A square that a figure may go to, and the attacks that it could make from there."""

    figure: int
    to: int
    stamina: int  # after walking there, or after resting where it is
    aims: tuple[PuffAim, ...] = ()


class PuffAttackCard(WireStruct, frozen=True):
    id: str
    cost: int
    damage: int
    nearest: int
    farthest: int
    strikes: int
    sweeps: bool
    winds: int


class PuffOutfit(WireStruct, frozen=True):
    """What a kind of figure would be in some gear."""

    gear: PuffGear
    stamina: int
    protection: int
    damage: int  # of its first attack


class PuffKind(WireStruct, frozen=True):
    id: str
    side: Side
    rank: int
    defence: int
    health: int
    speed: int
    attacks: tuple[PuffAttackCard, ...]
    outfits: tuple[PuffOutfit, ...]
    usual_gear: PuffGear  # picked at first


class PuffBoard(WireStruct, frozen=True):
    columns: int
    rows: int
    blocked: tuple[int, ...]
    mat: tuple[int, ...]


class PuffView(WireStruct, frozen=True):
    phase: Phase
    side: Side
    to_move: bool
    board: PuffBoard
    kinds: tuple[PuffKind, ...]
    figures: tuple[PuffFigure, ...]  # those on the board
    options: tuple[PuffOption, ...]
    slices: dict[Side, int]
    slices_to_win: int
    round: int
    rounds: int
    success: int
    gear: dict[str, PuffGear]  # what this side has picked so far, until the fight begins
    winner: Side | None = None
    victory: Victory | None = None
