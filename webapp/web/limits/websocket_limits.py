"""Bounds the memory and time that one websocket can take, for which Engine.IO has no settings."""

import socket
from collections.abc import Callable, Iterable
from contextlib import suppress
from threading import Lock
from types import SimpleNamespace
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from engineio import Server as EngineServer
from simple_websocket import Server
from simple_websocket.errors import SimpleWebsocketError
from wsproto.utilities import ProtocolError

from webapp.web.ops.counters import counters

READ_BYTES = 1024
CONTROL_FRAMES = ("1", "2probe", "3", "5")  # Engine.IO's close, probe, pong and upgrade
# Without Sec-WebSocket-Extensions there is no deflate, which would hold about 100 KB for each connection.
HANDSHAKE = ("HTTP_HOST", "HTTP_CONNECTION", "HTTP_UPGRADE", "HTTP_SEC_WEBSOCKET_KEY", "HTTP_SEC_WEBSOCKET_VERSION")
CLOSED = (OSError, ProtocolError, SimpleWebsocketError)


class LimitedWebSocket:
    """simple-websocket with limits, behind the `wait`, `send` and `close` that Engine.IO calls."""

    def __init__(self, handler: Callable[["LimitedWebSocket"], object], engine: EngineServer) -> None:
        self._handler, self._engine = handler, engine
        self._timeout = engine.ping_interval + engine.ping_timeout
        self._websocket: Any = None
        self._sending = Lock()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        key = "gunicorn.socket" if "gunicorn.socket" in environ else "werkzeug.socket"
        self._socket: socket.socket = environ[key]
        self._socket.settimeout(self._timeout)
        handshake = {name: environ[name] for name in HANDSHAKE if name in environ}
        handshake[key] = SimpleNamespace(recv=self._read, sendall=self._write, close=self._shut_down)
        try:
            self._websocket = Server.accept(
                handshake,
                max_message_size=self._engine.max_http_buffer_size,
                receive_bytes=READ_BYTES,
                event_class=self._engine.create_event,
            )
        except (*CLOSED, ValueError):
            start_response("400 Bad Request", [("Content-Type", "text/plain")])
            return (b"Not a websocket handshake",)  # Engine.IO would take a list for packets
        with suppress(*CLOSED):
            self._handler(self)
        self.close()
        # Each server's way to be told that the connection is not HTTP any more.
        raise StopIteration if key == "gunicorn.socket" else ConnectionError

    def wait(self) -> str | bytes | None:
        """Returns the next message, or None to end the connection."""
        try:
            message: str | bytes | None = self._websocket.receive(self._timeout)
        except CLOSED:
            return None
        if self._websocket.input_buffer:
            self._engine.sleep(0)  # other sockets take their turns during a flood
        if isinstance(message, str) and not ("40" <= message[:2] <= "49" or message in CONTROL_FRAMES):
            counters.refusal("malformed")  # Engine.IO's decoder might raise
            return None
        return message

    def send(self, message: str) -> None:
        self._websocket.send(message)

    def close(self) -> None:
        with suppress(*CLOSED):
            self._websocket.close()
        self._shut_down()

    def _read(self, size: int) -> bytes:
        """Reads no further while messages wait for their handlers."""
        while self._websocket and self._websocket.connected and len(self._websocket.input_buffer) > 1:
            self._engine.sleep(0.005)
        if len(received := self._socket.recv(size)) == size:
            self._engine.sleep(0)
        return received

    def _write(self, frames: bytes) -> None:
        with self._sending:  # the reader answers pings while the writer sends
            self._socket.sendall(frames)

    def _shut_down(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        if self._websocket:
            self._websocket.event.set()  # after an oversized message, `wait` may have woken too soon and slept again
