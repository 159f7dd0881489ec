"""Times the answers to a crowd of duellists on PostgreSQL, each of whom acts about every two seconds.

python -m tests.bench.duels [DUELLISTS [SECONDS]]
"""

import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median, quantiles
from types import SimpleNamespace

from tests.bench.stall_watch import StallWatch
from tests.faults.players import Duellist
from tests.support.server import Server
from tests.support.services import Postgres
from tests.support.tourney import write_tourney
from webapp.catalog.live_content import LiveContent

PAUSE_SECONDS = 2
WARM_UP_SECONDS = 15
WAITS = defaultdict(list)  # in ms, by command


class TimedDuellist(Duellist):
    def _ask(self, tab, event, *order):
        began = time.perf_counter()
        super()._ask(tab, event, *order)
        WAITS[order[0]["type"] if order else event].append((time.perf_counter() - began) * 1000)


def main(duellists=200, seconds=40):
    with tempfile.TemporaryDirectory() as name, Postgres() as postgres:
        content = write_tourney(Path(name) / "content")
        with Server(Path(name), "--content", content, database=postgres.fresh()) as server:
            host = SimpleNamespace(
                port=server.port, engine=server.saves.engine, content=LiveContent(content).catalog.content
            )
            crowd = [TimedDuellist(host, server.port, seed, PAUSE_SECONDS) for seed in range(duellists)]
            for player in crowd:
                player.start()
            time.sleep(WARM_UP_SECONDS)
            WAITS.clear()
            with StallWatch(server.port, server.key) as stall:
                time.sleep(seconds)
            waits = {command: list(taken) for command, taken in WAITS.items()}
            faults = [player.complaint for player in crowd if player.complaint]
            troubles = sum(player.counts["trouble"] + player.counts["lines lost"] for player in crowd)
            deadlocks = server.log.read_text().count("DeadlockDetected")
    print(f"{duellists} duellists for {seconds} s: {troubles} troubles, {deadlocks} deadlocks, {len(faults)} faults")
    print(stall)
    for command, taken in waits.items():
        if len(taken) > 1:
            slow = quantiles(taken, n=100, method="inclusive")[-1]
            print(f"{command:8} {len(taken):5} times: median {median(taken):.0f} ms, p99 {slow:.0f} ms")
    return bool(troubles or deadlocks or faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
