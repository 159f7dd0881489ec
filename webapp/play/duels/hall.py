"""One worker's part in duels. The database is the only truth, and the hall knows only its own tabs."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from secrets import token_urlsafe
from threading import RLock

from msgspec.structs import replace
from sqlalchemy import Connection

from webapp.game.turn import RefusalError, require
from webapp.play.duel_messages import DuelOrder, DuelRefusal, DuelStatus, Peek
from webapp.play.duels import deadlines
from webapp.play.duels.challenges import move_to, should_answer
from webapp.play.duels.herald import Herald, Send
from webapp.play.duels.offers import make_offers
from webapp.play.duels.orders import follow, matters, obey
from webapp.play.duels.sitting import OrderError, Sitting, side_of
from webapp.play.duels.statuses import rival_view
from webapp.play.duels.verdicts import pay_winners
from webapp.play.moves import Move
from webapp.play.table import Table
from webapp.store import presence
from webapp.store.clock import SharedClock
from webapp.store.desk import Desk, locked
from webapp.store.saves import Seat

ARRIVAL_SECONDS = 1
TEND_SECONDS = 0.15  # between looks at the deadlines
REPORT_SECONDS = 0.5  # between turns at the desk, while none has come

log = logging.getLogger(__name__)


class Hall:
    def __init__(self, table: Table, send: Send, *, alone: bool, clock: Callable[[], float] | None = None) -> None:
        """A worker that is `alone` knows that any other of its kind, draft or live, has died."""
        self.table, self.engine, self.draft = table, table.saves.engine, table.draft
        self.clock = clock or SharedClock(self.engine)
        self.worker, self.herald = token_urlsafe(9), Herald(table, send, self.clock)
        self._succeeds, self._retired, self._tended, self._reported = alone, False, 0.0, 0.0
        self.stall = inf  # seconds between its reports, after which its players may have gone unheard
        self.faltered = False  # an order could not be taken, since it last reported
        self._held: set[Seat] = set()  # as the database has it
        self._holding: dict[Seat, bool] = {}  # as it will, if the open transaction is committed
        self._turn = RLock()  # or one status could overtake another
        table.witnesses.append(self.witness)

    def arrive(self, tab: str, seat: Seat) -> bool:
        """False if the hall is too busy, and owes the seat a `refresh`. No game may wait long for others' duels."""
        self.herald.seat(tab, seat)
        if not self._turn.acquire(timeout=ARRIVAL_SECONDS):
            return False
        try:
            self.refresh(seat)
        finally:
            self._turn.release()
        return True

    def refresh(self, seat: Seat) -> None:
        """Catches up with a game that may have changed by other means than a command."""
        with self._turn:
            state = self.table.moment(seat)[1]
            self.herald.reconsider(seat, self.table.shelf.catalog.content, state)
            with self.engine.connect() as connection:
                known = Desk(connection, draft=self.draft).duellist_at(seat)
            if known:
                with self._sit(tending=True) as sitting:  # what fell due in their absence comes first
                    if duellist := sitting.desk.duellist_at(seat):
                        self._hold(sitting, seat)
                        follow(sitting, duellist, seat, state)
                        duellist.heard = sitting.now
                        make_offers(sitting)
            self.herald.deliver()

    def is_duelling(self, seat: Seat) -> bool:
        with self.engine.connect() as connection:
            desk = Desk(connection, draft=self.draft)
            duellist = desk.duellist_at(seat)
            duel = duellist and desk.duel(duellist.duel)
        return bool(duel and duel.under_way)

    def forget(self, player: str) -> None:
        """Comes before a player's data is erased, which is from draft and live servers alike."""
        with self._turn, self._sit() as sitting:
            deadlines.strike_off(sitting, player)
            with locked(sitting.desk.connection, draft=not self.draft) as other:
                deadlines.strike_off(Sitting(other, sitting.catalog, sitting.now), player)

    def depart(self, tab: str) -> None:
        with self._turn:
            self.herald.unseat(tab)
            if self._keep_presence():
                self.herald.deliver()

    def order(self, tab: str, order: DuelOrder | DuelRefusal) -> DuelStatus:
        """A refused order changes nothing."""
        with self._turn:
            if tab not in self.herald.tabs:  # it left while waiting for its turn
                return DuelStatus(refused="not-now")
            try:
                return self._answer(tab, order)
            except Exception:
                log.exception("A duel's order failed")
                self.faltered = True
                return replace(self.herald.tabs[tab].told, refused="trouble")

    def beat(self, tab: str) -> None:
        if (seat := self.herald.tabs[tab].seat).game in self.herald.duelling:
            with self.engine.begin() as connection:
                Desk(connection, draft=self.draft).hear(seat, self.clock())

    def sweep(self) -> None:
        """Advances the deadlines of every worker's players, and tells its own their news."""
        with self._turn:
            if self.clock() - self._tended >= TEND_SECONDS:
                self._tend()
            self.herald.deliver()
            self._keep_presence()
            while self.herald.claimants and not self._retired:
                self._answer_link_at(self.herald.claimants.pop())

    def retire(self) -> None:
        """The server is stopping, which must not pass for its players leaving."""
        with self._turn:
            if self._held or self.clock() - self._reported < deadlines.DEAD_SECONDS:  # or the others would wait for it
                with self._sit() as sitting:
                    deadlines.bury(sitting, self.worker)
                self.herald.deliver()
            self._retired = True

    def witness(self, connection: Connection, move: Move) -> None:
        """Refuses a command during a duel, and tells the desk of a fight, a level or a change of gear."""
        seat = move.seat
        require(seat.game not in self.herald.duelling, "not-now")
        before, after = matters(move.content, move.before), matters(move.content, move.after)
        if before == after:
            return
        if Desk(connection, draft=self.draft).is_listed(seat):
            with locked(connection, draft=self.draft) as desk:
                sitting = Sitting(desk, self.table.shelf.catalog, self.clock())
                if duellist := desk.duellist_at(seat):
                    duel = sitting.engagement(duellist)
                    require(duel is None or duel.offered, "not-now")  # another worker may have begun it just now
                    follow(sitting, duellist, seat, move.after)
                    make_offers(sitting)
        self.herald.reconsider(seat, move.content, move.after)

    def _answer(self, tab: str, order: DuelOrder | DuelRefusal) -> DuelStatus:
        if isinstance(order, str):
            return replace(self.herald.answer(tab), refused=order)
        try:
            return self._peek(tab, order.code) if isinstance(order, Peek) else self._obey(tab, order)
        except OrderError as refusal:
            return self._answer(tab, refusal.reason)
        except RefusalError:
            return self._answer(tab, "not-now")

    def _peek(self, tab: str, code: str) -> DuelStatus:
        status, seat = self.herald.answer(tab), self.herald.tabs[tab].seat
        with self.engine.connect() as connection:
            desk = Desk(connection, draft=self.draft)
            sitting = Sitting(desk, self.table.shelf.catalog.in_language(seat.language), self.clock())
            return replace(status, invitation=rival_view(sitting, side_of(sitting.maker_of(code, seat.player))))

    def _obey(self, tab: str, order: DuelOrder) -> DuelStatus:
        seat = self.herald.tabs[tab].seat
        save, state = self.table.moment(seat)
        require(not (save.unreadable or self._retired), "not-now")
        with self._sit() as sitting:
            obey(sitting, seat, state, order)
            self._hold(sitting, seat)
            make_offers(sitting)
        pay_winners(self.table.saves)
        self.herald.deliver(answering=tab)
        return self.herald.answer(tab)

    def _answer_link_at(self, seat: Seat) -> None:
        state = self.table.moment(seat)[1]
        with self._sit() as sitting:
            if (duellist := sitting.desk.duellist(seat.player)) and should_answer(sitting, duellist, seat):
                move_to(sitting, duellist, seat)
                self._hold(sitting, seat)
                follow(sitting, duellist, seat, state)
                make_offers(sitting)
        self.herald.deliver()

    def _tend(self) -> None:
        """Every worker needs the desk's lock, so it is taken only for a report or a deadline."""
        if isinstance(self.clock, SharedClock):
            self.clock.set()
        now = self._tended = self.clock()
        with self.engine.connect() as connection:
            desk = Desk(connection, draft=self.draft)
            busy = desk.is_busy() if now - self._reported >= REPORT_SECONDS else deadlines.has_come(desk, now)
        if busy and not self._retired:
            with self._sit(tending=True) as sitting:
                make_offers(sitting)
            pay_winners(self.table.saves)

    def _keep_presence(self) -> bool:
        """Tells the database which duellists have a tab here. False if that has not changed."""
        wanted, unsure = self.herald.duellists, self.herald.unsure
        unsure -= {seat for seat in unsure if (seat in wanted) == (seat in self._held)}
        if not unsure or self._retired:
            return False
        with self._sit() as sitting:
            for seat in unsure & wanted:
                self._hold(sitting, seat)
            for seat in unsure - wanted:
                presence.release(sitting.desk.connection, self.worker, seat)
                self._holding[seat] = False
                deadlines.leave(sitting, seat, "dropped")
        return True

    def _hold(self, sitting: Sitting, seat: Seat) -> None:
        if (held := Seat(seat.player, seat.game)) not in self._held:
            presence.hold(sitting.desk.connection, self.worker, held)
            self._holding[held] = True

    @contextmanager
    def _sit(self, *, tending: bool = False) -> Iterator[Sitting]:
        self._holding = {}
        with self.engine.begin() as connection, locked(connection, draft=self.draft) as desk:
            if isinstance(self.clock, SharedClock):
                self.clock.stamp(connection)
            sitting = Sitting(desk, self.table.shelf.catalog, self.clock())
            agreed = self._call_the_roll(sitting)
            if tending:
                deadlines.keep_time(sitting, agreed)
            yield sitting
        for seat, is_held in self._holding.items():
            self._held.add(seat) if is_held else self._held.discard(seat)
        self.herald.unsure.update(self._holding)
        self._succeeds = self.faltered = False
        self._reported = sitting.now if tending else self._reported

    def _call_the_roll(self, sitting: Sitting) -> float:
        """Buries the workers that have gone quiet, even this one, and gives the time that all others have reached."""
        connection, now = sitting.desk.connection, sitting.now
        seen = presence.last_seen(connection, draft=self.draft)
        for worker in [worker for worker in seen if self._succeeds or now - seen[worker] > deadlines.DEAD_SECONDS]:
            deadlines.bury(sitting, worker)
            del seen[worker]
        if self.faltered or now - seen.get(self.worker, now) > self.stall:
            deadlines.excuse(sitting)
        if not presence.report(connection, self.worker, now, draft=self.draft):
            self.herald.unsure |= self._held
            self._held = set()
        return min((seen | {self.worker: now}).values())
