"""Sets up positions of Meridian on a small pond whose hexes have names."""

from itertools import count

from msgspec.structs import replace

from tests.game.tavern.laws import shipped_rules
from webapp.game.dice import Dice
from webapp.game.tavern.games.meridian.config import PondPlan
from webapp.game.tavern.games.meridian.messages import MeridianHeave, MeridianSail, MeridianStruck
from webapp.game.tavern.games.meridian.rules import MeridianRules
from webapp.game.tavern.games.meridian.state import Fleet

# fmt: off
CHART = (
    "  b B b  ",
    " ~ ~ ~ # ",
    "o ~ o ~ o",
    " # ~ ~ ~ ",
    "  a A a  ",
)
(
        B1, B2, B3,
      C1, C2, C3, C4,
    D1, D2, D3, D4, D5,
      E1, E2, E3, E4,
        F1, F2, F3,
) = range(19)
# fmt: on
NUMBERS = {
    "ponds": tuple(PondPlan("duck", CHART) for _ in range(5)),
    "notches": 5,
    "turn_limit": 50,
    "hit_percent": 50,
    "boost_turns": 5,
    "first_boats": 5,
    "fresh_boats": 4,
    "most_boats": 30,
    "wave_boats": 3,
    "wave_turns": 3,
    "relief_turns": 6,
    "relief_boats": 1,
}


def blue(boats, **more):
    return Fleet(0, boats, **more)


def red(boats, **more):
    return Fleet(1, boats, **more)


class Game:
    """A game with the first seat to move. Given `fleets`, it has only those, and no wave is ever due."""

    def __init__(self, fleets=None, numbers=None, **state):
        self.rules = MeridianRules(replace(shipped_rules("meridian").config, **NUMBERS | (numbers or {})))
        self.state = replace(self.rules.set_up(1), **state)
        self.events = []
        if fleets is not None:
            self.state.fleets = fleets
            for side in self.state.sides:
                side.wave_in = 99

    def play(self, *moves):
        for move in moves:
            self.state, self.events = self.rules.apply(self.state, self.state.waiting_for, move)

    def sail(self, fleet, to):
        self.play(MeridianSail(fleet, to))

    def heave(self, times=1):
        self.play(*[MeridianHeave()] * times)

    def attack(self, fleet, to, sinking):
        """Attacks with dice that make the first strike sink so many."""
        for seed in count():
            step = self.rules.apply(replace(self.state, dice=Dice(seed)), self.state.active, MeridianSail(fleet, to))
            self.state, before, self.events = step.state, self.state, step.events
            if self.seen(MeridianStruck)[0].sunk == sinking:
                return
            self.state = before

    def seen(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def view(self, seat=None):
        return self.rules.view(self.state, self.state.waiting_for if seat is None else seat)

    def courses(self, at):
        return {course.to: course for fleet in self.view().fleets if fleet.at == at for course in fleet.courses}

    def boats(self, seat):
        return {at: fleet.boats for at, fleet in self.state.fleets.items() if fleet.seat == seat}
