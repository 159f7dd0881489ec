"""Meridian's moves, events and view."""

from webapp.game.tavern.games.meridian.pond import Hex, HexKind
from webapp.game.tavern.table_game import Cue
from webapp.game.views.base_types import WireStruct


class MeridianSail(WireStruct, frozen=True, tag="sail"):
    """Moves a fleet: onto water, into a friend or at an enemy. A hex that is two away spends the boost."""

    fleet: Hex
    to: Hex


class MeridianFight(WireStruct, frozen=True, tag="fight"):
    pass


class MeridianRetreat(WireStruct, frozen=True, tag="retreat"):
    to: Hex


class MeridianRally(WireStruct, frozen=True, tag="rally"):
    at: Hex


class MeridianHeave(WireStruct, frozen=True, tag="heave"):
    """Ends the turn, and pulls the front a notch for each buoy held."""


Move = MeridianSail | MeridianFight | MeridianRetreat | MeridianRally | MeridianHeave


class MeridianSailed(WireStruct, frozen=True, tag="sailed"):
    seat: int
    boats: int
    path: tuple[Hex, ...]  # from where it lay
    attacks: bool  # the fleet on the path's last hex


class MeridianStruck(WireStruct, frozen=True, tag="struck"):
    seat: int
    boats: int
    sunk: int
    left: int  # of the fleet that was struck


class MeridianRetreated(WireStruct, frozen=True, tag="retreated"):
    seat: int
    to: Hex


class MeridianBattleWon(WireStruct, frozen=True, tag="battle-won"):
    seat: int


class MeridianFlagged(WireStruct, frozen=True, tag="flagged"):
    seat: int
    at: Hex


class MeridianArrived(WireStruct, frozen=True, tag="arrived"):
    seat: int
    at: Hex
    boats: int
    relief: int  # how many of them


class MeridianHeaved(WireStruct, frozen=True, tag="heaved"):
    seat: int
    buoys: tuple[Hex, ...]
    knot: int


class MeridianHex(WireStruct, frozen=True):
    column: int
    row: int
    kind: HexKind
    seat: int | None = None


class MeridianCourse(WireStruct, frozen=True):
    """Somewhere that a fleet may sail."""

    to: Hex
    via: Hex | None = None  # with the boost
    odds: int | None = None  # in percent, of sinking the enemy there if neither retreats


class MeridianFleet(WireStruct, frozen=True):
    at: Hex
    seat: int
    boats: int
    boost_in: int = 0
    rallying: bool = False
    courses: tuple[MeridianCourse, ...] = ()


class MeridianPondTaken(WireStruct, frozen=True, tag="pond-taken"):
    seat: int
    pond: int
    next_pond: int | None  # none after a home
    hexes: tuple[MeridianHex, ...] = ()  # of the next pond
    fleets: tuple[MeridianFleet, ...] = ()


Event = (
    MeridianSailed
    | MeridianStruck
    | MeridianRetreated
    | MeridianBattleWon
    | MeridianFlagged
    | MeridianArrived
    | MeridianHeaved
    | MeridianPondTaken
    | Cue
)


class MeridianBattle(WireStruct, frozen=True):
    at: Hex
    origin: Hex
    attackers: int
    chooser: int
    odds: int  # the viewer's, in percent, if neither retreats
    retreats: tuple[Hex, ...]  # the chooser's


class MeridianSide(WireStruct, frozen=True):
    boats: int
    buoys: tuple[Hex, ...]
    wave_in: int
    wave_boats: int
    rally: Hex


class MeridianView(WireStruct, frozen=True):
    seat: int
    active: int | None  # none once the game is over
    turn: int
    turn_limit: int
    ponds: tuple[str, ...]
    pond: int
    knot: int
    notches: int
    hexes: tuple[MeridianHex, ...]
    fleets: tuple[MeridianFleet, ...]
    sides: tuple[MeridianSide, ...]
    ponds_taken: tuple[int, ...]  # by seat
    rally_points: tuple[Hex, ...]  # that the viewer may choose now
    enemy_reach: tuple[Hex, ...]  # given while the viewer is to move
    battle: MeridianBattle | None = None
