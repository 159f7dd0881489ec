"""Engine.IO's websockets, on the `websockets` library."""

import socket
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from itertools import count
from threading import Lock
from typing import Any

from isal import isal_zlib
from websockets.datastructures import Headers
from websockets.exceptions import InvalidState
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.frames import DATA_OPCODES, CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import OPEN, SERVER, Protocol
from websockets.server import ServerProtocol

# zlib's defaults would hold 300 KB for each connection. A round still finds the one before it in a 2 KB window.
DEFLATE = ServerPerMessageDeflateFactory(
    server_max_window_bits=11, client_no_context_takeover=True, compress_settings={"level": 4, "memLevel": 3}
)
LARGE = 4096  # bytes, from which a message is deflated in haste
STINT = 8  # frames or reads, before a peer that never stops sending gives way to the others
HANDSHAKE = ("Connection", "Upgrade", "Sec-WebSocket-Key", "Sec-WebSocket-Version", "Sec-WebSocket-Extensions")


class WebSocket:
    """`wait` is called from the request's thread, and `send` and `close` from any."""

    def __init__(self, handler: Callable[["WebSocket"], Any], server: Any) -> None:
        self._handler, self._pause = handler, server.sleep
        self._protocol = Protocol(SERVER, max_size=server.max_http_buffer_size)
        self._frames: list[Frame] = []
        self._count = count()
        self._turn = Lock()  # a peer that stops reading holds up its reader too, so no answers pile up

    def __call__(self, environ: dict[str, Any], start_response: Callable[..., Any]) -> list[bytes]:
        greeter = ServerProtocol(extensions=[DEFLATE])
        response = greeter.accept(Request("/", _handshake_headers(environ)))
        if response.status_code != 101:
            start_response("400 Bad Request", [("Content-Type", "text/plain")])
            return [b"Not a websocket handshake"]
        self._protocol.extensions = greeter.extensions
        self.socket: socket.socket = environ.get("gunicorn.socket") or environ["werkzeug.socket"]
        self.socket.sendall(response.serialize())
        del greeter, response  # or this frame would hold them for as long as the player stays
        self._handler(self)
        # Each server's way to be told that the connection is not HTTP any more.
        raise StopIteration if "gunicorn.socket" in environ else ConnectionError

    def wait(self) -> str | bytes | None:
        """The next message, or None once there will be no more."""
        message, is_text = bytearray(), False
        while frame := self._next_frame():
            message += frame.data
            is_text |= frame.opcode is Opcode.TEXT
            if frame.fin:
                return message.decode() if is_text else bytes(message)
        return None

    def send(self, message: str) -> None:
        self.send_utf8(message.encode())

    def send_utf8(self, message: bytes) -> None:
        with self._turn:
            with _in_haste(self._protocol.extensions) if len(message) > LARGE else nullcontext():
                self._protocol.send_text(message)
            self._flush()

    def close(self) -> None:
        with self._turn, suppress(InvalidState, OSError):
            self._protocol.send_close(CloseCode.NORMAL_CLOSURE)
            self._flush()
        with suppress(OSError):
            self.socket.shutdown(socket.SHUT_RDWR)  # which wakes `wait`

    def _next_frame(self) -> Frame | None:
        while True:
            if not next(self._count) % STINT:
                self._pause(0)
            if not self._frames:
                if self._protocol.state is not OPEN or not (received := self.socket.recv(1024)):
                    return None
                self._take_in(received)
            if self._frames:
                return self._frames.pop(0)

    def _take_in(self, received: bytes) -> None:
        with self._turn:
            self._protocol.receive_data(received)
            events = self._protocol.events_received()
            self._frames += (event for event in events if isinstance(event, Frame) and event.opcode in DATA_OPCODES)
            self._flush()  # a pong, or the reason for closing

    def _flush(self) -> None:
        if outgoing := b"".join(self._protocol.data_to_send()):
            self.socket.sendall(outgoing)


@contextmanager
def _in_haste(extensions: list[Any]) -> Iterator[None]:
    """ISA-L deflates a late game's bag in a tenth of zlib's time, but is too large to keep for each connection."""
    for deflate in extensions:
        deflate.encoder = isal_zlib.compressobj(1, wbits=-deflate.local_max_window_bits)
    try:
        yield
    finally:
        for deflate in extensions:  # a new one, since the old would refer back to what the browser has forgotten
            deflate.encoder = zlib.compressobj(wbits=-deflate.local_max_window_bits, **deflate.compress_settings)


def _handshake_headers(environ: dict[str, Any]) -> Headers:
    given = ((name, environ.get("HTTP_" + name.upper().replace("-", "_"))) for name in HANDSHAKE)
    return Headers((name, value) for name, value in given if value)
