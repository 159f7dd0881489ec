"""Where fleets may go."""

from collections.abc import Container

from webapp.game.tavern.games.meridian.pond import Hex, Pond
from webapp.game.tavern.games.meridian.state import Battle, MeridianState


def open_water(pond: Pond, seat: int) -> tuple[Hex, ...]:
    """Every hex that a seat's boats may enter, which is all but islands and the enemy's gate."""
    return tuple(hex_ for hex_ in pond.neighbours if hex_ != pond.gates[1 - seat])


def courses(state: MeridianState, pond: Pond, start: Hex) -> dict[Hex, Hex | None]:
    """Maps each hex that a fleet can reach to the one that it passes on the way, if it needs the boost."""
    seat = state.fleets[start].seat
    barred = pond.gates[1 - seat]
    near = [hex_ for hex_ in pond.neighbours[start] if hex_ != barred]
    found: dict[Hex, Hex | None] = dict.fromkeys(near)
    if state.fleets[start].boost_in == 0:
        # Of two ways round, the one nearer home leaves the safer retreat.
        for via in sorted(_as_seen_by(seat, near), key=pond.distances[pond.gates[seat]].__getitem__):
            if via not in state.fleets or state.fleets[via].seat == seat:
                for far in pond.neighbours[via]:
                    if far not in (start, barred):
                        found.setdefault(far, via)
    return found


def enemy_reach(state: MeridianState, pond: Pond, seat: int) -> set[Hex]:
    """The hexes that a seat's enemy could sail to next, as the fleets lie now."""
    return {hex_ for at, fleet in state.fleets.items() if fleet.seat != seat for hex_ in courses(state, pond, at)}


def attackers_retreats(pond: Pond, seat: int, origin: Hex, taken: Container[Hex]) -> tuple[Hex, ...]:
    """The free hexes round the one that an attack came from. The battle's own is among those `taken`."""
    return tuple(hex_ for hex_ in pond.neighbours[origin] if hex_ not in taken and hex_ != pond.gates[1 - seat])


def retreats(state: MeridianState, pond: Pond, battle: Battle) -> tuple[Hex, ...]:
    """Where the side whose choice it is may retreat."""
    if battle.chooser == state.active:
        return attackers_retreats(pond, state.active, battle.origin, state.fleets)
    behind = pond.round_behind(battle.at, facing=battle.origin)
    return tuple(hex_ for hex_ in behind if hex_ not in state.fleets and hex_ != pond.gates[state.active])


def step_to_rally(state: MeridianState, pond: Pond, start: Hex) -> Hex | None:
    """The next hex of new boats, if one is nearer the rally point. They never attack, and join a friend only there."""
    seat = state.fleets[start].seat
    rally = state.sides[seat].rally
    distance = pond.distances[rally]
    for hex_ in _as_seen_by(seat, list(pond.neighbours[start])):
        there = state.fleets.get(hex_)
        free = there is None or (hex_ == rally and there.seat == seat)
        if free and distance[hex_] < distance[start] and hex_ != pond.gates[1 - seat]:
            return hex_
    return None


def _as_seen_by(seat: int, hexes: list[Hex]) -> list[Hex]:
    """Turns the order round for the second seat, so that ties fall the same way for both."""
    return hexes[::-1] if seat else hexes
