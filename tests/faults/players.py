"""Players on real sockets, who come back as a browser does and repeat whatever went unanswered."""

import json
import time
from collections import Counter
from contextlib import closing
from random import Random
from threading import Thread

from flask.sessions import SecureCookieSessionInterface
from itsdangerous import URLSafeTimedSerializer
from msgspec import to_builtins

from tests.faults.ledger import Ledger
from tests.web.visitor import HungUpError, Tab, Visitor
from webapp.game import commands
from webapp.game.combat.attacks import ATTACKS
from webapp.game.engine import new_game
from webapp.game.events import Refused
from webapp.store.players.saves import GameRef, Saves

PATIENCE_SECONDS = 6  # for an answer, as in the browser
LIFE_SECONDS = 1200
MOVES = [
    *map(commands.Pick, ATTACKS),
    *map(commands.Walk, ["start", "lair", "inn"]),
    *map(commands.Choose, [0, 1]),
    *(commands.Continue(), commands.Enter(), commands.Go("right"), commands.Go("left"), commands.Buy("charm")),
]


class Player(Thread):
    def __init__(self, host, port, seed, pause=1.0):
        super().__init__(daemon=True)
        self.port, self.dice, self.leaves = port, Random(seed), time.monotonic() + LIFE_SECONDS
        self.pause, self.counts, self.complaint = pause, Counter(), None
        visitor = Visitor(host.port)
        visitor.get().raise_for_status()
        [cookie] = visitor.http.cookies
        self.headers = {"Cookie": f"{cookie.name}={cookie.value}"}
        reader = URLSafeTimedSerializer("", serializer=SecureCookieSessionInterface.serializer)
        self.ref = GameRef.own(reader.loads_unsafe(cookie.value)[1]["player"])
        self.state, saves = new_game(host.content, seed), Saves(host.engine)
        assert saves.commit(self.ref, saves.load(self.ref), self.state)
        self.ledger = Ledger(host.content, self.state)

    def run(self):
        while self._pause():
            try:
                self._visit()
            except (OSError, HungUpError):
                self.counts["lines lost"] += 1
            except Exception as error:
                self.complaint = repr(error)

    def _visit(self):
        tab = Tab(self.port, self.headers)
        with closing(tab.socket):
            tab.socket.settimeout(PATIENCE_SECONDS)
            if tab.read("4").startswith("4"):  # turned away, where a greeting was due
                self.counts["trouble"] += 1
                return
            self.greeted()
            while self._pause():
                self.move(tab)

    def _pause(self):
        time.sleep(self.dice.uniform(0, 2 * self.pause))
        return time.monotonic() < self.leaves and not self.complaint

    def greeted(self):
        pass

    def __repr__(self):
        return f"{type(self).__name__} {dict(self.counts)}"


class Adventurer(Player):
    """Makes any move that the rules allow, in a game that it also plays by itself."""

    def move(self, tab):
        ledger = self.ledger
        ledger.pending = ledger.pending or next(filter(self._is_allowed, self.dice.sample(MOVES, len(MOVES))))
        answer = tab.send(ledger.version, to_builtins(ledger.pending))
        tab.inbox.clear()
        if (refused := answer.get("refused")) == "trouble" or answer["version"] == -1:
            self.counts["trouble"] += 1
            return
        assert refused in (None, "stale") and answer["version"] == ledger.version + 1, (ledger.version, answer)
        self.state = ledger.after(self.state, ledger.pending)[0]
        ledger.enter(answered=not refused)
        self.counts["moves"] += 1

    def _is_allowed(self, command):
        return not any(isinstance(event, Refused) for event in self.ledger.after(self.state, command)[1])


class Duellist(Player):
    """Searches, accepts and picks at once, and so should never miss a timer or be taken to have left.

    Like a browser, it knows only what it is told.
    """

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.status, self.results = {}, {}

    def greeted(self):
        self.status = {}

    def __repr__(self):
        return f"{super().__repr__()}, last told {self.status}"

    def move(self, tab):
        self._ask(tab, "beat")
        if order := self._order():
            self._ask(tab, "duel", order)
            self.counts["trouble" if self.status.get("refused") == "trouble" else "moves"] += 1

    def _ask(self, tab, *message):
        """Takes each status in the order that they came, whether as news or as the answer."""
        answer = f"3{tab.post(*message)}"
        while not (packet := tab.read("4")).startswith(answer):
            if packet.startswith('2["duel"'):
                self.status = json.loads(packet[1:])[1]
        self.status = next(iter(json.loads(packet.removeprefix(answer))), self.status)

    def _order(self):
        duel, offer = self.status.get("duel"), self.status.get("offer")
        if duel and (result := duel.get("result")):
            self.results[duel["id"]] = result
            return {"type": "dismiss"}
        if duel:
            assert duel["missed"] == [0, 0], duel
            pick = {"duel": duel["id"], "round": duel["view"]["fight"]["round"], "attack": self.dice.choice(ATTACKS)}
            return None if duel.get("picked") else {"type": "pick", **pick}
        if offer:
            return None if offer.get("accepted") else {"type": "reply", "offer": offer["id"], "accept": True}
        return None if self.status.get("searching") else {"type": "search", "on": True}
