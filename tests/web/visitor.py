"""A browser's side of the protocol, spelled out, so that tests can count its bytes and send what no browser would."""

import json
import selectors
import socket
from itertools import count

import requests
from wsproto import ConnectionType, WSConnection, events
from wsproto.extensions import PerMessageDeflate

PATIENCE_SECONDS = 30


class HungUpError(Exception):
    pass


class Visitor:
    """One cookie jar."""

    def __init__(self, port):
        self.port, self.http = port, requests.Session()
        self.http.trust_env = False

    def get(self, path="/", **options):
        return self.http.get(f"http://127.0.0.1:{self.port}{path}", timeout=PATIENCE_SECONDS, **options)

    def open_tab(self):
        self.get().raise_for_status()
        return self.reconnect()

    def reconnect(self):
        tab = self._connect()
        tab.greeting, tab.problems = tab.hear("view"), tab.hear("problems")
        tab.read("40")
        return tab

    def open_tavern(self, path="/tavern"):
        self.get(path).raise_for_status()
        tab = self._connect('{"tavern":true}')
        tab.read("40")
        return tab

    def _connect(self, auth=""):
        cookie = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        return Tab(self.port, {"Cookie": cookie}, auth)


class Tab:
    def __init__(self, port, headers, auth=""):
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS)
        self.websocket = WSConnection(ConnectionType.CLIENT)
        self.inbox, self.partial, self.ids, self.bytes = [], "", count(), 0
        target = "/socket.io/?EIO=4&transport=websocket"
        offers = [PerMessageDeflate()]  # as every browser does
        self._send(events.Request(f"127.0.0.1:{port}", target, offers, list(headers.items())))
        self.read("0")
        self.write(f"40{auth}")

    def send(self, version, command):
        return self.ask("command", {"version": version, "command": command})

    def ask(self, *arguments):
        return self.answer(self.post(*arguments))

    def post(self, *arguments):
        number = next(self.ids)
        self.write(f"42{number}{json.dumps(arguments, separators=(',', ':'))}")
        return number

    def answer(self, number):
        return json.loads("[" + self.read(f"43{number}["))[0]

    def hear(self, event):
        return json.loads(self.read(f'42["{event}",')[:-1])

    def write(self, packet, *, finished=True):
        self._send(events.TextMessage(packet, message_finished=finished))

    def read(self, prefix):
        """The rest of the first packet that starts so. Others stay in the inbox."""
        while not (packet := next((packet for packet in self.inbox if packet.startswith(prefix)), None)):
            self._receive()
        self.inbox.remove(packet)
        return packet.removeprefix(prefix)

    def read_arrived(self):
        """Reads whatever has arrived, without waiting, and so answers pings."""
        with selectors.DefaultSelector() as selector:
            selector.register(self.socket, selectors.EVENT_READ)
            while selector.select(0):
                self._receive()

    def _send(self, event):
        data = self.websocket.send(event)
        self.bytes += len(data)
        self.socket.sendall(data)

    def _receive(self):
        data = self.socket.recv(65536)
        self.bytes += len(data)
        self.websocket.receive_data(data or None)
        for event in self.websocket.events():
            if isinstance(event, events.CloseConnection | events.RejectConnection):
                raise HungUpError(event)
            if isinstance(event, events.AcceptConnection):
                self.extensions = event.extensions
            if isinstance(event, events.TextMessage):
                self.partial += event.data
                if event.message_finished:
                    self._take(self.partial)
                    self.partial = ""

    def _take(self, packet):
        if packet == "2":
            self.write("3")
        else:
            self.inbox.append(packet)
