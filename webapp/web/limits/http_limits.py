"""Limits on gunicorn's connections: how many are open, and how slowly or how much a request may send."""

import time
from contextlib import suppress
from socket import SHUT_WR, socket
from typing import Any

import gevent
from gunicorn.workers.ggevent import GeventWorker

from webapp.offloading import taking_turns
from webapp.web.limits.capacity import Capacity, OpenCount
from webapp.web.ops.counters import counters
from webapp.web.ops.proxy import network_of

LARGEST_BODY = 2 * 2**20  # bytes; no route takes more
BODY_SECONDS, SLOWEST_BODY = 10, 20_000  # a body gets that long, and a second more for each so many bytes
PIECE = 8192
LINGER_SECONDS = 2


def _refusal(status: str, text: str) -> bytes:
    head = f"HTTP/1.1 {status}\r\nContent-Type: text/plain\r\nContent-Length: {len(text)}\r\nRetry-After: 10\r\n"
    return f"{head}Connection: close\r\n\r\n{text}".encode()


HOUSE_FULL = _refusal("503 Service Unavailable", "The house is full just now. Please try again in a moment.\n")
BUSY_ADDRESS = _refusal("429 Too Many Requests", "Your network has too many connections open to this game.\n")


class LimitedWorker(GeventWorker):  # type: ignore[misc]
    """Answers a connection that it has no room for. gunicorn's own worker leaves it waiting, health checks too."""

    capacity: Capacity
    sees_addresses: bool  # which it does not from behind a proxy

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._open = OpenCount()

    def handle(self, listener: socket, client: socket, peer: Any) -> None:
        address = network_of(peer[0] if peer else "")
        if self._open["all"] >= self.capacity.connections:
            _turn_away(client, "house-full", HOUSE_FULL)
        elif self.sees_addresses and peer and self._open[address] >= self.capacity.connections_of_an_address:
            _turn_away(client, "busy-address", BUSY_ADDRESS)
        else:
            with self._open.holding("all"), self._open.holding(address):
                super().handle(listener, client, peer)

    def handle_request(self, listener_name: Any, request: Any, client: socket, peer: Any) -> None:
        gevent.sleep(0)  # requests that were sent back to back would otherwise all be served first
        headers = dict(request.headers)
        is_unbounded = "TRANSFER-ENCODING" in headers or int(headers.get("CONTENT-LENGTH", 0)) > LARGEST_BODY
        if is_unbounded:
            request.force_close()  # or what the app left unread would be parsed, to find the next request
        request.body = _TimedBody(request)
        try:
            super().handle_request(listener_name, request, client, peer)
        finally:
            if is_unbounded:
                _linger(client, LINGER_SECONDS)


class _TimedBody:
    """A request's body, read in turns with other players. One that comes too slowly raises `TimeoutError`."""

    def __init__(self, request: Any) -> None:
        self._request, self._body, self._due = request, request.body, time.monotonic() + BODY_SECONDS

    def read(self, size: int = -1) -> bytes:
        size, pieces = LARGEST_BODY + 1 if size < 0 else size, []
        for start in taking_turns(range(0, size, PIECE)):
            if not (piece := self._read_piece(min(PIECE, size - start))):
                break
            pieces.append(piece)
        return b"".join(pieces)

    def _read_piece(self, size: int) -> bytes:
        with gevent.Timeout(max(self._due - time.monotonic(), 0), False):
            piece: bytes = self._body.read(size)
            self._due += len(piece) / SLOWEST_BODY
            return piece
        counters.refusal("half-sent")
        self._request.force_close()
        raise TimeoutError

    def __getattr__(self, name: str) -> Any:
        return getattr(self._body, name)


def _turn_away(client: socket, reason: str, answer: bytes) -> None:
    counters.refusal(reason)
    with suppress(OSError):
        client.sendall(answer)
    _linger(client, 0.1)


def _linger(client: socket, seconds: float) -> None:
    """Drops what is still being sent, for a while. To close on it at once would cost the sender the answer."""
    with suppress(OSError), gevent.Timeout(seconds, False):
        client.shutdown(SHUT_WR)
        for _ in taking_turns(iter(lambda: client.recv(2**18), b"")):
            pass
