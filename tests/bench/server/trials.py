"""Each trial is given a maker of empty databases. Where two things are compared, they take turns."""

import time
from contextlib import ExitStack, contextmanager
from functools import partial
from random import Random
from statistics import mean, median, quantiles
from tempfile import TemporaryDirectory

from sqlalchemy import bindparam, select, update

from tests.bench.server.boardgame import BoardgamePlayer, boardgame_host
from tests.bench.server.crowd import Crowd, EchoPlayer, Player
from tests.bench.server.hosts import echo_host, game_host, store_saves
from tests.bench.server.returners import Returners
from tests.bench.server.scripts import parts
from tests.bench.stall_watch import StallWatch
from webapp.store.db.database import open_database
from webapp.store.db.tables import games
from webapp.store.playtest.designer_key import designer_key

BURST_PLAYERS, TURNS, SLICE = 200, 44, 4
WARMING_SLICES = 4  # not counted, since Node compiles its busiest code meanwhile
PLAYERS, PACED_TURNS, PAUSE_SECONDS = 2000, 12, 2
SETTLING_TURNS = 10  # not timed: in them a stored save gets the records that a played one would have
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


def _watch(host, url):
    with _database(url) as engine:
        return StallWatch(host.port, designer_key(engine))


def _costs(crowds, turns):
    """The CPU seconds of one command, for each crowd."""
    slices = [[crowd.burst(SLICE) / SLICE / len(crowd.players) for crowd in crowds] for _ in range(turns // SLICE)]
    return map(mean, zip(*slices[WARMING_SLICES:], strict=True))


def against_yardsticks(fresh, redis="", players=BURST_PLAYERS):
    """The same saves and commands go to this server, to an echo, and to boardgame.io in memory and on disk."""
    cast = _stored_players(url := fresh(), players, TURNS)
    with ExitStack() as stack:
        enter = stack.enter_context
        hosts = enter(game_host(url, redis)), enter(echo_host())
        boardgames = enter(boardgame_host()), enter(boardgame_host(enter(TemporaryDirectory())))
        crowds = [enter(Crowd(hosts[0], cast)), enter(Crowd(hosts[1], cast, EchoPlayer))]
        for host in boardgames:
            crowds.append(enter(Crowd(host, parts(players, TURNS, Random(1)), BoardgamePlayer)))
        with _watch(hosts[0], url) as stall:
            command, echoed, in_memory, on_disk = _costs(crowds, TURNS)
    return {
        "command_us": round(command * 1e6),
        "echo_us": round(echoed * 1e6),
        "boardgame_memory_us": round(in_memory * 1e6),
        "boardgame_disk_us": round(on_disk * 1e6),
        "echo_ratio": round(echoed / command, 2),
        "boardgame_disk_ratio": round(on_disk / command, 2),
        "longest_stall_ms": stall.ms,
    }


def full_house(fresh, redis="", *, players):
    cast = _stored_players(url := fresh(), players, SETTLING_TURNS + PACED_TURNS)
    with game_host(url, redis) as host:
        empty = host.resident_kb()
        with Crowd(host, cast) as crowd, _watch(host, url) as stall:
            crowd.paced(SETTLING_TURNS, PAUSE_SECONDS, Random(1))
            began = host.cpu_seconds()
            exchanges = crowd.paced(PACED_TURNS, PAUSE_SECONDS, Random(1))
            used, full = host.cpu_seconds() - began, host.resident_kb()
    waits = quantiles((exchange.seconds * 1000 for exchange in exchanges), n=100)
    return {
        "players": players,
        "p50_ms": round(waits[49], 1),
        "p99_ms": round(waits[98], 1),
        "paced_us": round(used / len(exchanges) * 1e6),
        "kb_per_player": round((full - empty) / players),
        "longest_stall_ms": stall.ms,
    }


def restart(fresh, players=PLAYERS):
    """Stops the server and starts another on its port. Times run from the order to stop."""
    url = fresh()
    cookies = [cookie for cookie, _ in _stored_players(url, players, 1)]
    with ExitStack() as first:
        port = first.enter_context(game_host(url)).port
        with Returners(port, cookies) as returners:
            began = time.perf_counter()
            first.close()
            stopped = time.perf_counter()
            with game_host(url, port=port) as host:
                started = time.perf_counter()
                with _watch(host, url) as stall:
                    returns, cpu = returners.await_returns(), host.cpu_seconds()
    return {
        "players": players,
        "stopped_s": round(stopped - began, 1),
        "serving_s": round(started - began, 1),
        "half_back_s": round(median(returns) - began, 1),
        "all_back_s": round(max(returns) - began, 1),
        "all_cpu_s": round(cpu, 1),
        "longest_stall_ms": stall.ms,
    }


def many_saves(fresh, players=BURST_PLAYERS):
    casts = {(url := fresh()): _stored_players(url, players, TURNS, among) for among in (FEW_SAVES, MANY_SAVES)}
    with ExitStack() as stack:
        hosts = [stack.enter_context(game_host(url)) for url in casts]
        crowds = [stack.enter_context(Crowd(*each)) for each in zip(hosts, casts.values(), strict=True)]
        with _watch(hosts[-1], url) as stall:
            few, many = _costs(crowds, TURNS)
    return {"many_saves_ratio": round(many / few, 2), "longest_stall_ms": stall.ms}


def long_play(fresh, players=LAP_PLAYERS):
    """The same lap is played again and again, so that only what earlier laps left behind can differ."""
    with ExitStack() as stack:
        crowds, stalls = [], []
        for laps in (LAPS, 1):
            cast = _stored_players(url := fresh(), players, LAP)
            host, engine = stack.enter_context(game_host(url)), stack.enter_context(_database(url))
            with engine.connect() as connection:
                outset = connection.execute(select(games.c.id.label("game"), games.c.state)).mappings().all()
            for lap in range(laps):
                with Crowd(host, cast, partial(Player, version=1 + lap * LAP)) as crowd:
                    crowd.burst(LAP)
                with engine.begin() as connection:
                    connection.execute(update(games).where(games.c.id == bindparam("game")), outset)
            crowds.append(partial(Crowd, host, cast, partial(Player, version=1 + laps * LAP)))
            stalls.append(_watch(host, url))
        with stalls[0] as stall:
            long, short = _costs([stack.enter_context(connect()) for connect in crowds], LAP)
    return {"long_play_ratio": round(long / short, 2), "longest_stall_ms": stall.ms}
