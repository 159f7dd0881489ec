"""The Socket.IO server, and the handlers of connections and commands. See docs/contributors/protocol.md."""

from dataclasses import replace
from functools import partial
from time import perf_counter
from typing import Any, Literal, NoReturn

from flask import Flask, current_app, request, session
from flask_socketio import ConnectionRefusedError, join_room
from sqlalchemy.exc import SQLAlchemyError

from webapp.game.vocabulary import Reason
from webapp.offloading import TurnQueue, taking_turns
from webapp.play.command_service import UNKNOWN_VERSION, CommandService
from webapp.play.messages import Answer, Snapshot, Update, digest_of
from webapp.play.short_picks import pick_request, short_answer
from webapp.play.tavern.service import TavernService
from webapp.store.db.flusher import Flusher
from webapp.store.players.saves import GameRef
from webapp.web.auth.identity import known_visitor_game, wanted_language
from webapp.web.auth.revocation import SocketRevoker, shut_out_reason
from webapp.web.limits.capacity import Capacity
from webapp.web.limits.connection_limits import LARGEST_MESSAGE, limit_connections
from webapp.web.limits.engineio_internals import close_connections
from webapp.web.limits.packet_limits import LimitedPacket, Unreadable
from webapp.web.limits.socket_limits import Page, SocketLimits
from webapp.web.ops.counters import counters
from webapp.web.ops.health import Health, HealthCheck
from webapp.web.ops.proxy import address_key, is_our_origin
from webapp.web.settings import Settings
from webapp.web.sockets.after_flush import FlushingSocketIO, Outbox, flush_before_responses
from webapp.web.sockets.command_gate import CommandGate
from webapp.web.sockets.content_problems import ProblemWatchers
from webapp.web.sockets.duels import DuelSockets
from webapp.web.sockets.matches import logging_errors, start_matches
from webapp.web.sockets.redis_manager import RedisManager
from webapp.web.tavern.sockets import TavernSockets

POLL_SECONDS = 0.1
SAVING_SECONDS = 0.2  # how long a file may be broken or missing before anyone is told

# How the server runs connections side by side. Left to guess, Socket.IO goes by what happens to be installed.
AsyncMode = Literal["gevent", "threading"]


class GameSockets:
    def __init__(self, app: Flask, service: CommandService, settings: Settings, async_mode: AsyncMode) -> None:
        self.service, self._has_other_workers = service, bool(settings.redis)
        self.refs: dict[str, GameRef] = {}
        self._shown: dict[str, str] = {}  # by sid, the hash of the content that its view was made from
        self._arrivals, self._departures = TurnQueue(), TurnQueue()
        flusher = Flusher(service.saves.engine)
        health = self.health = Health(service.saves.engine, flusher)
        relay = RedisManager(settings.redis) if settings.redis else None
        self.redis_health = HealthCheck("Redis", relay.redis.ping) if relay else None
        self.outbox = Outbox(flusher, on_failure=health.report_failure)
        flush_before_responses(app, service.saves.engine, self.outbox)
        self.gate = CommandGate(service, health, self.outbox)
        self.io = FlushingSocketIO(
            app,
            self.outbox,
            async_mode=async_mode,
            async_handlers=False,  # or one tab's commands could overtake each other
            cors_allowed_origins=partial(is_our_origin, settings.public_url),
            client_manager=relay,
            transports=settings.transports,
            serializer=LimitedPacket,
            max_http_buffer_size=LARGEST_MESSAGE,
            ping_interval=15,
            ping_timeout=15,
        )
        self.watchers = ProblemWatchers(self.io, service.live_content, app.extensions["guard"])
        self.capacity = Capacity.of_this_process(limits_addresses=bool(settings.command_rate))
        limit_connections(app, self.io.server.eio, settings.command_rate, self.capacity.connections_of_an_address)
        self.limits = SocketLimits(app.extensions["signups"], settings.command_rate, self.capacity)
        self.revoker = SocketRevoker(self.io, service.saves.engine, has_other_workers=bool(settings.redis))
        self.matches = start_matches(self.io, service, health)
        self.duels = DuelSockets(self.io, self.matches, self.limits, health=health)
        self.tavern = TavernSockets(self.io, TavernService(service, self.matches), self.limits, health=health)
        self.io.on_event("connect", self.connect)
        # These need no request, and skipping Flask's context nearly halves what a command costs.
        self.io.server.on("disconnect", self.disconnect)
        self.io.server.on("command", self.command)
        self.io.server.on("pick", self.pick)
        self.io.server.on("look", self.look)
        self.io.server.on("*", self.unknown_event)
        self.io.start_background_task(self.watch_content)

    def connect(self, auth: Any = None) -> None:
        sid: str = request.sid  # type: ignore[attr-defined]
        address = address_key(request.environ, current_app.config["SECRET_KEY"])
        self.limits.check_connect(address, auth)
        self._arrivals.wait()
        auth = auth if isinstance(auth, dict) else {}
        page: Page = "tavern" if auth.get("tavern") else "game"
        link = auth.get("link") if page == "game" else None  # the tavern is the player's own, never a copy's
        try:
            origin = self.service.links.find(link) if isinstance(link, str) else None
            if link is not None and not origin:
                raise ConnectionRefusedError("no-link")
            if (ref := known_visitor_game(link)) is None:
                raise ConnectionRefusedError("no-cookie")
            ref = replace(ref, language=wanted_language(self.service.live_content.catalog))
            self._admit(sid, ref, address, page)
        except SQLAlchemyError as error:  # nobody is let in unchecked, and the page tries again
            raise ConnectionRefusedError("trouble") from error
        if page == "tavern":
            self.tavern.arrive(sid, ref)
            return
        self.refs[sid] = ref
        join_room(ref.game)
        self.service.cache.open(ref.game)
        self._shown[sid] = self._content_hash
        snapshot = self.gate.flushed(ref, self.service.look(ref))
        if not auth.get("has") or auth["has"] != digest_of(snapshot):
            self._send(sid, "view", snapshot)
        if not (origin and origin.kind == "start"):
            self.watchers.add(sid)
        self._send(sid, "problems", self.watchers.problems_for(sid))
        self.duels.arrive(sid, ref)

    def _admit(self, sid: str, ref: GameRef, address: str, page: Page) -> None:
        with self.revoker.watching_if_admitted(sid):
            if why := shut_out_reason(self.service.saves.engine, session):
                self.outbox.flush()  # the refusal tells of a deletion or a revocation
                raise ConnectionRefusedError("shut-out", why)
            self.limits.add(sid, ref, address, page)

    def _send(self, sid: str, event: str, message: object) -> None:
        """Emits to a tab on this worker, without waiting for the disk."""
        self.io.server.emit(event, message, to=sid, ignore_queue=True)

    def disconnect(self, sid: str, reason: str) -> None:
        if (ref := self.refs.pop(sid, None)) and not any(tab in self.refs for tab in self._tabs_of(ref)):
            self.service.cache.close(ref.game)
        self._shown.pop(sid, None)
        self.limits.remove(sid)
        self.revoker.remove(sid)
        self.watchers.remove(sid)
        self.duels.depart(sid)
        self.tavern.depart(sid)
        # Socket.IO is about to look through every room. For any other reason, we may be inside someone else's emit.
        if reason in (self.io.reason.TRANSPORT_CLOSE, self.io.reason.CLIENT_DISCONNECT):
            self._departures.wait()

    def command(self, sid: str, message: Any = None, *extra: Any) -> Answer:
        ref, began = self.limits.ref_of(sid), perf_counter()
        if reason := self.limits.check(sid, message, adds_rows=True):
            return self._refusal(ref, reason)
        if self._shown.get(sid) != self._content_hash:  # the answer will be a patch to the new content's view
            self._catch_up(ref)
        content_hash = self._content_hash
        answer = self.gate.play(ref, None if extra else message)
        if self._content_hash != content_hash:  # the patch may be to either view, so a whole one overtakes it
            self._shown.update(dict.fromkeys(self._shown.keys() & self._tabs_of(ref), content_hash))
            self._catch_up(ref)
        if isinstance(answer, Update) and (self._has_other_workers or len(self._tabs_of(ref)) > 1):
            self.io.server.emit("view", answer, to=ref.game, skip_sid=sid)
        counters.command(answer.refused if isinstance(answer, Snapshot) else None, perf_counter() - began)
        return answer

    def pick(self, sid: str, message: Any = None, *extra: Any) -> Any:
        """The `pick` command in its short form, which keeps a round small."""
        if not isinstance(message, Unreadable):
            message = pick_request(message)
        return short_answer(self.command(sid, message, *extra))

    def look(self, sid: str, message: Any = None, *_: Any) -> Snapshot:
        if reason := self.limits.check(sid, message):
            return self._refusal(self.limits.ref_of(sid), reason)
        return self.gate.look(self.refs[sid])

    def unknown_event(self, _event: str, sid: str, *_: Any) -> Any:
        """Counts against the sender's rate, and gets no answer."""
        self.limits.check(sid, Unreadable("malformed"))
        return self.io.server.not_handled

    def _refusal(self, ref: GameRef, reason: Reason) -> Snapshot:
        if reason in ("too-often", "trouble"):  # which must not touch the database
            return Snapshot(UNKNOWN_VERSION, self._content_hash, refused=reason)
        return self.gate.look(ref, reason)

    def _tabs_of(self, ref: GameRef) -> list[str]:
        """The game's sids on this worker, with any that are just leaving."""
        return [sid for sid, _ in self.io.server.manager.get_participants("/", ref.game)]

    def watch_content(self) -> NoReturn:
        """Sends every tab a new view when the content changes."""
        live_content = self.service.live_content
        while True:
            self.io.sleep(POLL_SECONDS)
            if live_content.refresh(patience=SAVING_SECONDS):
                self.watchers.push_problems()
                if not live_content.problems:
                    self.tavern.tell_of_new_content(self._content_hash)
                    for ref in taking_turns(list(self.refs.values())):
                        self._catch_up(ref)

    @property
    def _content_hash(self) -> str:
        return self.service.live_content.catalog.content.hash

    def _catch_up(self, ref: GameRef) -> None:
        """Sends a new view to each tab of the game that shows older content."""
        for sid in self._tabs_of(ref):
            if self._shown.get(sid, self._content_hash) != self._content_hash:
                self._shown[sid] = self._content_hash
                self.outbox.put(partial(self._send, sid, "view", self.service.look(self.refs[sid])))
        self.outbox.deliver()

    def hang_up(self) -> None:
        """Closes every connection. Closing transports rather than sessions makes browsers reconnect."""
        with logging_errors():
            self.matches.retire()
            self.outbox.deliver()
        close_connections(self.io.server.eio)
