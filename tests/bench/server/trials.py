"""Each trial is given a maker of empty databases. Where two things are compared, they take turns."""

from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain
from random import Random
from statistics import mean, quantiles

from sqlalchemy import bindparam, select, update

from tests.bench.server.crowd import Crowd
from tests.bench.server.hosts import echo_host, game_host, store_saves
from tests.bench.server.scripts import parts
from webapp.store.db.database import open_database
from webapp.store.db.tables import games

BURST_PLAYERS, TURNS, SLICE = 200, 44, 4  # the first slice warms up
PLAYERS, PACED_TURNS, PAUSE_SECONDS = 2000, 12, 2
SETTLING_TURNS = 10  # not timed: in them a stored save gets the records that a played one would have
PATIENCE_MS, STEP = 50, 200
FEW_SAVES, MANY_SAVES = 1000, 100_000
LAP_PLAYERS, LAP, LAPS = 40, 100, 10


@contextmanager
def _database(url):
    engine = open_database(url)
    try:
        yield engine
    finally:
        engine.dispose()


def _stored_players(url, count, turns, among=0):
    """Stores `count` players' saves, spread evenly `among` more, and gives each one's cookie and commands."""
    states, commands = zip(*parts(count, turns, Random(1)), strict=True)
    spacing = max(among // count, 1)
    with _database(url) as engine:
        cookies = store_saves(engine, (state for state in states for _ in range(spacing)))
    return list(zip(cookies[::spacing], commands, strict=True))


def _costs(crowds, turns):
    """The CPU seconds of one command, for each crowd."""
    slices = [[crowd.burst(SLICE) / SLICE / len(crowd.players) for crowd in crowds] for _ in range(turns // SLICE)]
    return map(mean, zip(*slices[1:], strict=True))


def against_echo(fresh, redis=""):
    cast = _stored_players(url := fresh(), BURST_PLAYERS, TURNS)
    with (
        game_host(url, redis) as game,
        echo_host() as echo,
        Crowd(game, cast) as players,
        Crowd(echo, cast, wanted=b'"command"') as echo_clients,
    ):
        command, echoed = _costs([players, echo_clients], TURNS)
    return {
        "echo_ratio": round(echoed / command, 3),
        "command_us": round(command * 1e6),
        "echo_us": round(echoed * 1e6),
    }


def full_house(fresh, redis="", wanted=PLAYERS):
    """If that many wait too long, it goes on to find how many do not."""
    figures = _paced_trial(fresh(), redis, wanted)
    # Nobody is served quickly by a worker that is busy all the time, so the search starts below that.
    room = min(wanted - STEP, int(PAUSE_SECONDS * 1e6 / figures["paced_us"] * 0.85)) // 100 * 100
    smaller = (_paced_trial(fresh(), redis, players) for players in range(room, 0, -STEP))
    within = next((house for house in chain([figures], smaller) if house["p99_ms"] < PATIENCE_MS), {})
    return figures | {"players_within_50_ms": within.get("players", 0), "their_p99_ms": within.get("p99_ms")}


def _paced_trial(url, redis, players):
    cast = _stored_players(url, players, SETTLING_TURNS + PACED_TURNS)
    with game_host(url, redis) as host:
        empty = host.resident_kb()
        with Crowd(host, cast) as crowd:
            crowd.burst(SETTLING_TURNS)
            began = host.cpu_seconds()
            exchanges = crowd.paced(PACED_TURNS, PAUSE_SECONDS, Random(1))
            used, full = host.cpu_seconds() - began, host.resident_kb()
    waits = quantiles((exchange.seconds * 1000 for exchange in exchanges), n=100)
    return {
        "players": len(crowd.players),
        "p50_ms": round(waits[49], 1),
        "p99_ms": round(waits[98], 1),
        "paced_us": round(used / len(exchanges) * 1e6),
        "kb_per_player": round((full - empty) / players, 1),
    }


def many_saves(fresh):
    casts = {(url := fresh()): _stored_players(url, BURST_PLAYERS, TURNS, among) for among in (FEW_SAVES, MANY_SAVES)}
    with ExitStack() as stack:
        hosts = [stack.enter_context(game_host(url)) for url in casts]
        crowds = [stack.enter_context(Crowd(*each)) for each in zip(hosts, casts.values(), strict=True)]
        few, many = _costs(crowds, TURNS)
    return {"many_saves_ratio": round(many / few, 2)}


def long_play(fresh):
    """The same lap is played again and again, so that only what earlier laps left behind can differ."""
    with ExitStack() as stack:
        crowds = []
        for laps in (LAPS, 1):
            cast = _stored_players(url := fresh(), LAP_PLAYERS, LAP)
            host, engine = stack.enter_context(game_host(url)), stack.enter_context(_database(url))
            with engine.connect() as connection:
                outset = connection.execute(select(games.c.id.label("game"), games.c.state)).mappings().all()
            for lap in range(laps):
                with Crowd(host, cast, version=1 + lap * LAP) as crowd:
                    crowd.burst(LAP)
                with engine.begin() as connection:
                    connection.execute(update(games).where(games.c.id == bindparam("game")), outset)
            crowds.append(partial(Crowd, host, cast, version=1 + laps * LAP))
        long, short = _costs([stack.enter_context(connect()) for connect in crowds], LAP)
    return {"long_play_ratio": round(long / short, 2)}
