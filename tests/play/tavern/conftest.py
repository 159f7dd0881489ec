"""Two workers on one database and one clock that the test moves."""

from itertools import count

import pytest
from msgspec import convert, json

from tests.support.folders import write
from tests.support.tavern import kind_move, tavern_files
from webapp.catalog.live_content import LiveContent
from webapp.game.turn import RefusalError
from webapp.play.command_service import CommandService
from webapp.play.matches.runner import MatchRunner
from webapp.play.tavern.messages import TavernCommand
from webapp.play.tavern.service import TavernService
from webapp.play.tavern.tabs import TavernTab, TavernTabs
from webapp.store.players.saves import GameRef, Saves


class Guest:
    """A tab. It holds what a browser would have been sent."""

    def __init__(self, inn, sid, ref, worker):
        self.inn, self.sid, self.ref, self.worker = inn, sid, ref, worker
        self.table, self.events, self.beats = None, [], True
        worker.by_sid[sid] = TavernTab(ref)

    def hear(self, view):
        self.table = json.decode(json.encode(view))
        self.events += self.table["events"] if view else []

    def send(self, type, **keys):
        """Returns the room if that is the answer, or the reason for a refusal."""
        try:
            answer = self.worker.handle(self.sid, convert({"type": type, **keys}, TavernCommand))
        except RefusalError as refusal:
            return refusal.reason
        if answer.table or answer.room:
            self.hear(answer.table)
        if type != "beat":
            self.inn.sweep()
        return answer.room

    def play(self):
        assert self.table["seat"] in self.table["waiting_for"]
        assert self.send(**kind_move(self.table)) is None

    def win_alone(self):
        self.send("sit", game="ambition")
        while self.table["phase"] == "playing":
            self.play()
        return self.table["result"]

    @property
    def names(self):
        return [seat["name"] for seat in self.table["seats"]]

    @property
    def hero(self):
        return self.worker.service.games.load(self.ref)[1].hero


class Inn:
    def __init__(self, content, engine):
        self.content, self.engine, self.now = content, engine, 1_000_000.0
        self.guests, self._sids = {}, count()
        self.workers = [self.new_worker(), self.new_worker()]

    def new_worker(self, *, draft=False):
        games = CommandService(self.content, Saves(self.engine), "secret", draft=draft)
        service = TavernService(games, MatchRunner(games, clock=lambda: self.now))
        return TavernTabs(service, lambda sid, view: self.guests[sid].hear(view))

    def guest(self, player, worker=None, language=""):
        """Guests go to each worker in turn."""
        sid, own = next(self._sids), GameRef.own(player)
        ref = GameRef(own.player, own.game, language=language)
        guest = self.guests[str(sid)] = Guest(self, str(sid), ref, worker or self.workers[sid % 2])
        return guest

    def gather(self, *players, start=True):
        host, *friends = guests = [self.guest(player) for player in players]
        host.send("sit", game="ambition", invite=True)
        for friend in friends:
            friend.send("join", code=host.table["code"])
        for guest in guests:
            guest.send("rename", name=guest.ref.player.title())
        if start:
            host.send("start")
        return guests

    def sweep(self):
        for worker in self.workers * 2:
            worker.service.runner.sweep()

    def wait(self, seconds):
        for _ in range(0, seconds, 2):
            self.now += 2
            for guest in self.guests.values():
                if guest.beats:
                    guest.send("beat")
            self.sweep()


@pytest.fixture(scope="session")
def tavern_content(tmp_path_factory):
    return LiveContent(write(tmp_path_factory.mktemp("content"), tavern_files()))


@pytest.fixture
def database(tmp_path):
    """Only SQLite, since tests/cluster/test_tavern.py plays on PostgreSQL."""
    return f"sqlite:///{tmp_path / 'saves.db'}"


@pytest.fixture
def inn(tavern_content, engine):
    return Inn(tavern_content, engine)
