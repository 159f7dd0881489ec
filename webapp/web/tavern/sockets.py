"""The Socket.IO handler of the tavern's page. See docs/contributors/protocol.md."""

import logging
from functools import partial
from typing import Any

from msgspec import ValidationError, convert

from webapp.game.turn import RefusalError, require
from webapp.play.tavern import messages
from webapp.play.tavern.messages import TableView, TavernAnswer, TavernCommand
from webapp.play.tavern.service import TavernService
from webapp.play.tavern.tabs import TavernTab, TavernTabs
from webapp.store.db.flusher import FlushError
from webapp.store.players.saves import GameRef
from webapp.web.limits.rates import TokenBuckets
from webapp.web.limits.socket_limits import SocketLimits
from webapp.web.ops.counters import counters
from webapp.web.ops.health import Health
from webapp.web.sockets.after_flush import FlushingSocketIO

# How many at once, and in how many seconds that allowance comes back.
TALK_RATE, TABLE_RATE = (5, 10), (30, 600)

log = logging.getLogger(__name__)


class TavernSockets:
    def __init__(self, io: FlushingSocketIO, service: TavernService, limits: SocketLimits, *, health: Health) -> None:
        self.io, self.service, self.limits, self.health = io, service, limits, health
        self.tabs = TavernTabs(service, self._send)
        talk, tables = (TokenBuckets(most / span, span) for most, span in (TALK_RATE, TABLE_RATE))
        self._buckets: dict[type, TokenBuckets] = {
            **dict.fromkeys((messages.SendChat, messages.SayPhrase, messages.TakeName), talk),
            **dict.fromkeys((messages.SitDown, messages.PlayAgain), tables),
        }
        io.server.on("tavern", self.command)

    def arrive(self, sid: str, ref: GameRef) -> None:
        self.tabs.by_sid[sid] = TavernTab(ref)

    def depart(self, sid: str) -> None:
        self.tabs.by_sid.pop(sid, None)

    def tell_of_new_content(self, content_hash: str) -> None:
        self.io.emit_to_each("content", self.tabs.by_sid, lambda _: content_hash)

    def command(self, sid: str, message: Any = None, *extra: Any) -> TavernAnswer:
        kind = message.get("type") if isinstance(message, dict) else None
        if reason := self.limits.check(sid, message, adds_rows=kind not in ("room", "beat"), page="tavern"):
            return TavernAnswer(refused=reason)
        try:
            answer = self._answer(sid, None if extra else message)
            if kind != "beat":  # whose answer tells of nothing
                self.io.outbox.flush()
        except RefusalError as refusal:
            counters.refusal(refusal.reason)
            answer = TavernAnswer(refused=refusal.reason)
        except FlushError:
            answer = TavernAnswer(refused="trouble")
        except Exception:
            log.exception("A command failed in the tavern")  # without the message, which may be chat
            answer = TavernAnswer(refused="trouble")
        self.service.runner.faltered |= answer.refused == "trouble"
        return answer

    def _answer(self, sid: str, message: Any) -> TavernAnswer:
        try:
            command: TavernCommand = convert(message, TavernCommand)
        except (ValidationError, UnicodeError) as error:
            raise RefusalError("malformed") from error
        buckets = self._buckets.get(type(command))
        require(buckets is None or buckets.take(self.tabs.by_sid[sid].ref.player), "too-often")
        require(self.health.is_healthy(), "trouble")
        return self.tabs.handle(sid, command)

    def _send(self, sid: str, view: TableView | None) -> None:
        message = ("table", view) if view else ("unseated",)
        self.io.outbox.put(partial(self.io.server.emit, *message, to=sid, ignore_queue=True))
