"""Many players on real websockets, from one thread."""

import gc
import selectors
import socket
import time
from collections import deque
from dataclasses import dataclass

from websockets.client import ClientProtocol
from websockets.frames import Frame
from websockets.uri import parse_uri

PATIENCE_SECONDS = 30


def socket_url(port):
    return f"ws://127.0.0.1:{port}/socket.io/?EIO=4&transport=websocket"


@dataclass(frozen=True, slots=True)
class Exchange:
    seconds: float  # from when the command was due


class Player:
    """A player of this game. An answer that is no update stops the benchmark, so no refusal passes for a command."""

    CONNECT, GREETING, ANSWER, WANTED = "40", b"40", b"43", b'"type":"update"'

    def __init__(self, port, cookie, commands, version=1):
        self.commands, self.version = deque(commands), version
        self.joined, self.due = False, None
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.websocket = ClientProtocol(parse_uri(socket_url(port)))
        request = self.websocket.connect()
        request.headers["Cookie"] = cookie
        self.websocket.send_request(request)
        self._flush()
        while not self.joined:
            self.receive()

    def act(self, due):
        self.due = due
        self.send(self.message(self.commands.popleft()))

    def message(self, command):
        return f'42{self.version}["command",{{"version":{self.version},"command":{command}}}]'

    def receive(self):
        """Gives the exchange that this ends, if any."""
        data, ended = self.socket.recv(65536), None
        assert data, "the server hung up"
        self.websocket.receive_data(data)
        for packet in (event.data for event in self.websocket.events_received() if isinstance(event, Frame)):
            if packet.startswith(self.ANSWER):
                assert self.WANTED in packet, packet[-300:]
                ended = Exchange(time.perf_counter() - self.due)
                self.version, self.due = self.version + 1, None
            else:
                self.hear(packet)
        return ended

    def hear(self, packet):
        assert not packet.startswith(b"44"), packet
        if packet.startswith(b"0"):
            self.send(self.CONNECT)
        elif packet == b"2":
            self.send("3")
        self.joined |= packet.startswith(self.GREETING)

    def send(self, packet):
        self.websocket.send_text(packet.encode())
        self._flush()

    def _flush(self):
        self.socket.sendall(b"".join(self.websocket.data_to_send()))


class EchoPlayer(Player):
    WANTED = b'"command"'


class Crowd:
    """Each of `parts` holds what a `player` is made from, after the port."""

    _selector = selectors.DefaultSelector()  # shared, so that a crowd answers pings while another has its turn

    def __init__(self, host, parts, player=Player):
        self.host, self.players = host, []
        for part in parts:
            self.players.append(joined := player(host.port, *part))
            self._selector.register(joined.socket, selectors.EVENT_READ, joined)
            self._listen(0)

    def __enter__(self):
        gc.disable()  # or the crowd's pauses would be counted as the server's
        return self

    def __exit__(self, *_):
        gc.enable()
        for player in self.players:
            self._selector.unregister(player.socket)
            player.socket.close()

    def burst(self, turns):
        """All act at once, `turns` times. Gives the worker's CPU seconds."""
        before = self.host.cpu_seconds()
        for _ in range(turns):
            for player in self.players:
                player.act(time.perf_counter())
            self._finish()
            self.host.come_to_rest()  # or boardgame.io may read a file that it is still writing, and crash
        return self.host.cpu_seconds() - before

    def paced(self, turns, pause, dice):
        """Each acts every `pause` seconds from a random start. Being kept from acting counts as waiting."""
        start, exchanges = time.perf_counter(), []
        phases = sorted((dice.uniform(0, pause), number) for number in range(len(self.players)))
        for turn in range(turns):
            for phase, number in phases:
                player, due = self.players[number], start + turn * pause + phase
                while (left := due - time.perf_counter()) > 0 or player.due is not None:
                    exchanges += self._listen(max(left, 0.001))
                player.act(due)
                exchanges += self._listen(0)
        return exchanges + self._finish()

    def _finish(self):
        exchanges, waiting = [], sum(player.due is not None for player in self.players)
        while len(exchanges) < waiting:
            exchanges += self._listen(PATIENCE_SECONDS)
        return exchanges

    def _listen(self, seconds):
        ready = self._selector.select(seconds)
        assert ready or seconds < PATIENCE_SECONDS, "the server has stopped answering"
        return [exchange for key, _ in ready if (exchange := key.data.receive())]
