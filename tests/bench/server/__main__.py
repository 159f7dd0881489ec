"""Measures the server as docs/contributors/speed.md describes, and writes each trial's figures to build/bench/.

python -m tests.bench.server [TRIAL[=PLAYERS]]...
"""

import json
import resource
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory

from rich.console import Console
from rich.table import Table

from tests.bench.server import trials
from tests.support.services import Postgres, Redis

RESULTS = Path("build/bench")
ROWS = {
    "players": ("Players on one worker", ""),
    "command_us": ("CPU for a command, µs", ""),
    "echo_us": ("CPU for an echo, µs", ""),
    "boardgame_memory_us": ("CPU for a boardgame.io move in memory, µs", ""),
    "boardgame_disk_us": ("CPU for a boardgame.io move on disk, µs", ""),
    "echo_ratio": ("Commands per CPU second, against the echo", "0.5"),
    "boardgame_disk_ratio": ("Commands per CPU second, against boardgame.io on disk", "3"),
    "p50_ms": ("Median wait, ms", ""),
    "p99_ms": ("p99 wait, ms", "under 50"),
    "paced_us": ("CPU for a command, µs", ""),
    "kb_per_player": ("Memory for each, KB", "under 100"),
    "stopped_s": ("The old server has gone, s", ""),
    "serving_s": ("The new one answers, s", ""),
    "half_back_s": ("Half are back, s", ""),
    "all_back_s": ("All are back, s", "8"),
    "all_cpu_s": ("The new worker's CPU by then, s", ""),
    "many_saves_ratio": ("Cost with 100,000 saves, against 1,000", "1"),
    "long_play_ratio": ("Cost after ten times the play", "1"),
    "longest_stall_ms": ("Longest stall, ms", "under 50"),
}


@contextmanager
def sqlite():
    with TemporaryDirectory() as folder:
        yield [lambda: f"sqlite:///{folder}/{token_hex(4)}.db"]


@contextmanager
def postgres_and_redis():
    with Postgres() as postgres, Redis() as redis:
        yield [postgres.fresh, redis.url]


TRIALS = {
    "echo": (trials.against_yardsticks, sqlite),
    "house": (partial(trials.full_house, players=2000), sqlite),
    "restart": (trials.restart, sqlite),
    "many-saves": (trials.many_saves, sqlite),
    "long-play": (trials.long_play, sqlite),
    "postgres-echo": (trials.against_yardsticks, postgres_and_redis),
    "postgres-house": (partial(trials.full_house, players=1000), postgres_and_redis),
}


def run(wanted):
    name, _, players = wanted.partition("=")
    trial, services = TRIALS[name]
    with services() as given:
        figures = trial(*given, **({"players": int(players)} if players else {}))
    (RESULTS / f"{wanted}.json").write_text(json.dumps(figures, indent=2))
    table = Table(wanted, "Measured", "Target")
    for key, figure in figures.items():
        words, target = ROWS[key]
        table.add_row(words, str(figure), target)
    Console().print(table)


def main(wanted):
    if unknown := {each.partition("=")[0] for each in wanted} - TRIALS.keys():
        sys.exit(f"There is no trial {min(unknown)}. There are: {', '.join(TRIALS)}")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8192), most_files))
    RESULTS.mkdir(parents=True, exist_ok=True)
    for each in wanted:
        run(each)


if __name__ == "__main__":
    main(sys.argv[1:] or TRIALS)
