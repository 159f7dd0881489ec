"""Runs duels for one worker. All shared state is in the database; a worker knows only its own tabs."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from secrets import token_urlsafe
from threading import RLock

from msgspec.structs import replace
from sqlalchemy import Connection

from webapp.game.commands import NewGame
from webapp.game.turn import RefusalError, require
from webapp.play.command_service import CommandService
from webapp.play.duels import deadlines
from webapp.play.duels.challenges import move_to, should_answer
from webapp.play.duels.commands import apply_command, sync_duellist, synced_fields
from webapp.play.duels.endings import pay_winners
from webapp.play.duels.messages import DuelCommand, DuelRefusal, DuelStatus, Peek
from webapp.play.duels.notifier import DuelNotifier, Send
from webapp.play.duels.offers import make_offers
from webapp.play.duels.statuses import rival_view
from webapp.play.duels.transaction import DuelCommandError, DuelTransaction, side_of
from webapp.play.hooks import AppliedCommand
from webapp.store.db.clock import SharedClock
from webapp.store.duels import presence
from webapp.store.duels.duel_rows import DuelRows, locked
from webapp.store.players.saves import GameRef

ARRIVAL_SECONDS = 1
TICK_SECONDS = 0.15  # between checks for deadlines
REPORT_SECONDS = 0.5  # between this worker's heartbeats

log = logging.getLogger(__name__)


class DuelCoordinator:
    def __init__(self, service: CommandService, send: Send, *, clock: Callable[[], float] | None = None) -> None:
        self.service, self.engine, self.draft = service, service.saves.engine, service.draft
        self.clock = clock or SharedClock(self.engine)
        self.worker, self.notifier = token_urlsafe(9), DuelNotifier(service, send, self.clock)
        self._retired, self._ticked, self._reported = False, 0.0, 0.0
        self.stall = inf  # seconds without its own heartbeat, after which deadlines are extended
        self.faltered = False  # a command failed since its last heartbeat, so deadlines are extended
        self._held: set[GameRef] = set()  # games that the database lists as open on this worker
        self._pending: dict[GameRef, bool] = {}  # changes to `_held`, applied once the transaction commits
        self._lock = RLock()  # keeps statuses in order
        service.hooks.append(self.hook)

    def arrive(self, tab: str, ref: GameRef) -> bool:
        """Adds a tab. Returns False if the lock is busy, and the caller must then `refresh` its game later."""
        self.notifier.add_tab(tab, ref)
        if not self._lock.acquire(timeout=ARRIVAL_SECONDS):
            return False
        try:
            self.refresh(ref)
        finally:
            self._lock.release()
        return True

    def refresh(self, ref: GameRef) -> None:
        """Catches up with a game that may have changed by other means than a command."""
        with self._lock:
            state = self.service.load(ref)[1]
            self.notifier.update_switch(ref, self.service.live_content.catalog.content, state)
            with self.notifier.reading() as rows:
                known = rows.duellist_at(ref)
            if known:
                with self._transaction(tick=True) as txn:  # deadlines that passed in their absence come first
                    if duellist := txn.rows.duellist_at(ref):
                        self._hold(txn, ref)
                        sync_duellist(txn, duellist, ref, state)
                        duellist.heard = txn.now
                        make_offers(txn)
            self.notifier.deliver()

    def is_duelling(self, ref: GameRef) -> bool:
        """Whether the game is in a duel, on a draft server or a live one."""
        with self.notifier.reading() as rows:
            return rows.is_duelling(ref) or self._is_duelling_elsewhere(rows.connection, ref)

    def forget(self, player: str) -> None:
        """Ends a player's duels on draft and live servers alike, before their data is erased."""
        with self._lock, self._transaction() as txn:
            deadlines.remove_player(txn, player)
            with locked(txn.rows.connection, draft=not self.draft) as other:
                deadlines.remove_player(DuelTransaction(other, txn.catalog, txn.now), player)

    def depart(self, tab: str) -> None:
        with self._lock:
            self.notifier.remove_tab(tab)
            if self._sync_presence():
                self.notifier.deliver()

    def handle(self, tab: str, command: DuelCommand | DuelRefusal) -> DuelStatus:
        """Runs a tab's duel command and returns its new status. A refused command changes nothing."""
        with self._lock:
            if tab not in self.notifier.tabs:  # it closed while waiting for the lock
                return DuelStatus(refused="not-now")
            try:
                return self._answer(tab, command)
            except Exception:
                log.exception("A duel command failed")
                self.faltered = True
                return replace(self.notifier.tabs[tab].sent, refused="trouble")

    def beat(self, tab: str) -> None:
        if (ref := self.notifier.tabs[tab].ref).game in self.notifier.duelling:
            with self.engine.begin() as connection:
                DuelRows(connection, draft=self.draft).record_heartbeat(ref, self.clock())

    def sweep(self) -> None:
        """Applies the deadlines of every worker's players, and sends this worker's tabs their updates."""
        with self._lock:
            if self.clock() - self._ticked >= TICK_SECONDS:
                self._tick()
            self.notifier.deliver()
            self._sync_presence()
            while self.notifier.claimants and not self._retired:
                self._answer_link_at(self.notifier.claimants.pop())

    def retire(self) -> None:
        """Calls off this worker's duels as it stops, so that its players do not lose by leaving."""
        with self._lock:
            if self._held or self.clock() - self._reported < deadlines.DEAD_SECONDS:  # or the others would wait for it
                with self._transaction() as txn:
                    deadlines.remove_worker(txn, self.worker)
                self.notifier.deliver()
            self._retired = True

    def hook(self, connection: Connection, applied: AppliedCommand) -> None:
        """Commit hook: refuses game commands during a duel, and copies changes of the hero to their duellist row."""
        ref = applied.ref
        require(ref.game not in self.notifier.duelling, "not-now")
        before, after = synced_fields(applied.content, applied.before), synced_fields(applied.content, applied.after)
        if self.draft or before != after or isinstance(applied.command, NewGame):  # spares most live commands a query
            require(not self._is_duelling_elsewhere(connection, ref), "not-now")
        if before == after:
            return
        if self.draft and applied.after.drafted:
            with locked(connection) as live:
                if duellist := live.duellist_at(ref):
                    duellist.ranked = False
        if DuelRows(connection, draft=self.draft).duellist_at(ref):
            with locked(connection, draft=self.draft) as rows:
                txn = DuelTransaction(rows, self.service.live_content.catalog, self.clock())
                if duellist := rows.duellist_at(ref):
                    duel = txn.active_duel(duellist)
                    require(duel is None or duel.offered, "not-now")  # another worker may have begun it just now
                    sync_duellist(txn, duellist, ref, applied.after)
                    make_offers(txn)
        self.notifier.update_switch(ref, applied.content, applied.after)

    def _is_duelling_elsewhere(self, connection: Connection, ref: GameRef) -> bool:
        """Checks the other kind of server, draft or live. A duel that a dead server left behind blocks nothing."""
        if not DuelRows(connection, draft=not self.draft).is_duelling(ref):
            return False
        seen = presence.last_seen(connection, draft=not self.draft)
        return self.clock() - max(seen.values(), default=-inf) <= deadlines.DEAD_SECONDS

    def _answer(self, tab: str, command: DuelCommand | DuelRefusal) -> DuelStatus:
        if isinstance(command, str):
            return replace(self.notifier.answer(tab), refused=command)
        try:
            return self._peek(tab, command.code) if isinstance(command, Peek) else self._apply(tab, command)
        except DuelCommandError as refusal:
            return self._answer(tab, refusal.reason)
        except RefusalError:
            return self._answer(tab, "not-now")

    def _peek(self, tab: str, code: str) -> DuelStatus:
        status, ref = self.notifier.answer(tab), self.notifier.tabs[tab].ref
        with self.notifier.reading() as rows:
            txn = DuelTransaction(rows, self.service.live_content.catalog.in_language(ref.language), self.clock())
            return replace(status, invitation=rival_view(txn, side_of(txn.maker_of(code, ref.player))))

    def _apply(self, tab: str, command: DuelCommand) -> DuelStatus:
        ref = self.notifier.tabs[tab].ref
        save, state = self.service.load(ref)
        require(not (save.unreadable or self._retired), "not-now")
        with self._transaction() as txn:
            apply_command(txn, ref, state, command)
            self._hold(txn, ref)
            make_offers(txn)
        pay_winners(self.service.saves)
        self.notifier.deliver(answering=tab)
        return self.notifier.answer(tab)

    def _answer_link_at(self, ref: GameRef) -> None:
        state = self.service.load(ref)[1]
        with self._transaction() as txn:
            if (duellist := txn.rows.duellist(ref.player)) and should_answer(txn, duellist, ref):
                move_to(txn, duellist, ref)
                self._hold(txn, ref)
                sync_duellist(txn, duellist, ref, state)
                make_offers(txn)
        self.notifier.deliver()

    def _tick(self) -> None:
        """Applies due deadlines. Takes the shared lock only when a heartbeat or a deadline needs it."""
        if isinstance(self.clock, SharedClock):
            self.clock.set()
        now = self._ticked = self.clock()
        with self.notifier.reading() as rows:
            busy = rows.is_busy() if now - self._reported >= REPORT_SECONDS else deadlines.any_due(rows, now)
        if busy and not self._retired:
            with self._transaction(tick=True) as txn:
                make_offers(txn)
            pay_winners(self.service.saves)

    def _sync_presence(self) -> bool:
        """Stores which duellists have a tab on this worker. Returns False if that has not changed."""
        wanted, unsynced = self.notifier.duellists, self.notifier.unsynced
        unsynced -= {ref for ref in unsynced if (ref in wanted) == (ref in self._held)}
        if not unsynced or self._retired:
            return False
        with self._transaction() as txn:
            for ref in unsynced & wanted:
                self._hold(txn, ref)
            for ref in unsynced - wanted:
                presence.remove_game(txn.rows.connection, self.worker, ref)
                self._pending[ref] = False
                deadlines.tab_closed(txn, ref, "dropped")
        return True

    def _hold(self, txn: DuelTransaction, ref: GameRef) -> None:
        if (held := GameRef(ref.player, ref.game)) not in self._held:
            presence.add_game(txn.rows.connection, self.worker, held)
            self._pending[held] = True

    @contextmanager
    def _transaction(self, *, tick: bool = False) -> Iterator[DuelTransaction]:
        self._pending = {}
        with self.engine.begin() as connection, locked(connection, draft=self.draft) as rows:
            if isinstance(self.clock, SharedClock):
                self.clock.stamp(connection)
            txn = DuelTransaction(rows, self.service.live_content.catalog, self.clock())
            agreed = self._check_workers(txn)
            if tick:
                deadlines.apply_deadlines(txn, agreed)
            yield txn
        for ref, is_held in self._pending.items():
            self._held.add(ref) if is_held else self._held.discard(ref)
        self.notifier.unsynced.update(self._pending)
        self.faltered = False
        self._reported = txn.now if tick else self._reported

    def _check_workers(self, txn: DuelTransaction) -> float:
        """Removes silent workers, records a heartbeat, and returns the time that every live worker has reached."""
        connection, now = txn.rows.connection, txn.now
        seen = presence.last_seen(connection, draft=self.draft)
        for worker in [worker for worker in seen if now - seen[worker] > deadlines.DEAD_SECONDS]:
            deadlines.remove_worker(txn, worker)
            del seen[worker]
        if self.faltered or now - seen.get(self.worker, now) > self.stall:
            deadlines.extend_deadlines(txn)
        if not presence.heartbeat(connection, self.worker, now, draft=self.draft):
            self.notifier.unsynced |= self._held
            self._held = set()
        return min((seen | {self.worker: now}).values())
