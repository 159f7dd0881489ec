"""Starts the boardgame.io server of tests/bench/boardgame, and plays on it as its own client would."""

from msgspec import json, to_builtins

from tests.bench.server.crowd import Player
from tests.bench.server.hosts import serving
from tests.web.visitor import Visitor


def boardgame_host(folder=None):
    """It keeps its games in `folder`, or without one in memory."""
    command = ["node", "tests/bench/boardgame/server.js", "{door}", *filter(None, [folder])]
    return serving(command, NODE_ENV="production")


class BoardgamePlayer(Player):
    """Has a match to itself, which holds a save. The server answers only a move that it has made."""

    CONNECT, GREETING, ANSWER, WANTED = "40/bench,", b'42/bench,["matchData"', b'42/bench,["patch"', b"/G/moves"

    def __init__(self, port, save, commands):
        lobby, address = Visitor(port).http, f"http://127.0.0.1:{port}/games/bench"
        with lobby:
            made = lobby.post(f"{address}/create", json={"numPlayers": 1, "setupData": to_builtins(save)}).json()
            self.match = made["matchID"]
            joined = lobby.post(f"{address}/{self.match}/join", json={"playerID": "0", "playerName": "Ann"}).json()
        self.credentials = joined["playerCredentials"]
        super().__init__(port, "", commands, version=0)

    def message(self, command):
        move = {"type": "act", "args": [json.decode(command)], "playerID": "0", "credentials": self.credentials}
        return _event("update", {"type": "MAKE_MOVE", "payload": move}, self.version, self.match, "0")

    def hear(self, packet):
        super().hear(packet)
        if packet.startswith(self.CONNECT.encode()):
            self.send(_event("sync", self.match, "0", self.credentials, 1))


def _event(*parts):
    return f"42/bench,{json.encode(parts).decode()}"
