"""Engine.IO meets a broken request or frame with a traceback, a 500 or an endless wait. These sockets hang up."""

from typing import Any, NoReturn
from wsgiref.types import StartResponse, WSGIEnvironment

from engineio.exceptions import EngineIOError
from engineio.socket import Socket

from webapp.web.ops.counters import counters
from webapp.web.sockets.websocket import WebSocket

UNREADABLE = (EngineIOError, KeyError, RecursionError, TypeError, ValueError)  # what its decoders raise


class HardSocket(Socket):  # type: ignore[misc]
    def hang_up(self, guard: str) -> None:
        counters.refusal(guard)
        self.close(wait=False)

    def send_at_once(self, message: bytes) -> bool:
        """Skips the queue if it can, and tells whether it did."""
        return False

    def handle_get_request(self, environ: WSGIEnvironment, start_response: StartResponse) -> Any:
        if self.connected:  # by polling, where only an upgrade that has failed would start a response of its own
            return super().handle_get_request(environ, self._refuse)
        if "upgrade" in map(str.strip, environ.get("HTTP_CONNECTION", "").lower().split(",")):
            return super().handle_get_request(environ, start_response)
        self.hang_up("malformed")
        start_response("400 Bad Request", [])
        return []

    def handle_post_request(self, environ: WSGIEnvironment) -> None:
        try:
            super().handle_post_request(environ)
        except UNREADABLE:
            self._refuse()

    def _websocket_handler(self, websocket: WebSocket) -> None:
        try:
            self._listen(websocket)
        except UNREADABLE:
            self.hang_up("malformed")

    def _listen(self, websocket: WebSocket) -> None:
        super()._websocket_handler(websocket)

    def _refuse(self, *_: Any) -> NoReturn:
        self.hang_up("malformed")
        raise EngineIOError  # which is answered with a 400


def harden(socket: Socket) -> HardSocket:
    """Engine.IO makes its sockets itself, and cannot be given a subclass."""
    if socket.server.async_mode == "gevent":
        from webapp.web.sockets.lean_socket import LeanSocket  # Windows has no gevent

        socket.__class__ = LeanSocket
    else:
        socket.__class__ = HardSocket
    hardened: HardSocket = socket
    return hardened
