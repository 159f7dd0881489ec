"""Finds what is new in the database for one worker's tabs, and tells each in its own language."""

from collections.abc import Callable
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
MOST_COUNTS = 50  # told in one second, so that they never hold up an offer
NOTHING = DuelStatus()

T = TypeVar("T")
Send = Callable[[str, DuelStatus | Snapshot], None]  # to a tab; it must not yield


@dataclass
class DuelTab:
    ref: GameRef
    is_open: bool = False  # its game shows the switch
    told: DuelStatus = NOTHING
    told_at: float = 0
    payments: int | None = None  # made into its save
    unshown_pay: bool = False


class DuelNotifier:
    def __init__(self, service: CommandService, send: Send, clock: Callable[[], float]) -> None:
        self.service, self.send, self.clock = service, send, clock
        self.tabs: dict[str, DuelTab] = {}
        self.duelling: set[str] = set()  # games
        self.duellists: set[GameRef] = set()  # without their links and languages
        self.unsure: set[GameRef] = set()  # those that may have joined or left `duellists`, for the hall to look into
        self.claimants: set[GameRef] = set()  # those that should take over their player's row, for the hall to see to
        self._tabs_of: dict[str, dict[str, DuelTab]] = {}  # by player
        self._due: set[str] = set()  # players who may have news
        self._counted = 0.0
        with service.saves.engine.connect() as connection:
            self._serial, self._searching = (
                latest_serial(connection),
                DuelRows(connection, draft=service.draft).searching(),
            )

    def ref(self, name: str, ref: GameRef) -> None:
        self.tabs[name] = self._tabs_of.setdefault(ref.player, {})[name] = DuelTab(ref)
        self._due.add(ref.player)

    def unseat(self, name: str) -> None:
        if (tab := self.tabs.pop(name, None)) is None:
            return
        ref, others = tab.ref, self._tabs_of[tab.ref.player]
        del others[name]
        if all(other.ref.game != ref.game for other in others.values()):
            self._enrol(ref, False)
            self.duelling.discard(ref.game)
            self.claimants = {other for other in self.claimants if other.game != ref.game}
        if not others:
            del self._tabs_of[ref.player]

    def reconsider(self, ref: GameRef, content: Content, state: State) -> None:
        """A command may have made the switch appear or go."""
        is_open = may_search(content, state)
        for tab in self._tabs_of.get(ref.player, {}).values():
            if tab.ref.game == ref.game and tab.is_open != is_open:
                tab.is_open = is_open
                self._due.add(ref.player)

    def answer(self, name: str) -> DuelStatus:
        with self.service.saves.engine.connect() as connection:
            status = self._status(DuelRows(connection, draft=self.service.draft), tab := self.tabs[name])
        tab.told, tab.told_at = status, self.clock()
        self._show_pay(name, tab)
        return status

    def deliver(self, answering: str | None = None) -> None:
        """The tab that is `answering` gets its status as the answer to its order instead."""
        if not self.tabs:
            return
        with self.service.saves.engine.connect() as connection:
            desk, now = DuelRows(connection, draft=self.service.draft), self.clock()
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
        return {tab.ref.player for tab in nsmallest(MOST_COUNTS, stale, key=lambda tab: tab.told_at)}

    def _status(self, desk: DuelRows, tab: DuelTab) -> DuelStatus:
        ref, duellist = tab.ref, desk.duellist_at(tab.ref)
        txn = DuelTransaction(desk, self.service.live_content.catalog.in_language(ref.language), self.clock())
        status = status_of(txn, ref, is_open=tab.is_open, searching=self._searching)
        if (player := desk.duellist(ref.player)) and should_answer(txn, player, ref):
            self.claimants.add(ref)
        self._enrol(ref, duellist is not None)
        _set(self.duelling, ref.game, status.duel is not None and status.duel.result is None)
        if duellist:
            tab.unshown_pay |= tab.payments not in (None, duellist.payments)
            tab.payments = duellist.payments
        return status

    def _enrol(self, ref: GameRef, is_duellist: bool) -> None:
        _set(self.duellists, bare := GameRef(ref.player, ref.game), is_duellist)
        self.unsure.add(bare)

    def _show_pay(self, name: str, tab: DuelTab) -> None:
        if tab.unshown_pay:
            tab.unshown_pay = False
            self.send(name, self.service.look(tab.ref))


def _set(members: set[T], member: T, belongs: bool) -> None:
    members.add(member) if belongs else members.discard(member)


def _gist(status: DuelStatus) -> DuelStatus:
    """Without its countdowns, which the tab keeps for itself."""
    offer, duel = status.offer and replace(status.offer, ms=0), status.duel and replace(status.duel, ms=0)
    return replace(status, spar_ms=None, offer=offer, duel=duel)
