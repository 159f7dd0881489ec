"""Measures sss backup and sss restore on late-game saves, and what a player notices of a backup.

python -m tests.bench.backups [SAVES]
"""

import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from msgspec import json

from tests.bench.stall_watch import StallWatch
from tests.support.server import Server
from tests.support.services import Postgres
from tests.support.shipped import story
from tests.web.visitor import Visitor
from webapp.store.db.database import open_database
from webapp.store.db.tables import games, players

# The peak is read from /proc, since getrusage would count the parent's memory too.
MEASURED = """
import re, sys, time
from webapp.cli import sss
sss(sys.argv[1:], standalone_mode=False)
peak = int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
print(f"    {time.process_time():.1f} s of CPU, {peak / 1024:.0f} MB at most")
"""


def start(*arguments):
    return subprocess.Popen([sys.executable, "-c", MEASURED, *map(str, arguments)])


def fill(database, saves):
    engine, state, now = open_database(database), json.encode(story()[-1]), datetime.now(UTC)
    names = [f"{number:032x}" for number in range(saves)]
    with engine.begin() as connection:
        connection.execute(players.insert(), [{"id": name, "created": now} for name in names])
        saved = {"version": 1, "format": 1, "state": state}
        connection.execute(games.insert(), [saved | {"id": f"own-{name}", "player": name} for name in names])
    engine.dispose()


def slowest_answer(tab, versions, is_over):
    slowest = 0
    while not is_over():
        began = time.perf_counter()
        assert tab.send(next(versions), {"type": "new-game"})["type"] == "update"
        slowest = max(slowest, time.perf_counter() - began)
        time.sleep(0.05)
    return slowest * 1000


def back_up_under_play(folder, database, file):
    with Server(folder, database=database) as server, StallWatch(server.port, server.key) as stall:
        tab = Visitor(server.port).open_tab()
        versions, began = count(tab.greeting["version"]), time.monotonic()
        usual = slowest_answer(tab, versions, lambda: time.monotonic() - began > 5)
        backup = start("backup", file, "--database", database)
        during = slowest_answer(tab, versions, lambda: backup.poll() is not None)
    assert backup.returncode == 0
    print(f"    {file.stat().st_size / 1e6:.0f} MB; slowest answer {during:.0f} ms, and {usual:.0f} ms before it")
    print(f"    {stall}")


def main(saves=100_000):
    with tempfile.TemporaryDirectory() as name, Postgres() as postgres:
        folder, far = Path(name), postgres.fresh()
        fill(near := f"sqlite:///{folder / 'saves.db'}", saves)
        for kind, source, target in (("SQLite to PostgreSQL", near, far), ("PostgreSQL to SQLite", far, near)):
            print(kind)
            back_up_under_play(folder, source, file := folder / kind)
            assert start("restore", file, "--database", target, "--replace").wait() == 0


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
