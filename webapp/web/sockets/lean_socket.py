"""Engine.IO's own socket keeps three greenlets waiting, at about 10 KB each. This one keeps only its reader."""

from contextlib import suppress
from time import time
from typing import Any

import gevent
from engineio import packet
from engineio.exceptions import SocketIsClosedError
from websockets.exceptions import InvalidState

from webapp.web.sockets.transports import HardSocket
from webapp.web.sockets.websocket import WebSocket


class LeanSocket(HardSocket):
    _websocket: WebSocket | None = None
    _is_writing = False
    connected: bool
    last_ping: float | None

    def send(self, pkt: Any) -> None:
        super().send(pkt)
        self._start_writing()

    def send_at_once(self, message: bytes) -> bool:
        if not self._websocket or self._is_writing:
            return False
        self._is_writing = True
        with suppress(InvalidState, OSError):  # the reader finds that out next
            self._websocket.send_utf8(message)
        self._is_writing = False
        self._start_writing()
        return True

    def close(self, *arguments: Any, **options: Any) -> None:
        super().close(*arguments, **options)
        self._start_writing()

    def schedule_ping(self) -> None:
        if self.last_ping:
            self.last_ping = None
            gevent.spawn_later(self.server.ping_interval, self._ping)

    def _ping(self) -> None:
        if not self.closing:
            self.last_ping = time()
            self.send(packet.Packet(packet.PING))

    def _listen(self, websocket: WebSocket) -> None:
        if self.connected:  # an upgrade from polling, which is rare
            super()._listen(websocket)
            return
        self.connected = self.upgraded = True
        self._websocket = websocket
        websocket.socket.settimeout(self.server.ping_interval + self.server.ping_timeout)
        self._start_writing()
        try:
            with suppress(OSError, SocketIsClosedError):
                while (message := websocket.wait()) is not None:
                    self.receive(packet.Packet(encoded_packet=message))
        finally:
            self.close(wait=False, abort=True, reason=self.server.reason.TRANSPORT_CLOSE)
            websocket.close()

    def _start_writing(self) -> None:
        if self._websocket and not self._is_writing and not self.queue.empty():
            self._is_writing = True
            gevent.spawn(self._write, self._websocket)

    def _write(self, websocket: WebSocket) -> None:
        while not self.queue.empty():
            with suppress(InvalidState, OSError):
                outgoing = self.queue.get()
                websocket.send(outgoing.encode()) if outgoing else websocket.close()
            self.queue.task_done()
        self._is_writing = False
