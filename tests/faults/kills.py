"""Kills saturated workers in the middle of their commands."""

import os
import signal
import sqlite3
import time
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from random import Random

from sqlalchemy import select, text

from tests.faults.host import eventually
from webapp.store.db.tables import games

FROZEN_SECONDS = 0.1  # in which commands pile up, and the answers that were sent are read
LONGEST_RUN_SECONDS = 0.03  # too short to clear them
_STUCK_WRITERS = text(
    "SELECT count(*) FROM pg_stat_activity WHERE backend_xid IS NOT NULL AND state = 'idle in transaction'"
    f" AND state_change < clock_timestamp() - interval '{FROZEN_SECONDS / 2} s'"
)


def kill_workers(host, crowd, times):
    """Takes the three moments below in turn, and gives how many commands were awaiting an answer at each kill.

    With two workers, the second is often killed while the first's successor is still starting.
    """
    dice, cut_short = Random(1), []
    for has_come in islice(cycle([_in_a_transaction, _before_an_answer, _any_moment]), times):
        crowd.await_more("moves", len(crowd.players))
        worker = max(host.workers(), key=lambda pid: len(list(Path(f"/proc/{pid}/fd").iterdir())))
        with crowd.hurrying():
            _freeze(worker)
            eventually(lambda: _run_briefly(worker, dice) and has_come(host, crowd), has_come.__name__)  # noqa: B023
            cut_short.append(sum(player.ledger.pending is not None for player in crowd.adventurers))
        host.kill_a_worker(worker)
    return cut_short


def _freeze(worker):
    os.kill(worker, signal.SIGSTOP)
    time.sleep(FROZEN_SECONDS)


def _run_briefly(worker, dice):
    """Lets a frozen worker start on its backlog, and freezes it again where it can be examined."""
    os.kill(worker, signal.SIGCONT)
    time.sleep(dice.uniform(0, LONGEST_RUN_SECONDS))
    _freeze(worker)
    return True


def _in_a_transaction(host, _crowd):
    if host.engine.name != "sqlite":
        with host.engine.connect() as connection:
            return connection.scalar(_STUCK_WRITERS)
    with closing(sqlite3.connect(host.engine.url.database, timeout=0)) as other:
        try:
            other.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return True
    return False


def _before_an_answer(host, crowd):
    with host.engine.connect() as connection:
        stored = dict(connection.execute(select(games.c.id, games.c.version)).all())
    return any(stored[player.ref.game] > player.ledger.version for player in crowd.adventurers)


def _any_moment(_host, _crowd):
    return True
