"""The websocket layer, against another library's client."""

import socket
from random import Random
from threading import Thread
from types import SimpleNamespace

import pytest
from wsproto import ConnectionType, WSConnection, events
from wsproto.extensions import PerMessageDeflate

from webapp.web.sockets.websocket import LARGE, WebSocket

LIMIT = 50_000


class Line:
    """A client, and a server that sends each message back."""

    def __init__(self, *offers):
        self.near, far = socket.socketpair()
        self.near.settimeout(10)
        self.client = WSConnection(ConnectionType.CLIENT)
        request = self.client.send(events.Request("game", "/", list(offers))).decode()
        headers = (line.split(": ", 1) for line in request.splitlines()[1:] if line)
        environ = {"HTTP_" + name.upper().replace("-", "_"): value for name, value in headers}
        Thread(target=self._serve, args=[environ | {"werkzeug.socket": far}], daemon=True).start()
        assert isinstance(self.hear(), events.AcceptConnection)

    def _serve(self, environ):
        def echo(websocket):
            while (message := websocket.wait()) is not None:
                websocket.send(message)
            websocket.close()

        with pytest.raises(ConnectionError):
            WebSocket(echo, SimpleNamespace(sleep=lambda _: None, max_http_buffer_size=LIMIT))(environ, None)

    def say(self, *parts):
        for event in parts:
            self.near.sendall(self.client.send(event))

    def hear(self):
        while not (event := next(self.client.events(), None)):
            self.client.receive_data(self.near.recv(1 << 20) or None)
        return event

    def echoed(self, text):
        self.say(events.TextMessage(text))
        parts = [self.hear()]
        while not parts[-1].message_finished:
            parts.append(self.hear())
        return "".join(part.data for part in parts)


@pytest.mark.parametrize(
    "offer",
    [None, {}, {"server_max_window_bits": 9}, {"server_no_context_takeover": True}],
    ids=["plain", "deflated", "a smaller window", "no context"],
)
def test_small_and_large_messages_arrive_whole_in_any_order(offer):
    line, dice = Line(*([] if offer is None else [PerMessageDeflate(**offer)])), Random(1)
    words = [f"wörd{number} " for number in range(400)]
    for length in [dice.choice([1, 30, LARGE]) for _ in range(30)]:
        text = "".join(dice.choices(words, k=length))
        assert line.echoed(text) == text


def test_a_message_in_parts_is_put_together_round_a_ping():
    line = Line()
    line.say(events.TextMessage("Swo", message_finished=False), events.Ping(b"there?"), events.TextMessage("rd"))
    assert [line.hear(), line.hear()] == [events.Pong(b"there?"), events.TextMessage("Sword")]


def test_a_message_that_inflates_past_the_limit_ends_the_connection():
    line = Line(PerMessageDeflate())
    assert len(line.echoed("a" * LIMIT)) == LIMIT
    line.say(events.TextMessage("a" * (LIMIT + 1)))
    assert line.hear().code == 1009
