"""Duels with a clock that is wound by hand: two workers on one database, and tabs that keep what they are told."""

from dataclasses import dataclass, field
from itertools import count

from msgspec import convert

from tests.support.folders import sample, write
from tests.support.worlds import area, encounter, enemy, item, road
from webapp.game.engine import new_game
from webapp.play.duel_messages import DuelOrder, DuelStatus
from webapp.play.duels.hall import Hall
from webapp.play.messages import Update
from webapp.play.table import Table
from webapp.store.saves import Saves, Seat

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


def start_game(saves, content, seat, level=1, name="Pip"):
    state = new_game(content, 1)
    state.hero.xp, state.hero.name = XP[level], name
    assert saves.commit(seat, saves.load(seat), state)


@dataclass(eq=False)
class Tab:
    name: str
    seat: Seat
    hall: Hall
    status: DuelStatus = field(default_factory=DuelStatus)
    views: list = field(default_factory=list)
    pushes: int = 0
    beats: bool = True

    def order(self, kind, **keys):
        self.status = self.hall.order(self.name, convert({"type": kind, **keys}, DuelOrder))
        return self.status

    def reply(self, accept=True):
        return self.order("reply", offer=self.status.offer.id, accept=accept)

    def pick(self, attack):
        return self.order("pick", duel=self.status.duel.id, round=self.status.duel.view.fight.round, attack=attack)

    def run(self):
        return self.order("run", duel=self.status.duel.id)

    def command(self, kind, **keys):
        """Gives the refusal, if there is one."""
        table = self.hall.table
        answer = table.play(
            self.seat, {"version": table.saves.load(self.seat).version, "command": {"type": kind, **keys}}
        )
        return None if isinstance(answer, Update) else answer.refused

    @property
    def state(self):
        return self.hall.table.saves.load(self.seat).state

    @property
    def verdict(self):
        result = self.status.duel.result
        return result and (result.outcome, result.cause)


class Tourney:
    def __init__(self, shelf, engine):
        self.shelf, self.engine, self.now = shelf, engine, 1_000_000.0
        self.tabs, self._names = {}, count()
        self.halls = [self._hall(), self._hall()]

    def start_draft(self, shelf):
        """Starts `sss dev` on the same database, and gives its worker's number."""
        self.halls.append(self._hall(alone=True, draft=shelf))
        return len(self.halls) - 1

    def enter(self, player, level=1, worker=0, searching=True):
        start_game(Saves(self.engine), self.shelf.catalog.content, Seat.own(player), level, player.title())
        tab = self.open(Seat.own(player), worker)
        if searching:
            tab.order("search", on=True)
            self.settle()
        return tab

    def open(self, seat, worker=0):
        tab = Tab(f"tab-{next(self._names)}", seat, self.halls[worker])
        self.tabs[tab.name] = tab
        tab.hall.arrive(tab.name, seat)
        self.settle()
        return tab

    def close(self, tab):
        tab.hall.depart(tab.name)
        del self.tabs[tab.name]
        self.settle()

    def kill(self, worker, *, alone=False):
        """It says nothing to the database, and another takes its place."""
        self.tabs = {name: tab for name, tab in self.tabs.items() if tab.hall is not self.halls[worker]}
        table = self.halls[worker].table
        self.halls[worker] = self._hall(alone, table.shelf if table.draft else None)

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
                    tab.hall.beat(tab.name)
            self.settle()

    def settle(self):
        for hall in (*self.halls, self.halls[0]):
            hall.sweep()

    def _hall(self, alone=False, draft=None):
        table = Table(draft or self.shelf, Saves(self.engine), "secret", draft=bool(draft))
        return Hall(table, self._send, alone=alone, clock=lambda: self.now)

    def _send(self, name, message):
        tab = self.tabs[name]
        tab.pushes += 1
        if isinstance(message, DuelStatus):
            tab.status = message
        else:
            tab.views.append(message.view)
