"""Finds what is new in the database for one worker's tabs, and tells each in its own language."""

from collections.abc import Callable
from dataclasses import dataclass
from heapq import nsmallest
from typing import TypeVar

from msgspec.structs import replace

from webapp.game.content import Content
from webapp.game.state import State
from webapp.play.duel_messages import DuelStatus
from webapp.play.duels.challenges import should_answer
from webapp.play.duels.sitting import Sitting, may_search
from webapp.play.duels.statuses import count_for, status_of
from webapp.play.messages import Snapshot
from webapp.play.table import Table
from webapp.store.desk import Desk, latest_serial
from webapp.store.saves import Seat

SLOWEST_COUNT_SECONDS = 60
MOST_COUNTS = 50  # told in one second, so that they never hold up an offer
NOTHING = DuelStatus()

T = TypeVar("T")
Send = Callable[[str, DuelStatus | Snapshot], None]  # to a tab; it must not yield


@dataclass
class Tab:
    seat: Seat
    is_open: bool = False  # its game shows the switch
    told: DuelStatus = NOTHING
    told_at: float = 0
    payments: int | None = None  # made into its save
    unshown_pay: bool = False


class Herald:
    def __init__(self, table: Table, send: Send, clock: Callable[[], float]) -> None:
        self.table, self.send, self.clock = table, send, clock
        self.tabs: dict[str, Tab] = {}
        self.duelling: set[str] = set()  # games
        self.duellists: set[Seat] = set()  # without their links and languages
        self.unsure: set[Seat] = set()  # those that may have joined or left `duellists`, for the hall to look into
        self.claimants: set[Seat] = set()  # those that should take over their player's row, for the hall to see to
        self._tabs_of: dict[str, dict[str, Tab]] = {}  # by player
        self._due: set[str] = set()  # players who may have news
        self._counted = 0.0
        with table.saves.engine.connect() as connection:
            self._serial, self._searching = latest_serial(connection), Desk(connection, draft=table.draft).searching()

    def seat(self, name: str, seat: Seat) -> None:
        self.tabs[name] = self._tabs_of.setdefault(seat.player, {})[name] = Tab(seat)
        self._due.add(seat.player)

    def unseat(self, name: str) -> None:
        if (tab := self.tabs.pop(name, None)) is None:
            return
        seat, others = tab.seat, self._tabs_of[tab.seat.player]
        del others[name]
        if all(other.seat.game != seat.game for other in others.values()):
            self._enrol(seat, False)
            self.duelling.discard(seat.game)
            self.claimants = {other for other in self.claimants if other.game != seat.game}
        if not others:
            del self._tabs_of[seat.player]

    def reconsider(self, seat: Seat, content: Content, state: State) -> None:
        """A command may have made the switch appear or go."""
        is_open = may_search(content, state)
        for tab in self._tabs_of.get(seat.player, {}).values():
            if tab.seat.game == seat.game and tab.is_open != is_open:
                tab.is_open = is_open
                self._due.add(seat.player)

    def answer(self, name: str) -> DuelStatus:
        with self.table.saves.engine.connect() as connection:
            status = self._status(Desk(connection, draft=self.table.draft), tab := self.tabs[name])
        tab.told, tab.told_at = status, self.clock()
        self._show_pay(name, tab)
        return status

    def deliver(self, answering: str | None = None) -> None:
        """The tab that is `answering` gets its status as the answer to its order instead."""
        if not self.tabs:
            return
        with self.table.saves.engine.connect() as connection:
            desk, now = Desk(connection, draft=self.table.draft), self.clock()
            if changed := desk.news(self._serial):
                self._serial, self._searching = max(changed.values()), desk.searching()
            due, self._due = self._due | changed.keys() | self._miscounted(now), set()
            tabs = [pair for player in due for pair in self._tabs_of.get(player, {}).items() if pair[0] != answering]
            try:
                statuses = [(name, tab, self._status(desk, tab)) for name, tab in tabs]
            except Exception:
                self._due |= due  # or a tab would wait for ever for news that it was never told
                raise
        for name, tab, status in statuses:
            self._show_pay(name, tab)
            if _gist(status) != _gist(tab.told):
                tab.told, tab.told_at = status, now
                self.send(name, status)

    def _miscounted(self, now: float) -> set[str]:
        """A tab hears a new count after a second for each other searcher, so that a crowd makes little traffic."""
        if now - self._counted < 1:
            return set()
        self._counted, patience = now, min(self._searching - 1, SLOWEST_COUNT_SECONDS)
        stale = (
            tab
            for tab in self.tabs.values()
            if now - tab.told_at >= patience
            and tab.told.others != count_for(tab.is_open, self._searching, among=tab.told.searching)
        )
        return {tab.seat.player for tab in nsmallest(MOST_COUNTS, stale, key=lambda tab: tab.told_at)}

    def _status(self, desk: Desk, tab: Tab) -> DuelStatus:
        seat, duellist = tab.seat, desk.duellist_at(tab.seat)
        sitting = Sitting(desk, self.table.shelf.catalog.in_language(seat.language), self.clock())
        status = status_of(sitting, seat, is_open=tab.is_open, searching=self._searching)
        if (player := desk.duellist(seat.player)) and should_answer(sitting, player, seat):
            self.claimants.add(seat)
        self._enrol(seat, duellist is not None)
        _set(self.duelling, seat.game, status.duel is not None and status.duel.result is None)
        if duellist:
            tab.unshown_pay |= tab.payments not in (None, duellist.payments)
            tab.payments = duellist.payments
        return status

    def _enrol(self, seat: Seat, is_duellist: bool) -> None:
        _set(self.duellists, bare := Seat(seat.player, seat.game), is_duellist)
        self.unsure.add(bare)

    def _show_pay(self, name: str, tab: Tab) -> None:
        if tab.unshown_pay:
            tab.unshown_pay = False
            self.send(name, self.table.look(tab.seat))


def _set(members: set[T], member: T, belongs: bool) -> None:
    members.add(member) if belongs else members.discard(member)


def _gist(status: DuelStatus) -> DuelStatus:
    """Without its countdowns, which the tab keeps for itself."""
    offer, duel = status.offer and replace(status.offer, ms=0), status.duel and replace(status.duel, ms=0)
    return replace(status, spar_ms=None, offer=offer, duel=duel)
