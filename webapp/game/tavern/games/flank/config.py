"""Flank's numbers: the `rules` key of its content file."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from webapp.game.views.base_types import WireStruct

FlankKind = Literal["archer", "knight", "scout"]
KINDS: tuple[FlankKind, ...] = get_args(FlankKind)
TEMPERAMENTS = ("careful", "stubborn", "bold", "sharp")

Health = Annotated[int, Meta(ge=1, le=12)]
Damage = Annotated[int, Meta(ge=1, le=12)]
Reach = Annotated[int, Meta(ge=1, le=7)]
Share = Annotated[float, Meta(ge=0, le=1)]
TurnNumber = Annotated[int, Meta(ge=1, le=99)]


class FlankArcher(WireStruct, frozen=True):
    health: Health
    run: Reach
    nearest: Reach  # the shortest shot
    farthest: Reach
    bullseye: Damage  # on the square aimed at
    graze: Damage  # on the eight round it

    def __post_init__(self) -> None:
        if self.nearest > self.farthest:
            raise ValueError("nearest cannot be more than farthest")


class FlankKnight(WireStruct, frozen=True):
    health: Health
    sword: Damage
    behind: Damage  # added to a blade that strikes its back


class FlankScout(WireStruct, frozen=True):
    health: Health
    dash: Reach
    slash: Damage  # to those whom it passes through
    jab: Damage  # to those beside whom it stops
    ambushed: Damage  # that it takes from a waiting pawn


class Temperament(Struct, frozen=True):
    """How a bot plays. Boldness is the share of its pawns that press."""

    boldness: Share
    per_lead: Annotated[float, Meta(ge=-1, le=1)]  # added for each pawn that it is ahead by
    swing: Share  # the most that a turn's roll adds or takes away
    foresight: Share  # the chance that it predicts a turn's orders
    team: Annotated[tuple[FlankKind, ...], Meta(min_length=1)]


class FlankConfig(Struct, frozen=True):
    size: Annotated[int, Meta(ge=5, le=8)]  # squares along each side
    home_rows: Annotated[int, Meta(ge=1, le=2)]
    team: Annotated[tuple[FlankKind, ...], Meta(min_length=1, max_length=5)]  # offered at first; its length is fixed
    archer: FlankArcher
    knight: FlankKnight
    scout: FlankScout
    spills: tuple[TurnNumber, ...]  # the turn on which each ring of squares gets wet, outermost first
    soak: Damage  # for ending a turn in the wet
    last_turn: TurnNumber
    temperaments: dict[str, Temperament]

    def __post_init__(self) -> None:
        if sorted(self.temperaments) != sorted(TEMPERAMENTS):
            raise ValueError(f"temperaments must be exactly {', '.join(TEMPERAMENTS)}")
        if list(self.spills) != sorted(self.spills):
            raise ValueError("spills must be in order")

    def full_health(self, kind: FlankKind) -> int:
        return self.archer.health if kind == "archer" else self.knight.health if kind == "knight" else self.scout.health
