"""What happens between orders: new boats, the heave on the front, and the move to the next pond."""

from msgspec.structs import replace

from webapp.game.tavern.games.meridian.messages import (
    MeridianArrived,
    MeridianHeaved,
    MeridianPondTaken,
    MeridianSailed,
)
from webapp.game.tavern.games.meridian.navigation import step_to_rally
from webapp.game.tavern.games.meridian.play import Play
from webapp.game.tavern.games.meridian.state import Fleet, forward
from webapp.game.tavern.games.meridian.views import chart_view, fleet_views, wave_size


def enter_pond(play: Play, boats: tuple[int, ...]) -> None:
    """Shares each side's boats among its berths. A wave is due at once, for the middle buoy."""
    state, pond = play.state, play.pond
    state.fleets, state.flags, state.knot, state.pond_began = {}, {}, 0, state.turns_played
    for seat, side in enumerate(state.sides):
        berths = pond.berths[seat][:: forward(seat)]
        share, spare = divmod(boats[seat], len(berths))
        for index, berth in enumerate(berths[: boats[seat]]):
            state.fleets[berth] = Fleet(seat, share + (index < spare))
        side.rally, side.wave_in = pond.buoys[len(pond.buoys) // 2], 0


def begin_turn(play: Play) -> None:
    state, seat = play.state, play.state.active
    side = state.sides[seat]
    for at, fleet in state.fleets.items():
        if fleet.seat == seat:
            state.fleets[at] = replace(fleet, moved=False)
    side.wave_in -= 1
    if side.wave_in > 0:
        return
    if boats := wave_size(play.config, state, seat):
        gate = play.pond.gates[seat]
        play.moor(Fleet(seat, boats, rallying=True), gate)
        relief = max(0, boats - play.config.wave_boats)
        play.events.append(MeridianArrived(seat=seat, at=gate, boats=boats, relief=relief))
    side.wave_in, side.relief = play.config.wave_turns, 0


def end_turn(play: Play) -> None:
    state = play.state
    _sail_to_rally(play)
    for at, fleet in state.fleets.items():
        if fleet.seat == state.active and fleet.boost_in:
            state.fleets[at] = replace(fleet, boost_in=fleet.boost_in - 1)
    state.turns_played += 1
    _heave(play)
    if state.winners is None and state.turns_played >= 2 * play.config.turn_limit:
        lead = state.pond - len(play.config.ponds) // 2 or state.knot
        state.winners = tuple(seat for seat in (0, 1) if lead * forward(seat) > 0)
    if state.winners is None:
        state.active = 1 - state.active
        begin_turn(play)


def _sail_to_rally(play: Play) -> None:
    state, seat = play.state, play.state.active
    rally = state.sides[seat].rally
    waiting = [at for at, fleet in state.fleets.items() if fleet.seat == seat and fleet.rallying]
    # The nearest go first, to clear the way.
    for at in sorted(waiting, key=play.pond.distances[rally].__getitem__):
        to = step_to_rally(state, play.pond, at)
        fleet = state.fleets.pop(at)
        if to is None:
            to = at
        else:
            play.events.append(MeridianSailed(seat=seat, boats=fleet.boats, path=(at, to), attacks=False))
        play.moor(replace(fleet, rallying=to != rally), to)


def _heave(play: Play) -> None:
    state, seat, notches = play.state, play.state.active, play.config.notches
    if buoys := state.buoys_of(seat):
        state.knot = max(-notches, min(notches, state.knot + forward(seat) * len(buoys)))
        play.events.append(MeridianHeaved(seat=seat, buoys=buoys, knot=state.knot))
    if abs(state.knot) == notches:
        _take_pond(play)
    elif len(buoys) == len(play.pond.buoys):
        play.cue(seat, "heaved")


def _take_pond(play: Play) -> None:
    config, state, seat = play.config, play.state, play.state.active
    loser, taken = state.sides[1 - seat], state.pond
    loser.ponds_lost += 1
    homes = (0, len(config.ponds) - 1)
    if taken == homes[1 - seat]:
        state.winners = (seat,)
        play.events.append(MeridianPondTaken(seat=seat, pond=taken, next_pond=None))
        return
    turns = (state.turns_played - state.pond_began + 1) // 2
    loser.relief = max(0, config.relief_turns - turns) * config.relief_boats
    state.pond += forward(seat)
    enter_pond(play, tuple(state.boats_of(seat) if each == seat else config.fresh_boats for each in (0, 1)))
    hexes, fleets = chart_view(play.pond), fleet_views(state)
    play.events.append(MeridianPondTaken(seat=seat, pond=taken, next_pond=state.pond, hexes=hexes, fleets=fleets))
    at_home = state.pond == homes[1 - seat]
    loser.defended_home |= at_home
    play.cue(seat, "took")
    play.cue(1 - seat, "cornered" if at_home else "pushed")
