"""Sends one worker's tabs their duel status, in their own language, whenever it changes."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from heapq import nsmallest
from threading import RLock

from msgspec.structs import replace
from sqlalchemy.exc import SQLAlchemyError

from webapp.game.content import Content
from webapp.game.state import State
from webapp.offloading import taking_turns
from webapp.play.duels.challenges import should_answer
from webapp.play.duels.messages import DuelStatus
from webapp.play.duels.statuses import count_for, status_of
from webapp.play.duels.transaction import DuelTransaction, may_search
from webapp.play.matches.runner import MatchRunner
from webapp.play.messages import Snapshot
from webapp.store.duels.lobby import Lobby
from webapp.store.matches.feed import News
from webapp.store.players.saves import GameRef

SLOWEST_COUNT_SECONDS = 60
MOST_COUNTS = 50  # sent in one second, so that they never hold up an offer
EMPTY_STATUS = DuelStatus()

Send = Callable[[str, DuelStatus | Snapshot], None]  # to a tab; it must not yield


@dataclass
class DuelTab:
    ref: GameRef
    is_open: bool = False  # its game shows the switch
    sent: DuelStatus = EMPTY_STATUS
    sent_at: float = 0
    unshown_pay: bool = False


@dataclass
class PlayerTabs:
    tabs: dict[str, DuelTab] = field(default_factory=dict)
    lock: RLock = field(default_factory=RLock)  # from reading a status until it is sent, which keeps them in order


class DuelNotifier:
    def __init__(self, runner: MatchRunner, send: Send) -> None:
        self.service, self.send, self.clock, self._presence = runner.service, send, runner.clock, runner.worker.presence
        self._engine = runner.quick_engine
        self.tabs: dict[str, DuelTab] = {}
        self.duelling: dict[str, str] = {}  # the duel that each open game is in
        self.claimants: set[GameRef] = set()  # games that the coordinator should move their player's row to
        self.searching = 0
        self._players: dict[str, PlayerTabs] = {}
        self._due: set[str] = set()  # players who may have news
        self._counted, self._is_count_stale = 0.0, True

    @contextmanager
    def reading(self) -> Iterator[Lobby]:
        """Opens this server's lobby without locking it."""
        with self._engine.connect() as connection:
            yield Lobby(connection, draft=self.service.draft)

    def add_tab(self, name: str, ref: GameRef) -> None:
        self.tabs[name] = self._players.setdefault(ref.player, PlayerTabs()).tabs[name] = DuelTab(ref)
        self._due.add(ref.player)

    def remove_tab(self, name: str) -> None:
        if (tab := self.tabs.pop(name, None)) is None:
            return
        ref, others = tab.ref, self._players[tab.ref.player].tabs
        del others[name]
        if all(other.ref.game != ref.game for other in others.values()):
            self._presence.want(ref, False)
            self.duelling.pop(ref.game, None)
            self.claimants = {other for other in self.claimants if other.game != ref.game}
        if not others:
            del self._players[ref.player]

    def keep_present(self, ref: GameRef) -> None:
        """Keeps a game listed as present until its last tab closes."""
        self._presence.want(ref, any(tab.ref.game == ref.game for tab in self._tabs_of(ref.player).values()))

    def update_switch(self, ref: GameRef, content: Content, state: State) -> None:
        """Shows or hides the Duels switch in a game's tabs, after the game has changed."""
        is_open = may_search(content, state)
        for tab in self._tabs_of(ref.player).values():
            if tab.ref.game == ref.game and tab.is_open != is_open:
                tab.is_open = is_open
                self._due.add(ref.player)

    def note(self, news: News) -> None:
        self._is_count_stale = True
        self._due.update(self._players if news.everyone else news.players)
        for player in news.players if news.paid else ():
            for tab in self._tabs_of(player).values():
                tab.unshown_pay |= tab.ref.game in news.paid

    def recount(self) -> None:
        if self._is_count_stale:
            with self.reading() as lobby:
                self._is_count_stale, self.searching = False, lobby.searching()

    def answer(self, name: str) -> DuelStatus:
        """Returns a tab's status instead of sending it."""
        if (tab := self.tabs.get(name)) is None:
            return EMPTY_STATUS
        self.tell(tab.ref.player, answering=name)
        return tab.sent

    def tell_rivals(self, ref: GameRef, players: Collection[str]) -> None:
        """Spares a command's other players the wait for the next sweep."""
        for player in {*players} - {ref.player}:
            self.tell(player)

    def deliver(self) -> None:
        """Sends every changed status."""
        if not self.tabs:
            self._due.clear()
            return
        self.recount()
        self._due |= self._with_stale_count(self.clock())
        for player in taking_turns(list(self._due)):
            if player in self._due:
                self.tell(player)

    def tell(self, player: str, answering: str | None = None) -> None:
        """Brings a player's tabs up to date, if this worker has any."""
        self._due.discard(player)
        if (own := self._players.get(player)) is None:
            return
        with own.lock:
            try:
                with self.reading() as lobby:
                    statuses = [(name, tab, self._status(lobby, name, tab)) for name, tab in list(own.tabs.items())]
            except SQLAlchemyError:
                self._due.add(player)  # or these tabs would never get their update
                raise
            for name, tab, status in statuses:
                self._show_pay(name, tab)
                if name == answering or _without_countdowns(status) != _without_countdowns(tab.sent):
                    tab.sent, tab.sent_at = status, self.clock()
                    if name != answering:
                        self.send(name, status)

    def _tabs_of(self, player: str) -> dict[str, DuelTab]:
        return self._players[player].tabs if player in self._players else {}

    def _with_stale_count(self, now: float) -> set[str]:
        """Players whose count of searchers is out of date. The more are searching, the less often it is sent."""
        if now - self._counted < 1:
            return set()
        self._counted, patience = now, min(self.searching - 1, SLOWEST_COUNT_SECONDS)
        stale = (
            tab
            for tab in self.tabs.values()
            if now - tab.sent_at >= patience
            and tab.sent.others != count_for(tab.is_open, self.searching, among=tab.sent.searching)
        )
        return {tab.ref.player for tab in nsmallest(MOST_COUNTS, stale, key=lambda tab: tab.sent_at)}

    def _status(self, lobby: Lobby, name: str, tab: DuelTab) -> DuelStatus:
        ref, duellist = tab.ref, lobby.duellist(tab.ref.player)
        txn = DuelTransaction(lobby, self.service.live_content.catalog.in_language(ref.language), self.clock())
        status = status_of(txn, ref, is_open=tab.is_open, searching=self.searching)
        claims = duellist is not None and should_answer(txn, duellist, ref)
        if name not in self.tabs:  # it closed while the database was read
            return status
        if claims:
            self.claimants.add(ref)
        if duellist and duellist.game == ref.game:
            self._presence.want(ref, True)
        if status.duel and status.duel.result is None:
            self.duelling[ref.game] = status.duel.id
        else:
            self.duelling.pop(ref.game, None)
        return status

    def _show_pay(self, name: str, tab: DuelTab) -> None:
        if tab.unshown_pay:
            tab.unshown_pay = False
            self.send(name, self.service.look(tab.ref))


def _without_countdowns(status: DuelStatus) -> DuelStatus:
    """The status without its countdowns, which the tab runs by itself."""
    offer, duel = status.offer and replace(status.offer, ms=0), status.duel and replace(status.duel, ms=0)
    return replace(status, spar_ms=None, offer=offer, duel=duel)
