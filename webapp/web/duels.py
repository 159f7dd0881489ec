"""The Socket.IO handlers of duels. See docs/duels.md."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from flask_socketio import SocketIO
from limits import parse_many
from limits.strategies import RateLimiter
from msgspec import ValidationError, convert, to_builtins

from webapp.play.duel_messages import DuelOrder, DuelRefusal, DuelStatus, Emote
from webapp.play.duels.hall import Hall
from webapp.play.messages import Snapshot
from webapp.play.table import Table
from webapp.store.saves import Seat

SWEEP_SECONDS = 0.08
RATES = {
    "order": parse_many("20/second; 300/minute"),
    "emote": parse_many("3 per 6 seconds"),
    "beat": parse_many("20/second"),
}

log = logging.getLogger(__name__)


class DuelSockets:
    def __init__(self, io: SocketIO, table: Table, limiter: RateLimiter, *, alone: bool) -> None:
        self.io, self.limiter = io, limiter
        self.hall = Hall(table, self.send, alone=alone)
        io.server.on("duel", self.order)
        io.server.on("beat", self.beat)
        io.start_background_task(self.sweep)

    def arrive(self, sid: str, seat: Seat) -> None:
        with _carrying_on():
            self.hall.arrive(sid, seat)

    def depart(self, sid: str) -> None:
        with _carrying_on():
            self.hall.depart(sid)

    def hang_up(self) -> None:
        with _carrying_on():
            self.hall.retire()

    def order(self, sid: str, message: Any = None, *extra: Any) -> Any:
        return to_builtins(self.hall.order(sid, self._read(sid, None if extra else message)))

    def beat(self, sid: str, *_: Any) -> None:
        if self._allows(sid, "beat"):
            self.hall.beat(sid)

    def send(self, sid: str, message: DuelStatus | Snapshot) -> None:
        name = "duel" if isinstance(message, DuelStatus) else "view"
        self.io.server.emit(name, to_builtins(message), to=sid, ignore_queue=True)

    def sweep(self) -> NoReturn:
        while True:
            self.io.sleep(SWEEP_SECONDS)
            with _carrying_on():
                self.hall.sweep()

    def _read(self, sid: str, message: Any) -> DuelOrder | DuelRefusal:
        if not self._allows(sid, "order"):
            return "too-fast"
        try:
            order: DuelOrder = convert(message, DuelOrder)
        except (ValidationError, UnicodeError):
            return "malformed"
        return "too-fast" if isinstance(order, Emote) and not self._allows(sid, "emote") else order

    def _allows(self, sid: str, kind: str) -> bool:
        player = self.hall.herald.tabs[sid].seat.player
        return all(self.limiter.hit(rate, "duel", kind, player) for rate in RATES[kind])


@contextmanager
def _carrying_on() -> Iterator[None]:
    """Trouble with duels must not stop the rest of the game. The next sweep makes up for it."""
    try:
        yield
    except Exception:
        log.exception("Duels could not be advanced")
