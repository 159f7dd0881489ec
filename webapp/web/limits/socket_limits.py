"""What every packet must pass before Socket.IO parses it, by websocket or by polling. See docs/hosts/guards.md."""

import logging
import re
from dataclasses import dataclass
from functools import partial
from typing import Any

from engineio import packet
from engineio.socket import Socket
from flask import Flask, request
from flask_socketio import ConnectionRefusedError, SocketIO
from msgspec import json
from sqlalchemy.exc import SQLAlchemyError

from webapp.game.vocabulary import Reason
from webapp.play.command_service import UNKNOWN_VERSION, CommandService
from webapp.play.duels.messages import DuelRefusal, DuelStatus
from webapp.play.messages import Snapshot
from webapp.store.players.known_players import has_stored
from webapp.store.players.saves import GameRef
from webapp.web.limits.nesting import DEEPEST, is_too_deep
from webapp.web.limits.signups import SignupLimiter
from webapp.web.limits.token_buckets import TokenBuckets
from webapp.web.ops.counters import counters
from webapp.web.ops.proxy import address_key
from webapp.web.settings import Settings
from webapp.web.sockets.packets import answer
from webapp.web.sockets.transports import HardSocket, harden

LONGEST_PACKET = 16_384  # characters that are worth parsing
MOST_UNREAD = 256  # packets that wait for one tab
MOST_TABS = 32  # of one player, on one worker

MAKE_ROWS = ("command", "duel")
IN_A_DUEL: dict[Reason, DuelRefusal] = {"too-often": "too-fast", "crowded": "crowded", "trouble": "trouble"}
LANE = "sss.lane"  # its key in a request's environment
# An event: whether it has attachments, the number of its answer, and its name.
_EVENT = re.compile(r'(?:2|(5\d+-))(?:/,)?([0-9]{0,20})\[\s*"([\w-]{1,32})"')

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Lane:
    """One connection. Cookies cost nothing, so its address pays for its packets until there is a player to pay."""

    socket: HardSocket
    place: str
    payer: str
    ref: GameRef | None = None
    is_let_in: bool = False


class SocketLimits:
    def __init__(self, app: Flask, io: SocketIO, service: CommandService, settings: Settings) -> None:
        self.service, self._secret = service, app.config["SECRET_KEY"]
        self.newcomers = SignupLimiter(service.saves.engine, app.extensions["limiter"], settings.new_players)
        self._buckets = TokenBuckets(settings.command_rate)
        self._lanes: dict[str, Lane] = {}
        self._server, self._engine = io.server, io.server.eio
        self._behind = dict(self._engine.handlers)
        self._engine.on("connect", self._open)
        self._engine.on("disconnect", self._close)

    def admit(self, ref: GameRef) -> None:
        """Call it while a socket connects, once nothing else can refuse it."""
        if not (lane := request.environ.get(LANE)):  # Flask-SocketIO's test client has no transport
            return
        is_known, lane.is_let_in = has_stored(self.service.saves.engine, ref)
        others = (other.ref for other in list(self._lanes.values()) if other is not lane)
        if sum(other.player == ref.player for other in others if other) >= MOST_TABS:
            counters.refusal("too-many-tabs")
            raise ConnectionRefusedError("too-many-tabs")
        lane.ref, lane.payer = ref, ref.player if is_known else lane.place

    def _open(self, tab: str, environ: dict[str, Any]) -> Any:
        place, socket = address_key(environ, self._secret), harden(self._engine.sockets[tab])
        if not self._buckets.take(f"opening {place}"):
            counters.refusal("too-often")
            return "too-often"
        self._lanes[tab] = environ[LANE] = Lane(socket, place, place)
        socket.receive = partial(self._receive, tab)  # no handler would see every kind of packet
        return self._behind["connect"](tab, environ)

    def _close(self, tab: str, reason: str) -> None:
        self._lanes.pop(tab, None)
        self._behind["disconnect"](tab, reason)

    def _receive(self, tab: str, received: packet.Packet) -> None:
        if not (lane := self._lanes.get(tab)):
            return
        has_token, text = self._buckets.take(lane.payer), received.data
        if lane.socket.queue.qsize() > MOST_UNREAD:
            lane.socket.hang_up("unread")
        elif received.packet_type in (packet.PONG, packet.CLOSE):
            Socket.receive(lane.socket, received)
        elif received.packet_type != packet.MESSAGE or not isinstance(text, str):  # as attachments are not
            counters.refusal("malformed")
        elif reason := self._pass_on(lane, text) if has_token else "too-often":
            counters.refusal(reason)
            self._answer(lane, text, reason)

    def _pass_on(self, lane: Lane, text: str) -> Reason | None:
        if len(text) > LONGEST_PACKET or (text.count("[") + text.count("{") > DEEPEST and is_too_deep(text.encode())):
            return "oversized"
        if event := _EVENT.match(text):
            attachments, _, name = event.groups()
            if attachments or not self._is_heard(name):
                return "malformed"
            if not lane.is_let_in and name in MAKE_ROWS and (reason := self._let_in(lane)):
                return reason
        elif not text.startswith(("0", "1")):  # to connect, or to leave
            return "malformed"
        try:
            if event and event[2] and event[3] == "command":
                answer(self._server, lane.socket, event[2], text[event.end(2) :])
            else:
                self._behind["message"](lane.socket.sid, text)
        except ValueError:  # from the JSON parser
            return "malformed"
        except Exception:
            log.exception("A message could not be handled")
        return None

    def _is_heard(self, name: str) -> bool:
        """Socket.IO would take an event that is called `disconnect` for the real thing."""
        return name in self._server.handlers["/"] and name not in self._server.reserved_events

    def _let_in(self, lane: Lane) -> Reason | None:
        if not lane.ref:
            return "not-now"
        try:
            reason = self.newcomers.objection(lane.ref, lane.place)
        except SQLAlchemyError:
            return "trouble"
        if not reason:
            lane.is_let_in, lane.payer = True, lane.ref.player
        return reason

    def _answer(self, lane: Lane, text: str, reason: Reason) -> None:
        """Whoever waits for an answer gets one, of the kind that they expect."""
        if text.startswith("0"):
            reply = f'4{{"message":"{reason}"}}'
        elif lane.ref and (event := _EVENT.match(text)) and event[2] and self._is_heard(event[3]):
            reply = f"3{event[2]}[{json.encode(self._refusal(lane.ref, event[3], reason)).decode()}]"
        else:
            return
        lane.socket.send(packet.Packet(packet.MESSAGE, reply))

    def _refusal(self, ref: GameRef, event: str, reason: Reason) -> Snapshot | DuelStatus:
        if event == "duel":
            return DuelStatus(refused=IN_A_DUEL.get(reason, "malformed"))
        if reason in ("too-often", "trouble"):  # which must not touch the database
            return Snapshot(UNKNOWN_VERSION, self.service.live_content.catalog.content.hash, refused=reason)
        return self.service.look(ref, reason)
