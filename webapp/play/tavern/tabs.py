"""This worker's open tavern pages: the table that each is at, and what it has been sent."""

from collections.abc import Callable
from dataclasses import dataclass, field
from threading import RLock

from sqlalchemy.exc import SQLAlchemyError

from webapp.game.turn import RefusalError
from webapp.offloading import taking_turns
from webapp.play.tavern import messages
from webapp.play.tavern.details import seat_details
from webapp.play.tavern.messages import TableView, TavernAnswer, TavernCommand
from webapp.play.tavern.seating import MOST_MISSED
from webapp.play.tavern.service import TavernService
from webapp.store.matches.feed import News
from webapp.store.players.saves import GameRef


@dataclass
class TavernTab:
    ref: GameRef
    shown: TableView | None = None
    is_missed: bool = False  # the table has stopped listening for this player, so a heartbeat must rejoin it
    lock: RLock = field(default_factory=RLock)  # or two views could be built from the same last one

    @property
    def code(self) -> str:
        if self.shown is None:
            raise RefusalError("no-table")
        return self.shown.code


class TavernTabs:
    """Answers each tab's commands, and as a watcher of the matches, sends it each change to its table."""

    def __init__(self, service: TavernService, send: Callable[[str, TableView | None], None]) -> None:
        """`send` is given None for a tab whose player has left its table."""
        self.service, self._send = service, send
        self.by_sid: dict[str, TavernTab] = {}
        self._stale: set[str] = set()
        service.runner.watchers.append(self)

    def note(self, news: News) -> None:
        tabs = list(self.by_sid.items())
        self._stale.update(sid for sid, tab in tabs if news.everyone or tab.ref.player in news.players)

    def deliver(self) -> None:
        for sid in filter(self._stale.__contains__, taking_turns(list(self._stale))):
            self._stale.discard(sid)
            try:
                self._refresh(sid)
            except SQLAlchemyError:
                self._stale.add(sid)
                return

    def handle(self, sid: str, command: TavernCommand) -> TavernAnswer:
        """Raises `RefusalError`."""
        tab, service = self.by_sid[sid], self.service
        match command:
            case messages.LookAtRoom():
                with tab.lock:
                    tab.shown = None
                return TavernAnswer(room=service.room(tab.ref))
            case messages.SitDown():
                if code := service.unfinished_like(tab.ref, command):
                    return self.handle(sid, messages.JoinTable(code))
                return TavernAnswer(table=self._go_to(sid, service.make_table(tab.ref, command), is_new=True))
            case messages.JoinTable():
                service.join(tab.ref, command.code)
                return TavernAnswer(table=self._go_to(sid, command.code))
            case messages.LearnLesson():
                service.learn(tab.ref, command.game, command.lesson)
            case messages.Heartbeat():
                self._beat(tab)
            case messages.PlayAgain():
                service.play_again(tab.ref, tab.code)
            case messages.LeaveTable():
                with tab.lock:
                    service.act(tab.ref, tab.code, command)
                    return self.handle(sid, messages.LookAtRoom())
            case _:
                service.act(tab.ref, tab.code, command)
        self.deliver()
        return TavernAnswer()

    def _beat(self, tab: TavernTab) -> None:
        if not (shown := tab.shown) or shown.phase == "over" or not shown.invited:
            return
        if tab.is_missed:
            tab.is_missed = False
            self.service.join(tab.ref, shown.code)
        else:
            self.service.runner.hear(shown.code, tab.ref.player)

    def _go_to(self, sid: str, code: str, *, is_new: bool = False) -> TableView:
        with self.by_sid[sid].lock:
            self._stale.discard(sid)
            return self._look(self.by_sid[sid], code, None, is_new=is_new)

    def _refresh(self, sid: str) -> None:
        if not (tab := self.by_sid.get(sid)):
            return
        with tab.lock:
            if not (last := tab.shown):
                return
            try:
                self._look(tab, last.code, last)
            except RefusalError:  # they have left it in another tab
                tab.shown = None
            self._send(sid, tab.shown)

    def _look(self, tab: TavernTab, code: str, last: TableView | None, *, is_new: bool = False) -> TableView:
        with self.service.viewer(tab.ref, code) as viewer:
            seat = viewer.match.seats[viewer.seat]
            tab.shown = viewer.view(last, self.service.runner.clock(), is_new=is_new)
        # Somebody who was replaced for missing turns was beating all along, and must ask for the seat.
        tab.is_missed = seat_details(seat).missed < MOST_MISSED if seat.bot else seat.away
        return tab.shown
