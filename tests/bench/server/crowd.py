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


@dataclass(frozen=True, slots=True)
class Exchange:
    seconds: float  # from when the command was due


class Player:
    def __init__(self, port, cookie, commands, wanted, version):
        self.commands, self.version, self.wanted = deque(commands), version, wanted
        self.joined, self.due = False, None
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        address = parse_uri(f"ws://127.0.0.1:{port}/socket.io/?EIO=4&transport=websocket")
        self.websocket = ClientProtocol(address)
        request = self.websocket.connect()
        request.headers["Cookie"] = cookie
        self.websocket.send_request(request)
        self._flush()
        while not self.joined:
            self.receive()

    def act(self, due):
        self.due = due
        self._send(f'42{self.version}["command",{{"version":{self.version},"command":{self.commands.popleft()}}}]')

    def receive(self):
        """Gives the exchange that this ends, if any."""
        data, ended = self.socket.recv(65536), None
        assert data, "the server hung up"
        self.websocket.receive_data(data)
        for packet in (event.data for event in self.websocket.events_received() if isinstance(event, Frame)):
            if packet.startswith(b"43"):
                assert self.wanted in packet, packet[-300:]
                ended = Exchange(time.perf_counter() - self.due)
                self.version, self.due = self.version + 1, None
            elif packet.startswith(b"0"):
                self._send("40")
            elif packet == b"2":
                self._send("3")
            assert not packet.startswith(b"44"), packet
            self.joined |= packet.startswith(b"40")
        return ended

    def _send(self, packet):
        self.websocket.send_text(packet.encode())
        self._flush()

    def _flush(self):
        self.socket.sendall(b"".join(self.websocket.data_to_send()))


class Crowd:
    """An answer without `wanted` in it stops the benchmark, so no refusal passes for a command."""

    def __init__(self, host, parts, wanted=b'"type":"update"', version=1):
        self.host, self.players, self._selector = host, [], selectors.DefaultSelector()
        for cookie, commands in parts:
            self.players.append(player := Player(host.port, cookie, commands, wanted, version))
            self._selector.register(player.socket, selectors.EVENT_READ, player)
            self._listen(0)

    def __enter__(self):
        gc.disable()  # or the crowd's pauses would be counted as the server's
        return self

    def __exit__(self, *_):
        gc.enable()
        for player in self.players:
            player.socket.close()
        self._selector.close()

    def burst(self, turns):
        """All act at once, `turns` times. Gives the worker's CPU seconds."""
        before = self.host.cpu_seconds()
        for _ in range(turns):
            for player in self.players:
                player.act(time.perf_counter())
            self._finish()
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
