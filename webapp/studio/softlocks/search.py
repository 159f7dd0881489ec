"""Spreads sets of states along a slice's moves to a fixed point, forwards and backwards."""

from collections import defaultdict
from collections.abc import Callable, Collection
from functools import cache

from oxidd.util import BooleanOperator

from webapp.studio.softlocks.facts import Changes, Fact, States
from webapp.studio.softlocks.slices import Slice, SliceEdge
from webapp.studio.softlocks.story_graph import Point

StatesByPoint = dict[Point, States]
Start = tuple[Point, States]


class StateSearch:
    def __init__(
        self, cut: Slice, rounds: list[list[SliceEdge]], gains: Collection[Fact] = (), start: Start | None = None
    ) -> None:
        """`gains` are facts that nothing negates, so a state with one can stand for the state without it."""
        self.cut, self.facts, self._rounds = cut, cut.facts, rounds
        self._changed = cache(lambda changes: cut.facts.each(fact for fact, _ in changes))
        self._outcome = cache(lambda changes: cut.facts.exactly(c for c in changes if not (c[1] and c[0] in gains)))
        self.start, self.beginning = start or (cut.start, cut.first_state)
        self.reachable: StatesByPoint = {self.start: self.beginning}
        self._history: dict[Point, list[tuple[States, SliceEdge | None]]] = defaultdict(list)  # of `reachable`
        self._history[self.start].append((self.beginning, None))

    def after(self, states: States, guard: States, changes: Changes) -> States:
        return states.apply_exists(BooleanOperator.AND, guard, self._changed(changes)) & self._outcome(changes)

    def before(self, states: States, guard: States, changes: Changes) -> States:
        return states.apply_exists(BooleanOperator.AND, self._outcome(changes), self._changed(changes)) & guard

    def explore(self, is_enough: Callable[[], bool] = lambda: False) -> None:
        """Fills `reachable` with every state that play can come to."""

        def follow(link: SliceEdge, states: States) -> None:
            known = self.reachable.get(link.target, self.facts.never)
            if (grown := known | self.after(states, link.guard, link.changes)) != known:
                self.reachable[link.target] = grown
                self._history[link.target].append((grown, link))

        self._spread(self.reachable, self._rounds, follow, is_enough)

    def route(self, point: Point, states: States) -> list[SliceEdge]:
        """The way by which the first of these reachable states was found."""
        route: list[SliceEdge] = []
        while True:
            known, link = next(entry for entry in self._history[point] if (entry[0] & states).satisfiable())
            if link is None:
                return route[::-1]
            route.append(link)
            point, states = link.source, self.before(states & known, link.guard, link.changes)

    def can_reach(self, goal: States) -> StatesByPoint:
        """Those of the reachable states from which the goal can be reached."""
        return self.leading_to(dict.fromkeys(self.reachable, goal), self.reachable)

    def follows(self, goal: States, first: States) -> bool:
        """Whether some reachable state is in `first`, and the goal can be reached from every such state."""
        late = {point: states & first for point, states in self.reachable.items()}
        return any(map(States.satisfiable, late.values())) and self.leading_to(dict.fromkeys(late, goal), late) == late

    def always_leads_to(self, goal: StatesByPoint, given: States | None = None) -> bool:
        """Whether the goal can be reached from every one of the first states that is in the lasting set `given`."""
        given = self.facts.always if given is None else given
        first = self.beginning & given

        def is_enough(found: StatesByPoint) -> bool:
            return first.imp(found[self.start]).valid()

        within = {point: states & given for point, states in self.reachable.items()}
        return is_enough(self.leading_to(goal, within, is_enough))

    def leading_to(
        self, goal: StatesByPoint, within: StatesByPoint, is_enough: Callable[[StatesByPoint], bool] | None = None
    ) -> StatesByPoint:
        """Those of the states `within` from which the goal can be reached."""
        found = {point: states & goal.get(point, self.facts.never) for point, states in within.items()}

        def follow(link: SliceEdge, states: States) -> None:
            if found.get(link.target) != within.get(link.target):
                found[link.target] |= self.before(states, link.guard, link.changes) & within[link.target]

        rounds = [[link.turned() for link in reversed(links)] for links in reversed(self._rounds)]
        self._spread(found, rounds, follow, lambda: is_enough(found) if is_enough else found == within)
        return found

    def _spread(
        self,
        found: StatesByPoint,
        rounds: list[list[SliceEdge]],
        follow: Callable[[SliceEdge, States], None],
        is_enough: Callable[[], bool],
    ) -> None:
        """Follows links from wherever `found` has grown, to a fixed point in each round and then in all."""
        never, sent = self.facts.never, dict[SliceEdge, States]()

        def sweep(links: list[SliceEdge]) -> bool:
            busy = False
            for link in () if is_enough() else links:
                if (states := found.get(link.source, never)) != sent.get(link, never):
                    self.facts.check_time()
                    sent[link], busy = states, True
                    follow(link, states)
            return busy

        unsettled = True
        while unsettled:
            unsettled = False
            for links in rounds:
                while sweep(links):
                    unsettled = True
