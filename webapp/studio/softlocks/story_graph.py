"""The game as a graph: points where the player can be, and moves between them that test and change facts."""

from collections.abc import Callable, Hashable
from itertools import count
from typing import NamedTuple

from webapp.catalog.loading.source_files import Where
from webapp.game.content import Content
from webapp.game.story.script import Actions, Condition
from webapp.studio import node_contents
from webapp.studio.softlocks.facts import NO_CHANGE, Changes, Fact, Facts, States

Point = int
START: Point = 0


class MoveOrigin(NamedTuple):
    """Where a move is made and written, and what to call it in a list of steps."""

    place: str
    file: str
    where: Where
    text: str = ""

    @property
    def map(self) -> str:
        return self.place.partition("/")[0]

    def within(self, *where: str | int) -> "MoveOrigin":
        return self._replace(where=self.where + where)

    def called(self, text: str) -> "MoveOrigin":
        return self._replace(text=text)


class StoryMove(NamedTuple):
    source: Point
    target: Point
    guard: States
    changes: Changes
    origin: MoveOrigin


class StoryGraph:
    def __init__(self, content: Content, facts: Facts) -> None:
        self.content, self.facts = content, facts
        self.moves: list[StoryMove] = []
        self.landings: dict[str, set[Point]] = {}  # by place
        self.asked: dict[MoveOrigin, Condition] = {}
        self.unstable_secrets: dict[str, list[str]] = {}  # by map, the secrets whose conditions can stop holding
        self._points: dict[Hashable, Point] = {}
        self._numbers = count(START + 1)
        self._unexpanded: list[tuple[Callable[[Point], None], Point]] = []

        parts = list(node_contents.parts_of(content))
        conditions = [part for part in parts if isinstance(part, Condition)]
        actions = [part for part in parts if isinstance(part, Actions)]
        spendable = {name for name, item in content.items.items() if item.price is not None or item.slot == "snack"}
        # The facts that can stop holding, apart from what is worn.
        self.losable = {Fact("flag", flag) for action in actions for flag in action.clear}
        self.losable |= {Fact("has", item) for item in spendable.union(*(action.take for action in actions))}
        self.digits: dict[str, int] = {}  # binary, enough for the most that each counter is asked to be
        for name, least in (pair for condition in conditions for pair in condition.counters.items()):
            self.digits[name] = max(self.digits.get(name, 0), least.bit_length())
        decreasing = {name for action in actions for name in action.uncount} & self.digits.keys()
        self.losable |= {
            Fact("counter", f"{name}:{digit}") for name in decreasing for digit in range(self.digits[name])
        }

        # Whether an item is worn matters if a condition asks, or if one that is asked for can be sold or eaten.
        elements = {condition.element for condition in conditions} - {None}
        watched = {
            item for condition in conditions for item in (*condition.wearing, *spendable.intersection(condition.has))
        }
        self.watched = {
            item_id: item.slot
            for item_id, item in content.items.items()
            if item.slot and (item_id in watched or item.element in elements)
        }

    def point(self, key: Hashable, expand: Callable[[Point], None]) -> Point:
        """The point of this name. The moves from it are added once, later, by `expand`."""
        if key not in self._points:
            self._points[key] = self.fresh()
            self._unexpanded.append((expand, self._points[key]))
        return self._points[key]

    def fresh(self) -> Point:
        return next(self._numbers)

    def move(
        self,
        source: Point,
        origin: MoveOrigin,
        guard: States | None = None,
        changes: Changes = NO_CHANGE,
        to: Point | None = None,
    ) -> Point:
        """Adds a move and gives its target, which is a new point unless one is named."""
        target = self.fresh() if to is None else to
        if guard != self.facts.never:
            self.moves.append(StoryMove(source, target, self.facts.always if guard is None else guard, changes, origin))
        return target

    def expand(self) -> None:
        while self._unexpanded:
            self.facts.check_time()
            expand, point = self._unexpanded.pop()
            expand(point)
