"""Searches that follow only a few facts, and so err on one known side.

The *possible* states are found by making a move if any values of the other facts allow it, so no real state is missed.
A move is *sure* only if all their values allow it, so every route of sure moves is a real one.
"""

from collections.abc import Collection, Iterable
from functools import cache

from webapp.studio.softlocks.facts import Fact, Facts, States
from webapp.studio.softlocks.ordering import outwards
from webapp.studio.softlocks.search import StateSearch
from webapp.studio.softlocks.slices import Slice
from webapp.studio.softlocks.story_graph import Point


class PossibleStates:
    """Every state that play may come to, as far as any few facts can tell."""

    def __init__(self, whole: Slice, home: Point) -> None:
        self._whole, self._home = whole, home
        self._searches: dict[frozenset[Fact], StateSearch] = {}

    def search(self, tracked: set[Fact]) -> StateSearch:
        if (key := frozenset(tracked)) not in self._searches:
            facts = self._whole.facts
            cut = Slice(self._whole, tracked, [self._home], lambda guard: guard.exists(_others(facts, guard, tracked)))
            search = StateSearch(cut, [outwards(cut, cut.start)])
            search.explore()
            self._searches[key] = search
        return self._searches[key]

    def at(self, point: Point, tracked: set[Fact]) -> States:
        search = self.search(tracked)
        return search.reachable.get(search.cut.find(point), search.facts.never)


def sure_slice(
    whole: Slice, tracked: set[Fact], kept: Iterable[Point] = (), sources: Collection[Point] | None = None
) -> Slice:
    """The moves that can be made whatever the other facts are, from all points or only from `sources`."""

    @cache
    def sure(guard: States) -> States:
        return guard.forall(_others(whole.facts, guard, tracked))

    # Ways that part over an unknown fact and meet again are joined first, or neither would be sure.
    return Slice(Slice(whole, tracked, kept, moved=sure, sources=sources), tracked, kept, sure)


def _others(facts: Facts, guard: States, tracked: set[Fact]) -> States:
    return facts.each(facts.tested(guard) - tracked)
