"""All that is stored of a game of Meridian. Only the dice are secret."""

from copy import copy

from msgspec import Struct
from msgspec.structs import replace

from webapp.game.dice import Dice
from webapp.game.tavern.games.meridian.pond import Hex


class Fleet(Struct, frozen=True):
    seat: int
    boats: int
    boost_in: int = 0  # how many of its side's turns must end before it can boost
    moved: bool = False
    rallying: bool = False  # new boats, which sail for the rally point until they are given an order


class Side(Struct):
    rally: Hex = 0
    wave_in: int = 0  # its own turns until new boats arrive
    relief: int = 0  # extra boats in the next wave
    ponds_lost: int = 0
    defended_home: bool = False


class Battle(Struct, frozen=True):
    """A battle whose first strike is over. The attacker waits on `origin`, which it may share with a friend."""

    at: Hex
    origin: Hex
    attacker: Fleet
    chooser: int  # the seat that must now fight on or retreat


class MeridianState(Struct):
    dice: Dice
    pond: int
    sides: tuple[Side, Side]
    fleets: dict[Hex, Fleet] = {}
    flags: dict[Hex, int] = {}  # the seat that holds each buoy, which is the last to have stopped there
    knot: int = 0  # notches from the pond's middle, towards the second seat's home
    active: int = 0
    turns_played: int = 0  # by both sides together
    pond_began: int = 0  # as `turns_played`
    handovers: int = 0  # times that the wait has passed on, to a new turn or within a battle
    battle: Battle | None = None
    winners: tuple[int, ...] | None = None

    @property
    def waiting_for(self) -> int:
        return self.battle.chooser if self.battle else self.active

    def copy(self) -> "MeridianState":
        sides = (copy(self.sides[0]), copy(self.sides[1]))
        return replace(self, dice=copy(self.dice), sides=sides, fleets=dict(self.fleets), flags=dict(self.flags))

    def buoys_of(self, seat: int) -> tuple[Hex, ...]:
        return tuple(buoy for buoy, holder in self.flags.items() if holder == seat)

    def boats_of(self, seat: int) -> int:
        attacking = self.battle.attacker.boats if self.battle and seat == self.active else 0
        return attacking + sum(fleet.boats for fleet in self.fleets.values() if fleet.seat == seat)


def forward(seat: int) -> int:
    """The way that a seat pushes the front along the chain."""
    return -1 if seat else 1
