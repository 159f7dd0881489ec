"""Proves a story sound one part at a time, so that the work grows with its size and not with its states.

*Home* is the World Map's entry, and a *lasting* fact is one that nothing takes away. The argument has three steps:

1. From every state the hero can come home (way_home.py).
2. A search that follows only one part's facts starts from every state that is *possible* at home, and makes only *sure*
   moves (approximation.py). A lasting fact that it can always gain is *secured*.
3. Wherever the hero is, they can therefore go home, fetch each secured fact in turn, and come home with them all. So
   later parts take those facts for granted, and a goal that they imply can always be reached.

What is proved is true, and what is not proved may be true too. A part's *suppliers* change facts that it tests. A
*team* is a few parts that are searched together.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

from webapp.studio.softlocks.by_parts.approximation import PossibleStates, sure_slice
from webapp.studio.softlocks.by_parts.parts import Part
from webapp.studio.softlocks.by_parts.way_home import can_always_come_home
from webapp.studio.softlocks.facts import Fact, States
from webapp.studio.softlocks.ordering import outwards
from webapp.studio.softlocks.search import StateSearch
from webapp.studio.softlocks.slices import Slice, SliceEdge
from webapp.studio.softlocks.story_graph import Point, StoryGraph


class ProofByParts:
    def __init__(self, story: StoryGraph, whole: Slice, parts: list[Part]) -> None:
        """`whole` must track every fact that it tests, and keep home and each place's landing points apart."""
        self._story, self._facts, self._whole, self._parts = story, story.facts, whole, parts
        self._possible = PossibleStates(whole, story.home)
        self._lasting = whole.lasting
        self._secured: set[Fact] = set()
        self._rest = whole  # the story as it is once the secured facts hold
        self._entered: set[Point] = set()  # the points of `_rest` that the secured facts open; empty until needed
        self._tried: dict[tuple[Part, ...], set[Fact]] = {}  # what each team had and might gain at its last search
        self._comes_home = False  # every other proof rests on this one

    def secure(self, goal: States, on_progress: Callable[[int, int], None]) -> None:
        """Secures what each part can by itself, and then with its suppliers' help until the goal is sure."""
        self._comes_home = can_always_come_home(self._story, self._whole, self._parts, self._possible)
        while self._comes_home:
            before = len(self._secured)
            for part in self._open_parts():
                self._try_if_changed([part])
                on_progress(len(self._secured), len(self._lasting))
            if len(self._secured) == before and (self._holds(goal) or not any(self._harder_tries())):
                return

    def is_sure(self, goal: States) -> bool:
        """Whether it is proved that the goal can be reached from every state."""
        if not self._comes_home or self._holds(goal):
            return self._comes_home
        wanted = self._story.related(set(self._facts.tested(goal)))
        alone = [part for part in self._parts if part.changed & wanted - self._secured]
        searches = (self._sure_search(self._followed([part]) | wanted) for part in alone)
        return any(search.always_leads_to(dict.fromkeys(search.reachable, goal)) for search in searches)

    def unsure_places(self) -> set[str]:
        """The places that are not shown to be in reach from every state."""
        left = {at: set(map(self._whole.find, points)) for at, points in self._story.landings.items()}
        for part in [Part(set[Point]().union(*left.values())), *self._parts] if self._comes_home else ():
            if here := {at: points for at, points in left.items() if points & part.points}:
                search = self._sure_search(self._followed([part]), set[Point]().union(*here.values()))
                for at, points in here.items():
                    if search.always_leads_to({search.cut.find(point): self._facts.always for point in points}):
                        del left[at]
        return set(left)

    def where_it_stopped(self) -> Iterator[tuple[Part, set[Fact]]]:
        """Each part with the unsecured facts that it tests or changes. The last that can be got to comes first."""
        for part in dict.fromkeys([*filter(self._is_entered, reversed(self._parts)), *self._parts]):
            yield part, (part.tested | part.changed) - self._secured

    def nodes_changing(self, facts: set[Fact]) -> list[Part]:
        """The nodes that change an unsecured one of these facts, or of those related to them."""
        unsecured = self._story.related(facts) - self._secured
        return [node for part in self._parts for node in part.nodes if node.changed & unsecured]

    def _holds(self, goal: States) -> bool:
        return self._facts.each(self._secured).imp(goal).valid()

    def _open_parts(self) -> Iterator[Part]:
        """The parts that have something left to secure, each if the facts secured by then lead into it."""
        return (part for part in self._parts if self._unsecured([part]) and self._is_entered(part))

    def _is_entered(self, part: Part) -> bool:
        self._entered = self._entered or {link.source for link in self._open_moves(set())}
        return not self._entered.isdisjoint(map(self._rest.find, part.points))

    def _try_if_changed(self, team: list[Part]) -> bool:
        """Calls `_secure_in`, unless the team has nothing to gain, or nothing new since its last search."""
        tested = {fact for part in team for fact in part.tested}
        changed = {fact for part in team for fact in part.changed}
        gains = {fact for link in self._open_moves(changed) for fact, _ in link.changes} & changed & self._lasting
        if not gains or self._tried.get(tuple(team)) == gains | tested & self._secured:
            return False
        has_won = self._secure_in(team)
        self._tried[tuple(team)] = gains - self._secured | tested & self._secured
        return has_won

    def _open_moves(self, gained: set[Fact]) -> list[SliceEdge]:
        """The moves that a hero at home might make, with no lasting facts but these and the secured ones."""
        unreached = self._lasting - gained

        @cache
        def is_open(guard: States) -> bool:
            lacking = self._facts.tested(guard) & unreached
            return not lacking or (guard & self._facts.exactly((fact, False) for fact in lacking)).satisfiable()

        return outwards(self._rest, self._rest.find(self._story.home), is_open)

    def _harder_tries(self) -> Iterator[bool]:
        """Tries each open part with one of its suppliers, then by itself again, and last with all its suppliers."""
        suppliers = {part: self._suppliers(part) for part in self._open_parts()}
        pairs = [[part, other] for part, others in suppliers.items() for other in others]
        yield from map(self._try_if_changed, pairs)
        yield from map(self._secure_in, [*([part] for part in suppliers), *pairs])
        crowds = ([part, *others] for part, others in suppliers.items() if len(others) > 1)
        yield from map(self._secure_in, sorted(crowds, key=lambda team: len(self._followed(team))))

    def _suppliers(self, part: Part) -> list[Part]:
        """The nodes of other parts that change an unsecured fact that this one tests, and that can be got to."""
        return [node for node in self.nodes_changing(part.tested) if node not in part.nodes and self._is_entered(node)]

    def _unsecured(self, team: list[Part]) -> list[Fact]:
        return sorted({fact for part in team for fact in part.changed} & self._lasting - self._secured)

    def _followed(self, team: list[Part]) -> set[Fact]:
        """What the parts test or add. Secured facts that they changed are kept, since they tell what else happened."""
        tested = {fact for part in team for fact in part.tested}
        changed = {fact for part in team for fact in part.changed}
        return self._story.related(tested - self._secured | changed & (self._lasting | tested)) & self._whole.tracked

    def _secure_in(self, team: list[Part]) -> bool:
        """Secures what these parts can together. Returns False if that is nothing."""
        facts, search, won = self._facts, self._sure_search(self._followed(team)), list[Fact]()
        anywhere = facts.any(search.reachable.values())

        def take(wanted: list[Fact]) -> None:
            """Tries for all at once, and else for each half."""
            if search.always_leads_to(dict.fromkeys(search.reachable, facts.each(wanted)), given=facts.each(won)):
                won.extend(wanted)
            elif len(wanted) > 1:
                take(wanted[::2])
                take(wanted[1::2])

        take([fact for fact in self._unsecured(team) if (anywhere & facts.holds(*fact)).satisfiable()])
        if won:
            self._secured.update(won)
            self._entered = set()
            given, kept = facts.each(won), {self._story.home}.union(*self._story.landings.values())
            tracked = self._whole.tracked - self._secured
            self._rest = Slice(self._rest, tracked, kept, lambda guard: (guard & given).exists(given))
        return bool(won)

    def _sure_search(self, tracked: set[Fact], kept: Iterable[Point] = ()) -> StateSearch:
        """Explores the sure moves, from each state in which the hero may be home with all that is secured."""
        at_home = self._possible.at(self._story.home, tracked) & self._facts.each(self._secured & tracked)
        sure = sure_slice(self._rest, tracked, kept)
        home = sure.find(self._story.home)
        search = StateSearch(sure, [outwards(sure, home)], start=(home, at_home))
        search.explore()
        return search
