"""The Socket.IO handlers of duels. See docs/designers/duels.md."""

from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

from msgspec import ValidationError, convert
from msgspec.structs import replace
from sqlalchemy.exc import SQLAlchemyError

from webapp.game.vocabulary import Reason
from webapp.play.duels.coordinator import DuelCoordinator
from webapp.play.duels.messages import DuelCommand, DuelRefusal, DuelStatus, Emote
from webapp.play.matches.runner import MatchRunner
from webapp.play.messages import Snapshot
from webapp.store.db.flusher import FlushError
from webapp.store.players.saves import GameRef
from webapp.web.limits.rates import TokenBuckets
from webapp.web.limits.socket_limits import SocketLimits
from webapp.web.ops.health import Health
from webapp.web.sockets.after_flush import FlushingSocketIO
from webapp.web.sockets.matches import keep_sweeping, logging_errors

MOST_REFRESHED = 10  # tabs in one sweep
# How many, in how many seconds. Buckets count them, since `limits` goes by a clock that can be set back.
RATES = {"command": [(20, 1), (300, 60)], "emote": [(3, 6)], "beat": [(20, 1)]}
REFUSALS: dict[Reason, DuelRefusal] = {"too-often": "too-fast", "crowded": "crowded", "trouble": "trouble"}


class DuelSockets:
    def __init__(self, io: FlushingSocketIO, runner: MatchRunner, limits: SocketLimits, *, health: Health) -> None:
        self.io, self.limits, self.health = io, limits, health
        self._buckets = {
            kind: [TokenBuckets(most / span, span) for most, span in rates] for kind, rates in RATES.items()
        }
        self._pending: dict[str, GameRef] = {}  # tabs that arrived while the database was failing, or the lobby busy
        self._shown: dict[str, DuelStatus] = {}  # the last sent to each tab; the notifier's may not be on the disk yet
        self.coordinator = DuelCoordinator(runner, self.send)
        io.server.on("duel", self.command)
        io.server.on("beat", self.beat)
        # Apart from the runner's, so that a busy lobby holds up no match.
        io.start_background_task(keep_sweeping, io, health, self._sweep)

    def arrive(self, sid: str, ref: GameRef) -> None:
        self._shown[sid] = DuelStatus()
        with logging_errors():
            with suppress(SQLAlchemyError):
                if self.coordinator.arrive(sid, ref):
                    self.io.outbox.deliver()
                    return
            self._pending[sid] = ref

    def depart(self, sid: str) -> None:
        self._shown.pop(sid, None)
        self._pending.pop(sid, None)
        with logging_errors():
            self.coordinator.depart(sid)

    def command(self, sid: str, message: Any = None, *extra: Any) -> Any:
        if reason := self.limits.check(sid, message, adds_rows=True):
            return DuelStatus(refused=REFUSALS.get(reason, "malformed"))
        if self.health.is_healthy():
            status = self.coordinator.handle(sid, self._read(sid, None if extra else message))
            try:
                self.io.outbox.flush()
                return self._show(sid, status)
            except FlushError:
                self.send(sid, status)  # which the tab hears once the disk has it
        self.coordinator.runner.faltered = True
        return replace(self._shown.get(sid, DuelStatus()), refused="trouble")

    def beat(self, sid: str, message: Any = None, *_: Any) -> None:
        if self.limits.check(sid, message) or not self._allows(sid, "beat"):
            return
        if not self.health.is_healthy():  # by looking, the tab learns why its duel stands still
            self.io.server.emit("missed", to=sid, ignore_queue=True)
            return
        with logging_errors():
            self.coordinator.beat(sid)

    def send(self, sid: str, message: DuelStatus | Snapshot) -> None:
        self.io.outbox.put(partial(self._emit, sid, message))

    def _emit(self, sid: str, message: DuelStatus | Snapshot) -> None:
        name = "duel" if isinstance(message, DuelStatus) else "view"
        self.io.server.emit(name, self._show(sid, message), to=sid, ignore_queue=True)

    def _show(self, sid: str, message: DuelStatus | Snapshot) -> DuelStatus | Snapshot:
        """Remembers the status that the tab is about to get."""
        if isinstance(message, DuelStatus) and sid in self._shown:
            self._shown[sid] = replace(message, refused=None, invitation=None)
        return message

    def _sweep(self) -> None:
        """Refreshes only a few tabs, or the worker would miss its heartbeat and be taken for dead."""
        for sid, ref in list(islice(self._pending.items(), MOST_REFRESHED)):
            self.coordinator.refresh(ref)
            self._pending.pop(sid, None)
        self.coordinator.sweep()

    def _read(self, sid: str, message: Any) -> DuelCommand | DuelRefusal:
        if not self._allows(sid, "command"):
            return "too-fast"
        try:
            command: DuelCommand = convert(message, DuelCommand)
        except (ValidationError, UnicodeError):
            return "malformed"
        return "too-fast" if isinstance(command, Emote) and not self._allows(sid, "emote") else command

    def _allows(self, sid: str, kind: str) -> bool:
        player = self.coordinator.notifier.tabs[sid].ref.player
        return all(buckets.take(player) for buckets in self._buckets[kind])
