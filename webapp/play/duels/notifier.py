"""Sends one worker's tabs their duel status, in their own language, whenever it changes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from heapq import nsmallest
from typing import TypeVar

from msgspec.structs import replace

from webapp.game.content import Content
from webapp.game.state import State
from webapp.play.command_service import CommandService
from webapp.play.duels.challenges import should_answer
from webapp.play.duels.messages import DuelStatus
from webapp.play.duels.statuses import count_for, status_of
from webapp.play.duels.transaction import DuelTransaction, may_search
from webapp.play.messages import Snapshot
from webapp.store.duels.duel_rows import DuelRows, latest_serial
from webapp.store.players.saves import GameRef

SLOWEST_COUNT_SECONDS = 60
MOST_COUNTS = 50  # sent in one second, so that they never hold up an offer
EMPTY_STATUS = DuelStatus()

T = TypeVar("T")
Send = Callable[[str, DuelStatus | Snapshot], None]  # to a tab; it must not yield


@dataclass
class DuelTab:
    ref: GameRef
    is_open: bool = False  # its game shows the switch
    sent: DuelStatus = EMPTY_STATUS
    sent_at: float = 0
    payments: int | None = None  # the duellist's count of payments, when last seen
    unshown_pay: bool = False


class DuelNotifier:
    def __init__(self, service: CommandService, send: Send, clock: Callable[[], float]) -> None:
        self.service, self.send, self.clock = service, send, clock
        self.tabs: dict[str, DuelTab] = {}
        self.duelling: set[str] = set()  # open games that are in a duel
        self.duellists: set[GameRef] = set()  # open games that have a duellist row, without link or language
        self.unsynced: set[GameRef] = set()  # may have joined or left `duellists`; the coordinator stores which
        self.claimants: set[GameRef] = set()  # games that the coordinator should move their player's row to
        self._tabs_of: dict[str, dict[str, DuelTab]] = {}  # by player
        self._due: set[str] = set()  # players who may have news
        self._counted = 0.0
        with self.reading() as rows:
            self._serial, self._searching = latest_serial(rows.connection), rows.searching()

    @contextmanager
    def reading(self) -> Iterator[DuelRows]:
        """Opens this server's duel rows without locking them."""
        with self.service.saves.engine.connect() as connection:
            yield DuelRows(connection, draft=self.service.draft)

    def add_tab(self, name: str, ref: GameRef) -> None:
        self.tabs[name] = self._tabs_of.setdefault(ref.player, {})[name] = DuelTab(ref)
        self._due.add(ref.player)

    def remove_tab(self, name: str) -> None:
        if (tab := self.tabs.pop(name, None)) is None:
            return
        ref, others = tab.ref, self._tabs_of[tab.ref.player]
        del others[name]
        if all(other.ref.game != ref.game for other in others.values()):
            self._track_duellist(ref, False)
            self.duelling.discard(ref.game)
            self.claimants = {other for other in self.claimants if other.game != ref.game}
        if not others:
            del self._tabs_of[ref.player]

    def update_switch(self, ref: GameRef, content: Content, state: State) -> None:
        """Shows or hides the Duels switch in a game's tabs, after the game has changed."""
        is_open = may_search(content, state)
        for tab in self._tabs_of.get(ref.player, {}).values():
            if tab.ref.game == ref.game and tab.is_open != is_open:
                tab.is_open = is_open
                self._due.add(ref.player)

    def answer(self, name: str) -> DuelStatus:
        with self.reading() as rows:
            status = self._status(rows, tab := self.tabs[name])
        tab.sent, tab.sent_at = status, self.clock()
        self._show_pay(name, tab)
        return status

    def deliver(self, answering: str | None = None) -> None:
        """Sends every changed status, except to the tab that is `answering`, which gets it as its answer."""
        if not self.tabs:
            return
        with self.reading() as rows:
            now = self.clock()
            if changed := rows.news(self._serial):
                self._serial, self._searching = max(changed.values()), rows.searching()
            due, self._due = self._due | changed.keys() | self._with_stale_count(now), set()
            tabs = [pair for player in due for pair in self._tabs_of.get(player, {}).items() if pair[0] != answering]
            try:
                statuses = [(name, tab, self._status(rows, tab)) for name, tab in tabs]
            except Exception:
                self._due |= due  # or these tabs would never get their update
                raise
        for name, tab, status in statuses:
            self._show_pay(name, tab)
            if _without_countdowns(status) != _without_countdowns(tab.sent):
                tab.sent, tab.sent_at = status, now
                self.send(name, status)

    def _with_stale_count(self, now: float) -> set[str]:
        """Players whose count of searchers is out of date. The more are searching, the less often it is sent."""
        if now - self._counted < 1:
            return set()
        self._counted, patience = now, min(self._searching - 1, SLOWEST_COUNT_SECONDS)
        stale = (
            tab
            for tab in self.tabs.values()
            if now - tab.sent_at >= patience
            and tab.sent.others != count_for(tab.is_open, self._searching, among=tab.sent.searching)
        )
        return {tab.ref.player for tab in nsmallest(MOST_COUNTS, stale, key=lambda tab: tab.sent_at)}

    def _status(self, rows: DuelRows, tab: DuelTab) -> DuelStatus:
        ref, duellist = tab.ref, rows.duellist_at(tab.ref)
        txn = DuelTransaction(rows, self.service.live_content.catalog.in_language(ref.language), self.clock())
        status = status_of(txn, ref, is_open=tab.is_open, searching=self._searching)
        if (player := rows.duellist(ref.player)) and should_answer(txn, player, ref):
            self.claimants.add(ref)
        self._track_duellist(ref, duellist is not None)
        _set(self.duelling, ref.game, status.duel is not None and status.duel.result is None)
        if duellist:
            tab.unshown_pay |= tab.payments not in (None, duellist.payments)
            tab.payments = duellist.payments
        return status

    def _track_duellist(self, ref: GameRef, is_duellist: bool) -> None:
        _set(self.duellists, bare := GameRef(ref.player, ref.game), is_duellist)
        self.unsynced.add(bare)

    def _show_pay(self, name: str, tab: DuelTab) -> None:
        if tab.unshown_pay:
            tab.unshown_pay = False
            self.send(name, self.service.look(tab.ref))


def _set(members: set[T], member: T, belongs: bool) -> None:
    members.add(member) if belongs else members.discard(member)


def _without_countdowns(status: DuelStatus) -> DuelStatus:
    """The status without its countdowns, which the tab runs by itself."""
    offer, duel = status.offer and replace(status.offer, ms=0), status.duel and replace(status.duel, ms=0)
    return replace(status, spar_ms=None, offer=offer, duel=duel)
