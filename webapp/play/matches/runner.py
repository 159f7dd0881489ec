"""Runs matches for one worker. All shared state is in the database, so any worker can run any match."""

import logging
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from math import inf
from secrets import randbits, token_urlsafe
from typing import Any, Protocol

from msgspec import DecodeError
from sqlalchemy.exc import SQLAlchemyError

from webapp.game.turn import RefusalError
from webapp.offloading import taking_turns
from webapp.play.command_service import CommandService
from webapp.play.matches.kind import MatchKind
from webapp.play.matches.locked_match import LockedMatch
from webapp.play.matches.payouts import pay_prizes
from webapp.play.matches.transaction import Transaction
from webapp.play.matches.workers import Worker
from webapp.store.db.clock import SharedClock
from webapp.store.db.database import without_transactions
from webapp.store.matches import deadlines, presence
from webapp.store.matches.feed import FeedReader, News, announce
from webapp.store.matches.match_rows import Match, Seat, find_match, lock_match, matches_of, record_heartbeat

TICK_SECONDS = 0.15  # between checks for deadlines
PAY_SECONDS = 1  # between checks for prizes that a worker failed to pay
RETRY_SECONDS = 60  # before a match whose rules raised is tried again

log = logging.getLogger(__name__)


class Watcher(Protocol):
    """Keeps this worker's tabs up to date."""

    def note(self, news: News) -> None:
        """Remembers whom to tell. It must not fail or yield."""

    def deliver(self) -> None:
        """Runs at each sweep."""


class MatchRunner:
    def __init__(self, service: CommandService, *, clock: Callable[[], float] | None = None) -> None:
        self.service, self.engine, self.draft = service, service.saves.engine, service.draft
        self.quick_engine = without_transactions(self.engine)
        self.clock = clock or SharedClock(self.engine)
        self.kinds: dict[str, MatchKind[Any, Any, Any]] = {}
        self.watchers: list[Watcher] = []
        self.faltered = False  # a move may have failed to get through, so deadlines will be extended
        self.worker = Worker(self)
        self._feed = FeedReader(self.engine, self.worker.id, draft=self.draft)
        self._ticked = self._paid = -inf
        self._broken: dict[str, float] = {}  # when each may be tried again

    def add_kind(self, kind: MatchKind[Any, Any, Any]) -> None:
        self.kinds[kind.name] = kind

    @contextmanager
    def transaction(self, *, draft: bool | None = None) -> Iterator[Transaction]:
        """Opens a transaction. Afterwards its players are told, and its prizes paid."""
        draft = self.draft if draft is None else draft
        told: set[str] = set()
        try:
            with self.engine.begin() as connection:
                yield (txn := Transaction(connection, self.clock(), draft, told))
                announce(connection, told, draft=draft, worker=self.worker.id)
        except SQLAlchemyError:
            self.faltered = True
            raise
        finally:  # a commit that was not acknowledged may still have been made
            if told:
                self._note(News(told))
        for action in txn.after_commit:
            action()
        if txn.awarded:
            with suppress(SQLAlchemyError):  # it stays owed
                self._pay()

    @contextmanager
    def create(self, kind: str, terms: bytes, seats: list[Seat], **settings: Any) -> Iterator[LockedMatch[Any, Any]]:
        """Makes a match, which has yet to `begin`. `settings` are fields of `Match`."""
        match = Match(token_urlsafe(9), kind, terms, seats, randbits(62), **settings)
        with self.transaction() as txn:
            yield (locked := LockedMatch(txn, self.kinds[kind], match, is_new=True))
            locked.store()

    @contextmanager
    def lock(self, match_id: str, *, draft: bool | None = None) -> Iterator[LockedMatch[Any, Any]]:
        """Locks one match for one transaction. Raises `RefusalError` if it is gone."""
        with self.transaction(draft=draft) as txn:
            lock_match(txn.connection, match_id)
            match = find_match(txn.connection, match_id, draft=txn.draft)
            if match is None or match.kind not in self.kinds:
                raise RefusalError("not-now")
            yield (locked := LockedMatch(txn, self.kinds[match.kind], match))
            locked.store()

    def hear(self, match_id: str, player: str) -> None:
        with self.quick_engine.begin() as connection:
            record_heartbeat(connection, match_id, player, self.clock())

    def forget(self, player: str) -> None:
        """Takes a player out of their matches on draft and live servers alike, before their data is erased."""
        for draft in False, True:
            for match in self.unfinished(player, self.kinds, draft=draft):
                # One that can no longer be decoded must not stop a deletion, which empties its seat in any case.
                with suppress(RefusalError, DecodeError), self.lock(match.id, draft=draft) as locked:
                    if locked.match.ended is None:
                        locked.kind.leave(locked, locked.seat_of(player))

    def unfinished(self, player: str, kinds: Collection[str], *, draft: bool) -> list[Match]:
        with self.quick_engine.connect() as connection:
            found = matches_of(connection, player, draft=draft, kinds=kinds)
        return [match for match in found if match.ended is None]

    def sweep(self) -> None:
        """Applies the deadlines of every worker's matches, and has the watchers tell this worker's tabs."""
        if (now := self.clock()) - self._ticked >= TICK_SECONDS and not self.worker.retired:
            self._ticked = now
            self._tick()
        if news := self._feed.read():
            self._note(news)
        for watcher in self.watchers:
            watcher.deliver()

    def retire(self) -> None:
        """Leaves as the worker stops, and tells its tabs what became of their matches."""
        self.worker.retire()
        self.sweep()

    def apply_deadlines(self) -> None:
        """Applies deadlines up to the time that every worker has reached, so that a dead one costs nobody a turn."""
        agreed = self.worker.report()
        with self.quick_engine.connect() as connection:
            due = deadlines.due_matches(connection, agreed, draft=self.draft, kinds=self.kinds)
        self._broken = {match_id: retry for match_id, retry in self._broken.items() if retry > agreed}
        for match_id in taking_turns(due):
            try:
                if match_id not in self._broken:
                    with self.lock(match_id) as locked:
                        locked.apply_deadlines(agreed)
            except SQLAlchemyError:
                raise
            except Exception as error:
                self._broken[match_id] = agreed + RETRY_SECONDS
                if not isinstance(error, RefusalError):  # as for one that has just been deleted
                    log.exception("The match %s could not be advanced", match_id)

    def _tick(self) -> None:
        """Writes nothing while no match has a timer and nobody is present."""
        if isinstance(self.clock, SharedClock):
            self.clock.set()
        now, draft = self.clock(), self.draft
        with self.quick_engine.connect() as connection:
            due = deadlines.due_matches(connection, now, draft=draft, kinds=self.kinds)
            reporting = self.worker.is_report_due() and (
                deadlines.any_timed(connection, draft=draft, kinds=self.kinds)
                or presence.is_anyone_present(connection, draft=draft)
            )
        if due or reporting:
            self.apply_deadlines()
        if now - self._paid >= PAY_SECONDS:
            self._paid = now
            self._pay()

    def _pay(self) -> None:
        if paid := pay_prizes(self.service, self.kinds, self.worker.id):
            self._note(News({prize.player for prize in paid}, {prize.game for prize in paid}))

    def _note(self, news: News) -> None:
        for watcher in self.watchers:
            watcher.note(news)
