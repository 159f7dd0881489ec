"""This worker's heartbeat, and what is done when a worker stalls, dies or stops."""

from collections.abc import Callable
from contextlib import suppress
from math import inf
from secrets import token_urlsafe
from threading import RLock
from typing import TYPE_CHECKING

from msgspec import DecodeError

from webapp.game.turn import RefusalError
from webapp.play.matches.presence import Presence
from webapp.play.matches.transaction import Transaction
from webapp.store.db.clock import SharedClock
from webapp.store.matches import deadlines, presence
from webapp.store.players.saves import GameRef

if TYPE_CHECKING:
    from webapp.play.matches.runner import MatchRunner

REPORT_SECONDS = 0.5
DEAD_SECONDS = 6  # without a report
EXTENSION_SECONDS = 5  # the least that a turn has left after a stall
RECONNECT_SECONDS = 15  # more, after a worker has come or gone


class Worker:
    def __init__(self, runner: "MatchRunner") -> None:
        self.runner, self.id, self.retired = runner, token_urlsafe(9), False
        self.stall = inf  # seconds without its own report, after which deadlines are extended
        self.agreed = -inf  # the time that every live worker had reached at the last report
        self.presence = Presence(self.id)
        self.on_lost: list[Callable[[Transaction, list[GameRef]], None]] = []  # given a lost worker's games
        self._reported, self._lock = -inf, RLock()

    def is_report_due(self) -> bool:
        return self.runner.clock() - self._reported >= REPORT_SECONDS

    def report_if_due(self) -> None:
        if self.is_report_due():
            self.report()

    def report(self) -> float:
        """Removes silent workers, records a heartbeat, and returns the time that every live worker has reached."""
        runner = self.runner
        with self._lock:
            with runner.quick_engine.connect() as connection:
                now, seen = runner.clock(), presence.last_seen(connection, draft=runner.draft)
            for worker in [worker for worker in seen if now - seen[worker] > DEAD_SECONDS]:
                self._remove(worker)
                del seen[worker]
            # Time is given before the heartbeat, which lets every worker apply deadlines up to now.
            if self.id not in seen:
                self._extend_for_reconnecting()
            if runner.faltered or now - seen.get(self.id, now) > self.stall:
                runner.faltered = False  # a failure here sets it again
                self._extend(list(runner.kinds), 0)
            with runner.transaction() as txn:
                is_known = presence.report(txn.connection, self.id, now, draft=runner.draft)
                if isinstance(runner.clock, SharedClock):
                    runner.clock.stamp(txn.connection)
            if not is_known:
                self.presence.forget()
            self._reported, self.agreed = now, min((seen | {self.id: now}).values())
            return self.agreed

    def retire(self) -> None:
        """Leaves as the worker stops, so that its players lose nothing and the other workers do not wait for it."""
        with self._lock:
            if self.presence.held or self.runner.clock() - self._reported < DEAD_SECONDS:
                self._remove(self.id)
            self.retired = True

    def _remove(self, worker: str) -> None:
        """Deals with a lost worker's matches, and then deletes it. If that fails halfway, it can be run again.

        Until it is deleted, the worker's old heartbeat holds back every deadline.
        """
        runner = self.runner
        with runner.quick_engine.connect() as connection:
            held = presence.games_on(connection, worker)
        fragile = [name for name, kind in runner.kinds.items() if not kind.survives_outage]
        for ref in held:
            for match in runner.unfinished(ref.player, fragile, draft=runner.draft):
                with suppress(RefusalError, DecodeError), runner.lock(match.id) as locked:
                    if locked.under_way and match.seats[locked.seat_of(ref.player)].game == ref.game:
                        locked.kind.on_worker_lost(locked)
        self._extend_for_reconnecting()
        with runner.transaction() as txn:
            lost = presence.remove_worker(txn.connection, worker)
            for listener in self.on_lost if lost else ():
                listener(txn, lost)

    def _extend_for_reconnecting(self) -> None:
        self._extend([name for name, kind in self.runner.kinds.items() if kind.survives_outage], RECONNECT_SECONDS)

    def _extend(self, kinds: list[str], grace: float) -> None:
        with self.runner.transaction() as txn:
            heard = txn.now + grace
            txn.told |= deadlines.extend(txn.connection, heard + EXTENSION_SECONDS, heard, draft=txn.draft, kinds=kinds)
