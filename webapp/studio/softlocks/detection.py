"""Runs the softlock searches, and words what they find."""

import gc
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from itertools import groupby, islice

from msgspec import Struct
from oxidd.util import DDMemoryError

from webapp.catalog.loading.source_files import Where
from webapp.game.content import Content
from webapp.game.world.maps import place
from webapp.studio.softlocks.by_parts.parts import parts_of
from webapp.studio.softlocks.by_parts.proof import ProofByParts
from webapp.studio.softlocks.by_parts.suspects import suspects
from webapp.studio.softlocks.facts import Fact, Facts, States
from webapp.studio.softlocks.map_moves import story_graph_of
from webapp.studio.softlocks.ordering import by_map, fact_order, in_order_of_play
from webapp.studio.softlocks.puzzles import Puzzle, puzzles_in
from webapp.studio.softlocks.routes import GoalSearch
from webapp.studio.softlocks.search import StateSearch
from webapp.studio.softlocks.slices import Slice, slice_for
from webapp.studio.softlocks.story_graph import StoryGraph

SECONDS = 75.0  # of processor time, for the proof by parts
WHOLE_SHARE = 0.2  # of that again, for the search of the whole story
MOST_ROUTES = 5  # for each goal
_LIMITS = TimeoutError, DDMemoryError

Progress = Callable[[int, int], None]  # is told how many facts are secured, of how many


class Softlock(Struct, frozen=True):
    file: str
    where: Where
    message: str
    is_certain: bool = True  # or else it is only not ruled out


def find_traps(content: Content, seconds: float = SECONDS, on_progress: Progress = lambda *_: None) -> list[Softlock]:
    """Proves what it can by parts, and searches the whole story for the rest. What neither settles is uncertain."""
    try:
        survey = _Survey(story_graph_of(content, Facts(seconds)))
    except _LIMITS:
        return [_doubt("that the game has no softlocks")]
    gc.freeze()  # or going over the story's graph again and again takes a quarter of the time
    with suppress(*_LIMITS):
        survey.prove(on_progress)
    gc.unfreeze()
    softlocks: list[Softlock] = []
    survey.story.facts.allow(seconds * WHOLE_SHARE)
    with suppress(*_LIMITS):
        softlocks.extend(survey.search_whole())
    survey.story.facts.allow(seconds * WHOLE_SHARE)
    return [*softlocks, *survey.unreached_or_unsupplied(), *survey.doubts()]


class _Survey:
    """The questions about one story, and which of them are still open.

    Can the ending always be reached? Can each puzzle's attack always be had? Can each place be reached?
    """

    def __init__(self, story: StoryGraph) -> None:
        self.story, facts = story, story.facts
        self._ending_is_open, self._places = True, set(story.landings)
        self._missed: set[str] = set()  # places that moves lead to, but only moves that can never be made
        puzzles = list(puzzles_in(story))
        self._puzzles = [puzzle for puzzle in puzzles if puzzle.is_supplied]
        self._unsupplied = [puzzle for puzzle in puzzles if not puzzle.is_supplied]
        goals = [_ended(story), *(puzzle.in_hand for puzzle in self._puzzles)]
        self._wanted = {fact for goal in goals for fact in facts.tested(goal)}
        landings = {story.home}.union(*story.landings.values())
        tested = self._wanted.union(*(facts.tested(move.guard) for move in story.moves))
        # The wide slice keeps every node apart, to tell which are reached. The goals need only a narrower one.
        self._wide = slice_for(Slice(story, tested, landings), self._wanted, landings)
        in_order = in_order_of_play(self._wide)
        facts.arrange(fact_order(story, in_order))
        self._proof = ProofByParts(story, self._wide, parts_of(story, self._wide, in_order))

    def prove(self, on_progress: Progress) -> None:
        """Closes the questions that the proof by parts can answer, which it only ever does with a yes."""
        self._proof.secure(_ended(self.story), on_progress)
        self._ending_is_open = not self._proof.is_sure(_ended(self.story))
        self._puzzles = [puzzle for puzzle in self._puzzles if not self._proof.is_sure(puzzle.in_hand)]
        self._places = self._proof.unsure_places()

    def search_whole(self) -> Iterator[Softlock]:
        """Answers the open questions exactly. Each is closed in turn, since a limit may stop this anywhere."""
        story = self.story
        if self._ending_is_open or self._puzzles:
            search = _search_of(story, slice_for(self._wide, self._wanted))
            search.explore()
            if self._ending_is_open:
                yield from _ending(story, search)
                self._ending_is_open = False
            while self._puzzles:
                yield from _puzzle(story, search, self._puzzles[0])
                del self._puzzles[0]
        self._missed, self._places = _places_missed(story, self._wide, self._places), set()

    def unreached_or_unsupplied(self) -> Iterator[Softlock]:
        """Words the faults that stand however far the searches got."""
        yield from map(_not_supplied, self._unsupplied)
        yield from _nodes(self.story, self.story.landings.keys() - self._missed)

    def doubts(self) -> Iterator[Softlock]:
        """Says what is still open."""
        if self._ending_is_open:
            yield _doubt("that the ending can always be reached")
            with suppress(*_LIMITS):
                for origin, steps in islice(suspects(self.story, self._wide, self._proof), MOST_ROUTES):
                    message = (
                        f"after this the ending may be out of reach, though that could not be proved. Steps: {steps}"
                    )
                    yield Softlock(origin.file, origin.where, message, is_certain=False)
        for asking, wants, *_ in self._puzzles:
            yield _doubt(f"that this puzzle's {wants} can always be had", asking.file, asking.where)
        for map_id, places in groupby(sorted(self._places), key=lambda at: at.partition("/")[0]):
            nodes = ", ".join(repr(at.partition("/")[2]) for at in places)
            yield _doubt(f"that these nodes can be reached: {nodes}", f"maps/{map_id}.json", ("nodes",))


def _doubt(claim: str, file: str = "game.json", where: Where = ("ending",)) -> Softlock:
    return Softlock(file, where, f"the search for softlocks reached its limit before it could prove {claim}", False)


def _search_of(story: StoryGraph, cut: Slice, gains: Collection[Fact] = ()) -> StateSearch:
    return StateSearch(cut, by_map(story, cut, in_order_of_play(cut)), gains)


def _ended(story: StoryGraph) -> States:
    return story.facts.holds("flag", story.content.game.ending)


def _ending(story: StoryGraph, search: StateSearch) -> Iterator[Softlock]:
    ending = story.content.game.ending
    goal = GoalSearch(story, search, _ended(story))
    if not goal.is_possible:
        yield Softlock("game.json", ("ending",), f"the ending can never be reached: no way of playing sets {ending!r}")
    for origin, steps in islice(goal.dead_ends(), MOST_ROUTES):
        yield Softlock(origin.file, origin.where, f"after this the ending can no longer be reached. Steps: {steps}")


def _nodes(story: StoryGraph, reached: set[str]) -> Iterator[Softlock]:
    """Names every sealed secret, but of other nodes only the first in each part that is cut off."""
    for map_id, area in story.content.maps.items():
        file = f"maps/{map_id}.json"
        missed = [node_id for node_id in area.nodes if place(map_id, node_id) not in reached]
        if len(missed) == len(area.nodes):
            yield Softlock(file, ("entry",), "this map can never be reached")
            continue
        for node_id in missed:
            node = area.nodes[node_id]
            beside = [link for link in node.links if link not in missed]
            if node.kind == "secret":
                yield Softlock(file, ("nodes", node_id, "opens"), f"the secret {node_id!r} can never open to the hero")
            elif beside and node.when.parts:
                message = f"the node {node_id!r} can never be reached: it is never there while the hero can get to it"
                yield Softlock(file, ("nodes", node_id, "if"), message)
            elif beside:
                message = f"the node {node_id!r} can never be reached: there is no getting past {beside[0]!r}"
                yield Softlock(file, ("nodes", node_id), message)


def _places_missed(story: StoryGraph, cut: Slice, places: set[str]) -> set[str]:
    if not places:
        return set()
    search = _search_of(story, cut, gains=cut.tracked.difference(*map(story.facts.negated, cut.guards())))
    landings = {at: set(map(cut.find, story.landings[at])) for at in places}

    def missed() -> set[str]:
        return {at for at, points in landings.items() if search.reachable.keys().isdisjoint(points)}

    search.explore(is_enough=lambda: not missed())
    return missed()


def _not_supplied(puzzle: Puzzle) -> Softlock:
    asking = puzzle.origin
    message = f"this puzzle needs {puzzle.wants}, which the map {asking.map!r} does not supply"
    return Softlock(asking.file, asking.where, message)


def _puzzle(story: StoryGraph, search: StateSearch, puzzle: Puzzle) -> Iterator[Softlock]:
    asking, wants, _, in_hand = puzzle
    # What can be had after the ending can be had from wherever the ending can, which spares a long search.
    goal = None if search.follows(in_hand, _ended(story)) else GoalSearch(story, search, in_hand)
    if goal and not goal.is_possible:
        yield _not_supplied(puzzle)
    for origin, steps in islice(goal.dead_ends() if goal else (), MOST_ROUTES):
        message = f"after this {wants} is lost for good, and the puzzle at {asking.place} needs it. Steps: {steps}"
        yield Softlock(origin.file, origin.where, message)
