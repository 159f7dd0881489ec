"""The limits that Socket.IO handlers check: a player's rate, their tabs, and new players. See docs/hosts/guards.md."""

from dataclasses import dataclass
from typing import Literal, NoReturn

from flask_socketio import ConnectionRefusedError
from sqlalchemy.exc import SQLAlchemyError

from webapp.game.vocabulary import Reason
from webapp.store.players.known_players import has_stored
from webapp.store.players.saves import GameRef
from webapp.web.limits.capacity import Capacity, OpenCount
from webapp.web.limits.packet_limits import Unreadable
from webapp.web.limits.rates import TokenBuckets
from webapp.web.limits.signups import SignupLimiter
from webapp.web.ops.counters import counters

MOST_TABS = 32  # of one player, on one worker

Page = Literal["game", "tavern"]


@dataclass(slots=True)
class LimitedTab:
    ref: GameRef
    address: str
    payer: str  # the address until the player has been counted, since cookies cost nothing
    is_counted: bool  # whether its game has passed the limits on new players and new copies
    page: Page  # each has its own messages


class SocketLimits:
    def __init__(self, signups: SignupLimiter, rate: int, capacity: Capacity) -> None:
        self._signups, self._buckets, self._capacity = signups, TokenBuckets(rate), capacity
        self._open = OpenCount()  # tabs, by player and by address
        self._tabs: dict[str, LimitedTab] = {}  # by sid

    def check_connect(self, address: str, auth: object) -> None:
        """Raises `ConnectionRefusedError` if the address connects too often, or its packet was unreadable."""
        if reason := self._check_packet(address, auth):
            _refuse_connection(reason)

    def add(self, sid: str, ref: GameRef, address: str, page: Page = "game") -> None:
        """Raises `ConnectionRefusedError` if the player, their address or this worker has too many tabs."""
        is_known, has_begun = has_stored(self._signups.engine, ref)
        if self._open[ref.player] >= MOST_TABS:
            _refuse_connection("too-many-tabs")
        if len(self._tabs) >= self._capacity.tabs or self._open[address] >= self._capacity.tabs_of_an_address:
            _refuse_connection("house-full")
        self._open.add(ref.player)
        self._open.add(address)
        self._tabs[sid] = LimitedTab(ref, address, ref.player if is_known else address, has_begun, page)

    def ref_of(self, sid: str) -> GameRef:
        return self._tabs[sid].ref

    def remove(self, sid: str) -> None:
        if tab := self._tabs.pop(sid, None):
            self._open.remove(tab.ref.player)
            self._open.remove(tab.address)

    def check(self, sid: str, message: object, *, adds_rows: bool = False, page: Page = "game") -> Reason | None:
        """Counts a message, and returns the reason to refuse it, if any. Every handler calls this first."""
        tab = self._tabs[sid]
        reason = self._check_packet(tab.payer, message if page == tab.page else Unreadable("malformed"))
        if not reason and adds_rows and not tab.is_counted:
            reason = self._count_signup(tab)
        if reason:
            counters.refusal(reason)
        return reason

    def _check_packet(self, payer: str, message: object) -> Reason | None:
        if not self._buckets.take(payer):
            return "too-often"
        return message.reason if isinstance(message, Unreadable) else None

    def _count_signup(self, tab: LimitedTab) -> Reason | None:
        try:
            reason = self._signups.check(tab.ref, tab.address)
        except SQLAlchemyError:
            return "trouble"
        if not reason:
            tab.is_counted, tab.payer = True, tab.ref.player
        return reason


def _refuse_connection(reason: str) -> NoReturn:
    counters.refusal(reason)
    raise ConnectionRefusedError(reason)
