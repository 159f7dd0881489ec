"""What a seat is shown: the whole pond, what it may do there, and the odds."""

from collections.abc import Mapping
from functools import lru_cache

from webapp.game.tavern.games.meridian.config import MeridianConfig
from webapp.game.tavern.games.meridian.messages import (
    MeridianBattle,
    MeridianCourse,
    MeridianFleet,
    MeridianHex,
    MeridianSide,
    MeridianView,
)
from webapp.game.tavern.games.meridian.navigation import courses, enemy_reach, open_water, retreats
from webapp.game.tavern.games.meridian.odds import as_percent, forecast
from webapp.game.tavern.games.meridian.pond import LEGEND, Hex, Pond, pond_of
from webapp.game.tavern.games.meridian.state import Battle, MeridianState


def view_of(config: MeridianConfig, state: MeridianState, seat: int) -> MeridianView:
    pond = pond_of(config.ponds[state.pond].chart)
    playing = state.winners is None
    ordering = playing and seat == state.active and not state.battle
    ready = [at for at, fleet in state.fleets.items() if ordering and fleet.seat == seat and not fleet.moved]
    return MeridianView(
        seat=seat,
        active=state.active if playing else None,
        turn=(state.turns_played + 1 + playing) // 2,
        turn_limit=config.turn_limit,
        ponds=tuple(plan.id for plan in config.ponds),
        pond=state.pond,
        knot=state.knot,
        notches=config.notches,
        hexes=chart_view(pond),
        fleets=fleet_views(state, {at: _course_views(config, state, pond, at) for at in ready}),
        sides=tuple(_side_view(config, state, each) for each in (0, 1)),
        ponds_taken=(state.sides[1].ponds_lost, state.sides[0].ponds_lost),
        rally_points=open_water(pond, seat) if ordering else (),
        enemy_reach=tuple(sorted(enemy_reach(state, pond, seat))) if seat == state.waiting_for else (),
        battle=_battle_view(config, state, pond, state.battle, seat) if state.battle else None,
    )


@lru_cache(maxsize=64)
def chart_view(pond: Pond) -> tuple[MeridianHex, ...]:
    return tuple(
        MeridianHex(column, row, *LEGEND[letter])
        for (column, row), letter in zip(pond.places, pond.letters, strict=True)
    )


def fleet_views(
    state: MeridianState, choices: Mapping[Hex, tuple[MeridianCourse, ...]] = {}
) -> tuple[MeridianFleet, ...]:
    return tuple(
        MeridianFleet(at, fleet.seat, fleet.boats, fleet.boost_in, fleet.rallying, choices.get(at, ()))
        for at, fleet in state.fleets.items()
    )


def wave_size(config: MeridianConfig, state: MeridianState, seat: int) -> int:
    """How many boats a seat's next wave would bring, as things stand."""
    return min(config.wave_boats + state.sides[seat].relief, config.most_boats - state.boats_of(seat))


def _course_views(config: MeridianConfig, state: MeridianState, pond: Pond, at: Hex) -> tuple[MeridianCourse, ...]:
    fleet = state.fleets[at]

    def odds(to: Hex) -> int | None:
        there = state.fleets.get(to)
        if there is None or there.seat == fleet.seat:
            return None
        return as_percent(forecast(fleet.boats, there.boats, config.hit_percent).win)

    return tuple(MeridianCourse(to, via, odds(to)) for to, via in courses(state, pond, at).items())


def _side_view(config: MeridianConfig, state: MeridianState, seat: int) -> MeridianSide:
    side = state.sides[seat]
    return MeridianSide(
        boats=state.boats_of(seat),
        buoys=state.buoys_of(seat),
        wave_in=max(1, side.wave_in),
        wave_boats=wave_size(config, state, seat),
        rally=side.rally,
    )


def _battle_view(config: MeridianConfig, state: MeridianState, pond: Pond, battle: Battle, seat: int) -> MeridianBattle:
    defender_wins = forecast(state.fleets[battle.at].boats, battle.attacker.boats, config.hit_percent).win
    return MeridianBattle(
        at=battle.at,
        origin=battle.origin,
        attackers=battle.attacker.boats,
        chooser=battle.chooser,
        odds=as_percent(1 - defender_wins if seat == state.active else defender_wins),
        retreats=retreats(state, pond, battle),
    )
