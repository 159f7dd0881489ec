"""The game as a graph: points where the player can be, and moves between them that test and change facts."""

from collections import Counter
from collections.abc import Callable, Hashable
from functools import cached_property
from itertools import count
from typing import Literal, NamedTuple

from webapp.catalog.loading.source_files import Where
from webapp.game.content import Content
from webapp.game.items.definitions import MOST_PIECES
from webapp.game.items.rewards import HIGHEST_COUNT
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


class GearChange(NamedTuple):
    item: str | None  # None for any that no condition watches
    slot: str
    guard: States
    changes: Changes


class Number(NamedTuple):
    """A counter, or how many pieces of a stack the hero has or has sold."""

    kind: Literal["counter", "has", "sold"]
    name: str

    @property
    def most(self) -> int:
        return HIGHEST_COUNT if self.kind == "counter" else MOST_PIECES


def _least_asked(content: Content, conditions: list[Condition]) -> dict[Number, int]:
    """For each number that a condition tests, the highest value that it is tested for."""
    asked = [(Number("counter", name), least) for each in conditions for name, least in each.counters.items()]
    items = (pair for each in conditions for pair in (dict.fromkeys(each.wearing, 1) | each.items).items())
    for item, least in items:
        if content.items[item].stacks:
            asked += [(Number("has", item), least), (Number("sold", item), least)]
    return dict(sorted(asked))


class StoryGraph:
    def __init__(self, content: Content, facts: Facts, turnover: Counter[Number] | None = None) -> None:
        """`turnover` is that of an earlier graph of the same content, whose numbers had too few digits."""
        self.content, self.facts = content, facts
        self.moves: list[StoryMove] = []
        self.landings: dict[str, set[Point]] = {}  # by place
        self.home = START  # where the hero stands on the World Map's entry
        self.gear_changes: list[GearChange] = []  # the same wherever the bag opens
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
        self.least_asked = _least_asked(content, conditions)
        self.falling = {Number("counter", name) for action in actions for name in action.set_count}
        self.falling |= {Number("counter", n) for action in actions for n, by in action.count.items() if by < 0}
        stacks = (n for n in self.least_asked if n.kind == "has" and Fact("has", n.name) in self.losable)
        self.falling |= {number for stack in stacks for number in (stack, Number("sold", stack.name))}
        self.turnover: Counter[Number] = Counter()  # all that is added and taken, but by trading or eating
        guess = Counter({number: least for number, least in self.least_asked.items() if number.kind == "counter"})
        self._widths = self.widths_for(turnover or guess)
        self.losable |= {digit for number in self.falling for digit in self.digits_of(number)}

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

    def widths_for(self, turnover: Counter[Number]) -> dict[Number, int]:
        """How many binary digits each number needs.

        One that only rises needs enough for its tests. One that can fall has room for its whole turnover too, so it
        overflows only if the player repeats something.
        """
        turnover = turnover + Counter({Number("sold", n.name): turnover[n] for n in turnover if n.kind == "has"})
        return {
            number: min(least + turnover[number] * (number in self.falling), number.most).bit_length()
            for number, least in self.least_asked.items()
        }

    @property
    def has_enough_digits(self) -> bool:
        return all(width <= self._widths[number] for number, width in self.widths_for(self.turnover).items())

    def digits_of(self, number: Number) -> list[Fact]:
        """The lowest first. A number that nothing tests has none."""
        name = f"{number.kind} {number.name}"
        return [Fact("digit", f"{name}:{power}") for power in range(self._widths.get(number, 0))]

    def related(self, facts: set[Fact]) -> set[Fact]:
        """Adds whatever else is known of the same items and counters."""
        return facts.union(*(self._families.get(fact, ()) for fact in facts))

    @cached_property
    def _families(self) -> dict[Fact, set[Fact]]:
        families = {
            ("item", item): {Fact("has", item), Fact("sold", item), Fact("worn", item)} for item in self.content.items
        }
        for number in self.least_asked:
            key = "counter" if number.kind == "counter" else "item", number.name
            families.setdefault(key, set()).update(self.digits_of(number))
        return {fact: family for family in families.values() for fact in family}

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
