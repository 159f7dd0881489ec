"""One worker's part in duels. The database is the only truth, and the hall knows only its own tabs."""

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
from webapp.play.duels.commands import follow, matters, obey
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
TEND_SECONDS = 0.15  # between looks at the deadlines
REPORT_SECONDS = 0.5  # between turns at the desk, while none has come

log = logging.getLogger(__name__)


class DuelCoordinator:
    def __init__(self, service: CommandService, send: Send, *, clock: Callable[[], float] | None = None) -> None:
        self.service, self.engine, self.draft = service, service.saves.engine, service.draft
        self.clock = clock or SharedClock(self.engine)
        self.worker, self.notifier = token_urlsafe(9), DuelNotifier(service, send, self.clock)
        self._retired, self._tended, self._reported = False, 0.0, 0.0
        self.stall = inf  # seconds between its reports, after which its players may have gone unheard
        self.faltered = False  # an order could not be taken, since it last reported
        self._held: set[GameRef] = set()  # as the database has it
        self._holding: dict[GameRef, bool] = {}  # as it will, if the open transaction is committed
        self._turn = RLock()  # or one status could overtake another
        service.hooks.append(self.hook)

    def arrive(self, tab: str, ref: GameRef) -> bool:
        """False if the hall is too busy, and owes the seat a `refresh`. No game may wait long for others' duels."""
        self.notifier.ref(tab, ref)
        if not self._turn.acquire(timeout=ARRIVAL_SECONDS):
            return False
        try:
            self.refresh(ref)
        finally:
            self._turn.release()
        return True

    def refresh(self, ref: GameRef) -> None:
        """Catches up with a game that may have changed by other means than a command."""
        with self._turn:
            state = self.service.moment(ref)[1]
            self.notifier.reconsider(ref, self.service.live_content.catalog.content, state)
            with self.engine.connect() as connection:
                known = DuelRows(connection, draft=self.draft).duellist_at(ref)
            if known:
                with self._sit(tending=True) as txn:  # what fell due in their absence comes first
                    if duellist := txn.desk.duellist_at(ref):
                        self._hold(txn, ref)
                        follow(txn, duellist, ref, state)
                        duellist.heard = txn.now
                        make_offers(txn)
            self.notifier.deliver()

    def is_duelling(self, ref: GameRef) -> bool:
        """Whether the game is in a duel, on a draft server or a live one."""
        with self.engine.connect() as connection:
            return DuelRows(connection, draft=self.draft).is_duelling(ref) or self._is_duelling_elsewhere(
                connection, ref
            )

    def forget(self, player: str) -> None:
        """Comes before a player's data is erased, which is from draft and live servers alike."""
        with self._turn, self._sit() as txn:
            deadlines.remove_player(txn, player)
            with locked(txn.desk.connection, draft=not self.draft) as other:
                deadlines.remove_player(DuelTransaction(other, txn.catalog, txn.now), player)

    def depart(self, tab: str) -> None:
        with self._turn:
            self.notifier.unseat(tab)
            if self._keep_presence():
                self.notifier.deliver()

    def order(self, tab: str, order: DuelCommand | DuelRefusal) -> DuelStatus:
        """A refused order changes nothing."""
        with self._turn:
            if tab not in self.notifier.tabs:  # it left while waiting for its turn
                return DuelStatus(refused="not-now")
            try:
                return self._answer(tab, order)
            except Exception:
                log.exception("A duel's order failed")
                self.faltered = True
                return replace(self.notifier.tabs[tab].told, refused="trouble")

    def beat(self, tab: str) -> None:
        if (ref := self.notifier.tabs[tab].ref).game in self.notifier.duelling:
            with self.engine.begin() as connection:
                DuelRows(connection, draft=self.draft).hear(ref, self.clock())

    def sweep(self) -> None:
        """Advances the deadlines of every worker's players, and tells its own their news."""
        with self._turn:
            if self.clock() - self._tended >= TEND_SECONDS:
                self._tend()
            self.notifier.deliver()
            self._keep_presence()
            while self.notifier.claimants and not self._retired:
                self._answer_link_at(self.notifier.claimants.pop())

    def retire(self) -> None:
        """The server is stopping, which must not pass for its players leaving."""
        with self._turn:
            if self._held or self.clock() - self._reported < deadlines.DEAD_SECONDS:  # or the others would wait for it
                with self._sit() as txn:
                    deadlines.bury(txn, self.worker)
                self.notifier.deliver()
            self._retired = True

    def hook(self, connection: Connection, move: AppliedCommand) -> None:
        """Refuses a command during a duel, and tells the desk of a fight, a level or a change of gear."""
        ref = move.ref
        require(ref.game not in self.notifier.duelling, "not-now")
        before, after = matters(move.content, move.before), matters(move.content, move.after)
        if self.draft or before != after or isinstance(move.command, NewGame):  # spares most live commands a query
            require(not self._is_duelling_elsewhere(connection, ref), "not-now")
        if before == after:
            return
        if self.draft and move.after.drafted:
            with locked(connection) as live:
                if duellist := live.duellist_at(ref):
                    duellist.ranked = False
        if DuelRows(connection, draft=self.draft).is_listed(ref):
            with locked(connection, draft=self.draft) as desk:
                txn = DuelTransaction(desk, self.service.live_content.catalog, self.clock())
                if duellist := desk.duellist_at(ref):
                    duel = txn.engagement(duellist)
                    require(duel is None or duel.offered, "not-now")  # another worker may have begun it just now
                    follow(txn, duellist, ref, move.after)
                    make_offers(txn)
        self.notifier.reconsider(ref, move.content, move.after)

    def _is_duelling_elsewhere(self, connection: Connection, ref: GameRef) -> bool:
        """Checks the other kind of server, draft or live. A duel that a dead server left behind blocks nothing."""
        if not DuelRows(connection, draft=not self.draft).is_duelling(ref):
            return False
        seen = presence.last_seen(connection, draft=not self.draft)
        return self.clock() - max(seen.values(), default=-inf) <= deadlines.DEAD_SECONDS

    def _answer(self, tab: str, order: DuelCommand | DuelRefusal) -> DuelStatus:
        if isinstance(order, str):
            return replace(self.notifier.answer(tab), refused=order)
        try:
            return self._peek(tab, order.code) if isinstance(order, Peek) else self._obey(tab, order)
        except DuelCommandError as refusal:
            return self._answer(tab, refusal.reason)
        except RefusalError:
            return self._answer(tab, "not-now")

    def _peek(self, tab: str, code: str) -> DuelStatus:
        status, ref = self.notifier.answer(tab), self.notifier.tabs[tab].ref
        with self.engine.connect() as connection:
            desk = DuelRows(connection, draft=self.draft)
            txn = DuelTransaction(desk, self.service.live_content.catalog.in_language(ref.language), self.clock())
            return replace(status, invitation=rival_view(txn, side_of(txn.maker_of(code, ref.player))))

    def _obey(self, tab: str, order: DuelCommand) -> DuelStatus:
        ref = self.notifier.tabs[tab].ref
        save, state = self.service.moment(ref)
        require(not (save.unreadable or self._retired), "not-now")
        with self._sit() as txn:
            obey(txn, ref, state, order)
            self._hold(txn, ref)
            make_offers(txn)
        pay_winners(self.service.saves)
        self.notifier.deliver(answering=tab)
        return self.notifier.answer(tab)

    def _answer_link_at(self, ref: GameRef) -> None:
        state = self.service.moment(ref)[1]
        with self._sit() as txn:
            if (duellist := txn.desk.duellist(ref.player)) and should_answer(txn, duellist, ref):
                move_to(txn, duellist, ref)
                self._hold(txn, ref)
                follow(txn, duellist, ref, state)
                make_offers(txn)
        self.notifier.deliver()

    def _tend(self) -> None:
        """Every worker needs the desk's lock, so it is taken only for a report or a deadline."""
        if isinstance(self.clock, SharedClock):
            self.clock.set()
        now = self._tended = self.clock()
        with self.engine.connect() as connection:
            desk = DuelRows(connection, draft=self.draft)
            busy = desk.is_busy() if now - self._reported >= REPORT_SECONDS else deadlines.has_come(desk, now)
        if busy and not self._retired:
            with self._sit(tending=True) as txn:
                make_offers(txn)
            pay_winners(self.service.saves)

    def _keep_presence(self) -> bool:
        """Tells the database which duellists have a tab here. False if that has not changed."""
        wanted, unsure = self.notifier.duellists, self.notifier.unsure
        unsure -= {ref for ref in unsure if (ref in wanted) == (ref in self._held)}
        if not unsure or self._retired:
            return False
        with self._sit() as txn:
            for ref in unsure & wanted:
                self._hold(txn, ref)
            for ref in unsure - wanted:
                presence.release(txn.desk.connection, self.worker, ref)
                self._holding[ref] = False
                deadlines.leave(txn, ref, "dropped")
        return True

    def _hold(self, txn: DuelTransaction, ref: GameRef) -> None:
        if (held := GameRef(ref.player, ref.game)) not in self._held:
            presence.hold(txn.desk.connection, self.worker, held)
            self._holding[held] = True

    @contextmanager
    def _sit(self, *, tending: bool = False) -> Iterator[DuelTransaction]:
        self._holding = {}
        with self.engine.begin() as connection, locked(connection, draft=self.draft) as desk:
            if isinstance(self.clock, SharedClock):
                self.clock.stamp(connection)
            txn = DuelTransaction(desk, self.service.live_content.catalog, self.clock())
            agreed = self._call_the_roll(txn)
            if tending:
                deadlines.keep_time(txn, agreed)
            yield txn
        for ref, is_held in self._holding.items():
            self._held.add(ref) if is_held else self._held.discard(ref)
        self.notifier.unsure.update(self._holding)
        self.faltered = False
        self._reported = txn.now if tending else self._reported

    def _call_the_roll(self, txn: DuelTransaction) -> float:
        """Buries the workers that have gone quiet, even this one, and gives the time that all others have reached."""
        connection, now = txn.desk.connection, txn.now
        seen = presence.last_seen(connection, draft=self.draft)
        for worker in [worker for worker in seen if now - seen[worker] > deadlines.DEAD_SECONDS]:
            deadlines.bury(txn, worker)
            del seen[worker]
        if self.faltered or now - seen.get(self.worker, now) > self.stall:
            deadlines.excuse(txn)
        if not presence.report(connection, self.worker, now, draft=self.draft):
            self.notifier.unsure |= self._held
            self._held = set()
        return min((seen | {self.worker: now}).values())
