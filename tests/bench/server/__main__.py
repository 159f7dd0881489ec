"""Measures the server as docs/contributors/speed.md describes, prints a table and writes build/bench.json."""

import json
import resource
import sys
import tempfile
from pathlib import Path

from rich.console import Console
from rich.table import Table

from tests.bench.server import trials
from tests.support.services import Postgres, Redis

POSTGRES_PLAYERS = 600  # 2,000 at once wait so long for one worker's connections that some are refused
ROWS = {
    "echo_ratio": ("Commands per CPU second, against the echo", "0.33 or more"),
    "command_us": ("CPU for a command, µs", ""),
    "echo_us": ("CPU for an echo, µs", ""),
    "players": ("Players on one worker", "2000"),
    "p50_ms": ("Median wait, ms", ""),
    "p99_ms": ("p99 wait, ms", "under 50"),
    "paced_us": ("CPU for a command meanwhile, µs", ""),
    "players_within_50_ms": ("Players with a p99 under 50 ms", "2000"),
    "their_p99_ms": ("Their p99 wait, ms", ""),
    "kb_per_player": ("Memory for each, KB", "under 100"),
    "many_saves_ratio": ("Cost with 100,000 saves, against 1,000", "1"),
    "long_play_ratio": ("Cost after ten times the play", "1"),
}


def on_sqlite():
    with tempfile.TemporaryDirectory() as folder:
        urls = (f"sqlite:///{folder}/{number}.db" for number in range(99))
        every = trials.against_echo, trials.full_house, trials.many_saves, trials.long_play
        return {name: figure for trial in every for name, figure in trial(urls.__next__).items()}


def on_postgres():
    with Postgres() as postgres, Redis() as redis:
        house = trials.full_house(postgres.fresh, redis.url, POSTGRES_PLAYERS)
        return trials.against_echo(postgres.fresh, redis.url) | house


def main():
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8192), most_files))
    if sys.argv[1:] == ["echo"]:  # that one trial, on SQLite
        with tempfile.TemporaryDirectory() as folder:
            print(trials.against_echo(lambda: f"sqlite:///{folder}/echo.db"))
        return
    result = Path("build/bench.json")
    result.parent.mkdir(exist_ok=True)
    sqlite, postgres = on_sqlite(), {}
    try:
        postgres = on_postgres()
    finally:  # SQLite's figures are worth having on a machine without PostgreSQL too
        result.write_text(json.dumps(sqlite | {"postgresql": postgres}, indent=2))
        table = Table("", "SQLite", "Target", "PostgreSQL and Redis")
        for name, (words, target) in ROWS.items():
            table.add_row(words, str(sqlite[name]), target, str(postgres.get(name, "")))
        Console().print(table)


if __name__ == "__main__":
    main()
