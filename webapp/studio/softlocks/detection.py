"""Runs the softlock searches in turn, each on the questions that the last left open."""

import gc
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from oxidd.util import DDMemoryError

from webapp.game.content import Content
from webapp.studio.softlocks import findings
from webapp.studio.softlocks.by_parts.confirmation import confirmed_dead_ends
from webapp.studio.softlocks.by_parts.parts import parts_of
from webapp.studio.softlocks.by_parts.proof import ProofByParts
from webapp.studio.softlocks.by_parts.suspects import Suspect, Suspects
from webapp.studio.softlocks.facts import Fact, Facts, States
from webapp.studio.softlocks.findings import GoalWording, Softlock
from webapp.studio.softlocks.map_moves import story_graph_of
from webapp.studio.softlocks.ordering import by_map, fact_order, in_order_of_play
from webapp.studio.softlocks.puzzles import puzzles_in
from webapp.studio.softlocks.routes import DeadEnds
from webapp.studio.softlocks.search import StateSearch
from webapp.studio.softlocks.slices import Slice, slice_for
from webapp.studio.softlocks.story_graph import StoryGraph

SECONDS = 75.0  # of processor time, for the proof by parts
WHOLE_SHARE = 0.2  # of that again, for the search of the whole story
SUSPECTS_SHARE = 0.6  # and for finding and confirming traps where that too stopped short
MOST_ROUTES = 5  # for each goal
_LIMITS = TimeoutError, DDMemoryError

Progress = Callable[[int, int], None]  # is told how many facts are secured, of how many


def find_traps(content: Content, seconds: float = SECONDS, on_progress: Progress = lambda *_: None) -> list[Softlock]:
    """Proves what it can by parts, searches the whole story for the rest, and then tries the steps that it suspects.

    What none of these settles is uncertain.
    """
    try:
        survey = _Survey(story_graph_of(content, Facts(seconds)))
    except _LIMITS:
        return [findings.unproved("that the game has no softlocks")]
    gc.freeze()  # or going over the story's graph again and again takes a quarter of the time
    with suppress(*_LIMITS):
        survey.prove(on_progress)
    gc.unfreeze()
    softlocks: list[Softlock] = []
    for search, share in (survey.search_whole, WHOLE_SHARE), (survey.try_suspects, SUSPECTS_SHARE):
        survey.story.facts.allow(seconds * share)
        with suppress(*_LIMITS):
            softlocks.extend(search())
    return [*softlocks, *survey.unreached_or_unsupplied(), *survey.doubts()]


class _Goal(NamedTuple):
    """States that the player must always be able to reach."""

    states: States
    wording: GoalWording


class _Survey:
    """The questions about one story, and which of them are still open.

    Can the ending always be reached? Can each puzzle's attack always be had? Can each place be reached?
    """

    def __init__(self, story: StoryGraph) -> None:
        self.story, facts = story, story.facts
        self._places = set(story.landings)
        self._missed: set[str] = set()  # places that moves lead to, but only moves that can never be made
        puzzles = list(puzzles_in(story))
        self._unsupplied = [puzzle for puzzle in puzzles if not puzzle.is_supplied]
        self._ending = _Goal(facts.holds("flag", story.content.game.ending), findings.ending_wording(story.content))
        supplied = (_Goal(puzzle.in_hand, findings.puzzle_wording(puzzle)) for puzzle in puzzles if puzzle.is_supplied)
        # Each open goal, with the steps that are suspected of losing it by where they are written.
        self._goals: dict[_Goal, dict[object, Softlock]] = {goal: {} for goal in (self._ending, *supplied)}
        self._wanted = {fact for goal in self._goals for fact in facts.tested(goal.states)}
        landings = {story.home}.union(*story.landings.values())
        tested = self._wanted.union(*(facts.tested(move.guard) for move in story.moves))
        # The wide slice keeps every node apart, to tell which are reached. The goals need only a narrower one.
        self._wide = slice_for(Slice(story, tested, landings), self._wanted, landings)
        in_order = in_order_of_play(self._wide)
        facts.arrange(fact_order(story, in_order))
        self._proof = ProofByParts(story, self._wide, parts_of(story, self._wide, in_order))

    @cached_property
    def _narrow(self) -> Slice:
        return slice_for(self._wide, self._wanted)

    def prove(self, on_progress: Progress) -> None:
        """Closes the questions that the proof by parts can answer, which it only ever does with a yes."""
        self._proof.secure(self._ending.states, on_progress)
        for goal in list(self._goals):
            if self._proof.is_sure(goal.states):
                del self._goals[goal]
        self._places = self._proof.unsure_places()

    def search_whole(self) -> Iterator[Softlock]:
        """Answers the open questions exactly. Each is closed in turn, since a limit may stop this anywhere."""
        if self._goals:
            search = _search_of(self.story, self._narrow)
            search.explore()
            for goal in list(self._goals):
                # What can be had after the ending can be had from wherever the ending can, which spares a long search.
                if goal is self._ending or not search.follows(goal.states, self._ending.states):
                    yield from self._exact_traps(goal, search)
                self._goals.pop(goal, None)
        self._missed, self._places = _places_missed(self.story, self._wide, self._places), set()

    def try_suspects(self) -> Iterator[Softlock]:
        """Looks where the proof stopped for traps that can be confirmed. It only ever closes a question with a no."""
        if self._goals:
            suspects = Suspects(self.story, self._narrow, self._proof)
            for goal in list(self._goals):
                found = suspects.for_ending() if goal is self._ending else suspects.for_puzzle(goal.states)
                yield from self._confirmed_traps(goal, found)

    def unreached_or_unsupplied(self) -> Iterator[Softlock]:
        """The faults that stand however far the searches got."""
        yield from (findings.puzzle_wording(puzzle).impossible for puzzle in self._unsupplied)
        yield from findings.unreached_places(self.story.content, self.story.landings.keys() - self._missed)

    def doubts(self) -> Iterator[Softlock]:
        """What is still open."""
        for goal, suspicions in self._goals.items():
            yield goal.wording.unproved
            yield from islice(suspicions.values(), MOST_ROUTES)
        yield from findings.unproved_places(self._places)

    def _exact_traps(self, goal: _Goal, search: StateSearch) -> Iterator[Softlock]:
        hopeful = search.can_reach(goal.states)
        if hopeful[search.start].satisfiable():
            return self._closing(goal, map(goal.wording.trap, DeadEnds(self.story, search, hopeful)))
        return self._closing(goal, iter([goal.wording.impossible]))

    def _confirmed_traps(self, goal: _Goal, suspects: Iterator[Suspect]) -> Iterator[Softlock]:
        """The traps of the first suspect that proves to have any."""
        for suspect in suspects:
            if suspect.is_hopeless:
                yield from self._closing(goal, iter([goal.wording.impossible]))
            elif likely := next(iter(DeadEnds(self.story, suspect.search, suspect.hopeful)), None):
                self._goals[goal].setdefault((likely.origin.file, likely.origin.where), goal.wording.suspicion(likely))
                yield from self._closing(
                    goal, map(goal.wording.trap, confirmed_dead_ends(self.story, self._narrow, suspect))
                )
            if goal not in self._goals:
                return

    def _closing(self, goal: _Goal, traps: Iterator[Softlock]) -> Iterator[Softlock]:
        """Passes on the first few traps. One is enough to close the question."""
        for trap in islice(traps, MOST_ROUTES):
            self._goals.pop(goal, None)
            yield trap


def _search_of(story: StoryGraph, cut: Slice, gains: Collection[Fact] = ()) -> StateSearch:
    return StateSearch(cut, by_map(story, cut, in_order_of_play(cut)), gains)


def _places_missed(story: StoryGraph, cut: Slice, places: set[str]) -> set[str]:
    if not places:
        return set()
    search = _search_of(story, cut, gains=cut.tracked.difference(*map(story.facts.negated, cut.guards())))
    landings = {at: set(map(cut.find, story.landings[at])) for at in places}

    def missed() -> set[str]:
        return {at for at, points in landings.items() if search.reachable.keys().isdisjoint(points)}

    search.explore(is_enough=lambda: not missed())
    return missed()
