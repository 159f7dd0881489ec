"""Duels with a clock that is wound by hand: two workers on one database, and tabs that keep what they are told."""

import re
from dataclasses import dataclass, field
from itertools import count

from msgspec import convert

from tests.support.folders import sample, write
from tests.support.worlds import area, encounter, enemy, item, road
from webapp.game.engine import new_game
from webapp.play.command_service import CommandService
from webapp.play.duels.coordinator import DuelCoordinator
from webapp.play.duels.messages import DuelCommand, DuelStatus
from webapp.play.matches.runner import MatchRunner
from webapp.play.messages import Update
from webapp.store.db.tables import metadata
from webapp.store.players.saves import GameRef, Saves

XP = {1: 0, 2: 10, 3: 30}  # by level
TERMS = {"trophies": [{"wins": 2, "item": "plume"}]}


def write_tourney(folder, **terms):
    """A game that starts on the map, one step from a fight."""
    files = {
        "duels.json": TERMS | terms,
        "items/plume.json": item("hat"),
        "enemies/dummy.json": enemy(),
        "scenes/opening.json": {"stage": "field", "steps": [{"set": "begun"}]},
        "maps/world.json": area(
            road(start={}, lair=encounter("dummy"), inn={"kind": "event", "scene": "inn"}), penalty=0
        ),
    }
    return write(folder, sample() | files)


def start_game(saves, content, ref, level=1, name="Pip"):
    state = new_game(content, 1)
    state.hero.xp, state.hero.name = XP[level], name
    assert saves.commit(ref, saves.load(ref), state)


def mentions(connection, player):
    """The tables that hold the player's id, or their hero's name, which is the same word."""
    word = re.compile(rf"""['"]{player}['"]""", re.IGNORECASE)
    return [
        name
        for name, table in metadata.tables.items()
        for row in connection.execute(table.select())
        if word.search(repr(tuple(row)))
    ]


@dataclass(eq=False)
class Tab:
    name: str
    ref: GameRef
    coordinator: DuelCoordinator
    status: DuelStatus = field(default_factory=DuelStatus)
    views: list = field(default_factory=list)
    pushes: int = 0
    beats: bool = True

    def send(self, kind, **keys):
        self.status = self.coordinator.handle(self.name, convert({"type": kind, **keys}, DuelCommand))
        return self.status

    def reply(self, accept=True):
        return self.send("reply", offer=self.status.offer.id, accept=accept)

    def pick(self, attack):
        return self.send("pick", duel=self.status.duel.id, round=self.status.duel.view.fight.round, attack=attack)

    def run(self):
        return self.send("run", duel=self.status.duel.id)

    def command(self, kind, **keys):
        """Gives the refusal, if there is one."""
        service = self.coordinator.service
        answer = service.play(
            self.ref, {"version": service.saves.load(self.ref).version, "command": {"type": kind, **keys}}
        )
        return None if isinstance(answer, Update) else answer.refused

    @property
    def state(self):
        return self.coordinator.service.saves.load(self.ref).state

    @property
    def verdict(self):
        result = self.status.duel.result
        return result and (result.outcome, result.cause)


class Tourney:
    def __init__(self, live_content, engine):
        self.live_content, self.engine, self.now = live_content, engine, 1_000_000.0
        self.tabs, self._names = {}, count()
        self.workers = [self.new_worker(), self.new_worker()]

    def start_draft(self, live_content):
        """Starts `sss dev` on the same database, and gives its worker's number."""
        self.workers.append(self.new_worker(draft=live_content))
        return len(self.workers) - 1

    def enter(self, player, level=1, worker=0, searching=True):
        start_game(Saves(self.engine), self.live_content.catalog.content, GameRef.own(player), level, player.title())
        tab = self.open(GameRef.own(player), worker)
        if searching:
            tab.send("search", on=True)
            self.settle()
        return tab

    def open(self, ref, worker=0):
        tab = Tab(f"tab-{next(self._names)}", ref, self.workers[worker])
        self.tabs[tab.name] = tab
        tab.coordinator.arrive(tab.name, ref)
        self.settle()
        return tab

    def close(self, tab):
        tab.coordinator.depart(tab.name)
        del self.tabs[tab.name]
        self.settle()

    def kill(self, worker):
        """It says nothing to the database, and another takes its place."""
        self.tabs = {name: tab for name, tab in self.tabs.items() if tab.coordinator is not self.workers[worker]}
        service = self.workers[worker].service
        self.workers[worker] = self.new_worker(service.live_content if service.draft else None)

    def begin(self, *tabs):
        for tab in tabs:
            tab.reply()
            self.settle()

    def round(self, *picks):
        for tab, attack in picks:
            tab.pick(attack)
        self.settle()

    def wait(self, seconds, step=1.0):
        """Every open tab keeps up its heartbeat, unless it is told not to."""
        end = self.now + seconds
        while self.now < end:
            self.now = min(self.now + step, end)
            for tab in self.tabs.values():
                if tab.beats:
                    tab.coordinator.beat(tab.name)
            self.settle()

    def settle(self):
        for coordinator in (*self.workers, self.workers[0]):
            coordinator.runner.sweep()
            coordinator.sweep()

    def new_worker(self, draft=None):
        service = CommandService(draft or self.live_content, Saves(self.engine), "secret", draft=bool(draft))
        return DuelCoordinator(MatchRunner(service, clock=lambda: self.now), self._send)

    def _send(self, name, message):
        tab = self.tabs[name]
        tab.pushes += 1
        if isinstance(message, DuelStatus):
            tab.status = message
        else:
            tab.views.append(message.view)
