"""A rosette as content, and the deeds and facts that it can ask about. See docs/designers/rosettes.md."""

from collections.abc import Mapping

from msgspec import Struct

from webapp.game.story.script import ALWAYS, Condition

# Each deed, with the facts that are reported with it. A fact is a whole number, and yes is 1.
DEEDS: dict[str, tuple[str, ...]] = {
    "win": (
        *("boss", "level", "wild", "hard", "rounds", "hearts", "hurt", "streak", "baits", "attacks"),
        *("decisive", "strong", "indirect"),
    ),
    "unmask": (),
}


class Bounds(Struct, frozen=True):
    least: int = 0
    most: int | None = None

    def admit(self, number: int) -> bool:
        return self.least <= number and (self.most is None or number <= self.most)


class Rosette(Struct, frozen=True):
    """Earned by doing `deed` so many `times`, or without a deed as soon as `when` and `totals` hold."""

    name: str
    about: str
    art: str
    says: str = ""
    colour: str = "#e2574c"
    order: int = 0
    when: Condition = ALWAYS
    totals: dict[str, int] = {}
    deed: str | None = None
    facts: dict[str, Bounds] = {}
    against: tuple[str, ...] = ()
    times: int = 1

    def accepts(self, facts: Mapping[str, int], enemy: str) -> bool:
        is_opponent = not self.against or enemy in self.against
        return is_opponent and all(bounds.admit(facts[name]) for name, bounds in self.facts.items())


class FightLog(Struct, frozen=True, array_like=True):
    """What has happened so far in a fight, as far as a rosette can ask."""

    hurt: int = 0
    run: int = 0  # rounds won in a row, up to the last
    streak: int = 0  # the longest such run
    baits: int = 0
    attacks: int = 0  # a bit for each that has been used
    eased: bool = False  # some round was not played on Hard
