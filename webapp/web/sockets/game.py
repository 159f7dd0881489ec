"""The Socket.IO handlers. See docs/contributors/protocol.md."""

from dataclasses import replace
from functools import partial
from time import perf_counter
from typing import Any, NoReturn

from flask import Flask, request
from flask_socketio import ConnectionRefusedError, join_room
from msgspec import to_builtins
from sqlalchemy.exc import SQLAlchemyError

from webapp.play.command_service import CommandService
from webapp.play.messages import Update, answer_to_builtins
from webapp.store.db.flusher import Flusher
from webapp.store.players.saves import GameRef
from webapp.web.auth.identity import known_visitor_game, wanted_language
from webapp.web.auth.revocation import SocketRevoker
from webapp.web.limits.socket_limits import SocketLimits
from webapp.web.ops.counters import counters
from webapp.web.ops.health import Health, add_health
from webapp.web.ops.proxy import is_our_origin
from webapp.web.settings import Settings
from webapp.web.sockets.after_flush import FlushingSocketIO, Outbox, flush_before_responses
from webapp.web.sockets.content_problems import ProblemWatchers
from webapp.web.sockets.duels import DuelSockets
from webapp.web.sockets.packets import Packet
from webapp.web.sockets.redis_manager import RedisManager
from webapp.web.sockets.rooms import Rooms
from webapp.web.sockets.shutdown import CommandGate
from webapp.web.sockets.websocket import WebSocket

POLL_SECONDS = 0.1
SAVING_SECONDS = 0.2  # how long a file may be broken or missing before anyone is told
LARGEST_MESSAGE = 1_000_000  # bytes; one over this ends its connection


class GameSockets:
    def __init__(self, app: Flask, service: CommandService, settings: Settings) -> None:
        self.service, self._has_colleagues = service, bool(settings.redis)
        self.refs: dict[str, GameRef] = {}
        flusher = Flusher(service.saves.engine)
        health, relay = Health(service.saves.engine, flusher), RedisManager(settings.redis) if settings.redis else None
        add_health(app, health, relay.redis.ping if relay else None)
        self.outbox = Outbox(flusher, on_failure=health.doubt)
        flush_before_responses(app, service.saves.engine, self.outbox)
        self.gate = CommandGate(service, health, self.outbox)
        self.io = FlushingSocketIO(
            app,
            self.outbox,
            async_handlers=False,  # or one tab's commands could overtake each other
            cors_allowed_origins=partial(is_our_origin, settings.public_url),
            client_manager=relay or Rooms(),
            transports=settings.transports,
            serializer=Packet,
            max_http_buffer_size=LARGEST_MESSAGE,
            ping_interval=15,
            ping_timeout=15,
        )
        self.watchers = ProblemWatchers(self.io, service.live_content, app.extensions["guard"])
        self.turnstile = SocketLimits(app, self.io, service, settings)
        self.io.server.eio._async = self.io.server.eio._async | {"websocket": WebSocket}  # it has no setting for this
        self.revoker = SocketRevoker(self.io, service.saves.engine, has_colleagues=bool(settings.redis))
        self.duels = DuelSockets(self.io, service, health=health)
        self.io.on_event("connect", self.connect)
        # These need no request, and skipping Flask's context nearly halves what a command costs.
        self.io.server.on("disconnect", self.disconnect)
        self.io.server.on("command", self.command)
        self.io.server.on("look", self.look)
        self.io.start_background_task(self.watch_content)

    def connect(self, auth: Any = None) -> None:
        link = auth.get("link") if isinstance(auth, dict) else None
        try:
            origin = self.service.links.find(link) if isinstance(link, str) else None
            if link is not None and not origin:
                raise ConnectionRefusedError("no-link")
            if (ref := known_visitor_game(link)) is None:
                raise ConnectionRefusedError("no-cookie")
            ref = replace(ref, language=wanted_language(self.service.live_content.catalog))
            self._check_cookie()
            self.turnstile.admit(ref)
        except SQLAlchemyError as error:  # nobody is let in unchecked, and the page tries again
            raise ConnectionRefusedError("trouble") from error
        sid: str = request.sid  # type: ignore[attr-defined]
        self.refs[sid] = ref
        join_room(ref.game)
        self.service.cache.open(ref.game)
        self._send(sid, "view", self.gate.flushed(ref, self.service.look(ref)))
        if not (origin and origin.kind == "start"):
            self.watchers.add(sid)
        self._send(sid, "problems", self.watchers.problems_for(sid))
        self.duels.arrive(sid, ref)

    def _check_cookie(self) -> None:
        try:
            self.revoker.admit()
        except ConnectionRefusedError:
            self.outbox.flush()  # the refusal tells of a deletion or a revocation
            raise

    def _send(self, sid: str, event: str, message: object) -> None:
        """To a tab on this worker, without waiting for the disk."""
        self.io.server.emit(event, to_builtins(message), to=sid, ignore_queue=True)

    def disconnect(self, sid: str, _reason: str) -> None:
        if (ref := self.refs.pop(sid, None)) and not any(tab in self.refs for tab in self._tabs_of(ref)):
            self.service.cache.close(ref.game)
        self.watchers.remove(sid)
        self.duels.depart(sid)

    def command(self, sid: str, message: Any = None, *extra: Any) -> Any:
        ref, began = self.refs[sid], perf_counter()
        answer = self.gate.play(ref, None if extra else message)
        reply = answer_to_builtins(answer)
        if isinstance(answer, Update) and (self._has_colleagues or len(self._tabs_of(ref)) > 1):
            self.io.server.emit("view", reply, to=ref.game, skip_sid=sid)
        counters.command(reply.get("refused"), perf_counter() - began)
        return reply

    def look(self, sid: str, *_: Any) -> Any:
        return to_builtins(self.gate.look(self.refs[sid]))

    def _tabs_of(self, ref: GameRef) -> list[str]:
        """On this worker, with any that are just leaving."""
        return list(self.io.server.manager.rooms["/"].get(ref.game, ()))

    def watch_content(self) -> NoReturn:
        live_content = self.service.live_content
        while True:
            self.io.sleep(POLL_SECONDS)
            if live_content.refresh(patience=SAVING_SECONDS):
                self.watchers.push_problems()
                for sid, ref in () if live_content.problems else list(self.refs.items()):
                    self.outbox.put(partial(self._send, sid, "view", self.service.look(ref)))
                self.outbox.deliver()

    def hang_up(self) -> None:
        """Drops the transports rather than the sessions, so that browsers try to come back."""
        self.duels.hang_up()
        for socket in list(self.io.server.eio.sockets.values()):
            socket.close(wait=False)
