"""Cuts a story down to what can bear on one question."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import cache, cached_property
from typing import NamedTuple

from webapp.studio.softlocks.facts import NO_CHANGE, Changes, Fact, Facts, States
from webapp.studio.softlocks.story_graph import START, Point, StoryGraph

Transition = tuple[Point, Changes]


class SliceEdge(NamedTuple):
    source: Point
    target: Point
    guard: States
    changes: Changes

    def turned(self) -> "SliceEdge":
        return self._replace(source=self.target, target=self.source)


class Slice:
    """The story with changes to other facts left out, and with points joined wherever that leaves no difference.

    A choice between two lines of dialogue thus becomes no choice, and what it tested drops out.
    """

    def __init__(
        self,
        whole: "StoryGraph | Slice",
        tracked: set[Fact],
        kept: Iterable[Point] = (),
        guarded: Callable[[States], States] = lambda guard: guard,
        moved: Callable[[States], States] = lambda guard: guard,
        sources: Collection[Point] | None = None,
    ) -> None:
        """`guarded` rewrites every guard, and `moved` each one that a join moves to another point.

        With `sources`, only the moves from those points are taken.
        """
        self.facts: Facts = whole.facts
        self.tracked, self._moved = tracked, moved
        self.ways: dict[Point, dict[Transition, States]] = defaultdict(dict)
        self._sources: dict[Point, set[Point]] = defaultdict(set)
        self._joined: dict[Point, Point] = dict(whole._joined) if isinstance(whole, Slice) else {}
        self._kept = set(map(self.find, kept))  # joined only to points that are reached in just the same states
        self._narrowed: dict[Changes, Changes] = {}
        guarded = cache(guarded)
        for source, target, guard, changes, *_ in whole.moves:
            if (sources is None or source in sources) and ((changes := self.narrow(changes)) or source != target):
                self._add(source, target, changes, guarded(guard))
        waiting = dict.fromkeys(self.ways)
        self.facts.check_time()
        while waiting:
            waiting |= dict.fromkeys(self._simplify(waiting.popitem()[0]))

    def narrow(self, changes: Changes) -> Changes:
        if changes not in self._narrowed:
            self._narrowed[changes] = frozenset(change for change in changes if change[0] in self.tracked)
        return self._narrowed[changes]

    def find(self, point: Point) -> Point:
        while point in self._joined:
            point = self._joined[point]
        return point

    @property
    def start(self) -> Point:
        return self.find(START)

    @property
    def first_state(self) -> States:
        return self.facts.exactly((fact, False) for fact in self.tracked)

    @cached_property
    def lasting(self) -> set[Fact]:
        """The facts that nothing takes away."""
        return self.tracked - {fact for move in self.moves for fact, value in move.changes if not value}

    @cached_property
    def moves(self) -> list[SliceEdge]:
        return [link for point in self.ways for link in self.leaving(point)]

    def leaving(self, point: Point) -> list[SliceEdge]:
        return [SliceEdge(point, target, guard, changes) for (target, changes), guard in self.ways[point].items()]

    def guards(self) -> set[States]:
        return {guard for ways in self.ways.values() for guard in ways.values()}

    def _add(self, source: Point, target: Point, changes: Changes, guard: States) -> None:
        if (source != target or changes) and guard != self.facts.never:
            ways, way = self.ways[source], (target, changes)
            ways[way] = ways[way] | guard if way in ways else guard
            self._sources[target].add(source)

    def _simplify(self, point: Point) -> set[Point]:
        """Joins this point to one that it leads to freely, if it can. Gives the points to look at again."""
        always = self.facts.always
        for (target, changes), guard in self.ways.get(point, {}).items():
            if changes or guard != always:
                continue
            if self.ways[target].get((point, NO_CHANGE)) == always:
                return self._join(*sorted((point, target), key=lambda end: len(self._sources[end])))
            if point not in self._kept and self._offers_no_more(point, target):
                return self._join(point, target)
        return set()

    def _offers_no_more(self, point: Point, other: Point) -> bool:
        for (target, changes), guard in self.ways[point].items():
            way = (other if target == point else target, changes)
            if way != (other, NO_CHANGE) and not guard.imp(self.ways[other].get(way, self.facts.never)).valid():
                return False
        return True

    def _join(self, point: Point, into: Point) -> set[Point]:
        self._joined[point] = into
        if point in self._kept:
            self._kept.add(into)
        for (target, changes), guard in self.ways.pop(point).items():
            self._sources[target].discard(point)
            self._add(into, self.find(target), changes, self._moved(guard))
        sources = self._sources.pop(point, set())
        for source in sources:
            for way in [way for way in self.ways[source] if way[0] == point]:
                self._add(source, into, way[1], self.ways[source].pop(way))
        return {into, *sources, *self._sources[into]}


def slice_for(whole: StoryGraph | Slice, wanted: set[Fact], kept: Iterable[Point] = ()) -> Slice:
    """Builds the slice that tracks the wanted facts, those that guard changes to them, and so on."""
    while True:
        cut = Slice(whole, wanted, kept)
        if not (more := {fact for guard in cut.guards() for fact in cut.facts.tested(guard)} - wanted):
            return cut
        wanted = wanted | more
