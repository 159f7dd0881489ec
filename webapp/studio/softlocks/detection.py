"""Runs the softlock searches, and words what they find."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct
from oxidd.util import DDMemoryError

from webapp.catalog.loading.source_files import Where
from webapp.game.content import Content
from webapp.game.world.maps import place
from webapp.studio.softlocks.facts import MOST_NODES, Facts, States
from webapp.studio.softlocks.map_moves import story_graph_of
from webapp.studio.softlocks.ordering import fact_order, in_order_of_play
from webapp.studio.softlocks.puzzles import Puzzle, puzzles_in
from webapp.studio.softlocks.routes import GoalSearch
from webapp.studio.softlocks.search import StateSearch
from webapp.studio.softlocks.slices import Slice, slice_for
from webapp.studio.softlocks.story_graph import Point, StoryGraph

SECONDS = 9.0
MOST_ROUTES = 5  # for each goal


class Softlock(Struct, frozen=True):
    file: str
    where: Where
    message: str


def find_traps(content: Content, seconds: float = SECONDS) -> list[Softlock]:
    """Finds the softlocks. Running out of `seconds` of processor time is reported as one."""
    softlocks: list[Softlock] = []
    try:
        softlocks.extend(_softlocks(story_graph_of(content, Facts(seconds))))
    except (TimeoutError, DDMemoryError) as error:
        limit = f"{seconds:g} s" if isinstance(error, TimeoutError) else f"{MOST_NODES:,} diagram nodes"
        message = f"the search for softlocks stopped short at its limit of {limit}, so there may be some that it missed"
        softlocks.append(Softlock("game.json", ("ending",), message))
    return softlocks


def _softlocks(story: StoryGraph) -> Iterator[Softlock]:
    facts, puzzles = story.facts, list(puzzles_in(story))
    goals = [_ended(story), *(puzzle.in_hand for puzzle in puzzles)]
    wanted = {fact for goal in goals for fact in facts.tested(goal)}
    landings = set[Point]().union(*story.landings.values())
    tested = wanted.union(*(facts.tested(move.guard) for move in story.moves))
    # The wide slice keeps every node apart, to tell which are reached. The goals need only a narrower one.
    wide = slice_for(Slice(story, tested, landings), wanted, landings)
    facts.arrange(fact_order(facts, in_order_of_play(wide)))

    search = StateSearch(story, slice_for(wide, wanted))
    search.explore()
    yield from _ending(story, search)
    for puzzle in puzzles:
        yield from _puzzle(story, search, puzzle)
    yield from _nodes(story, _places_reached(story, wide))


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


def _places_reached(story: StoryGraph, cut: Slice) -> set[str]:
    search = StateSearch(story, cut, gains=cut.tracked.difference(*map(story.facts.negated, cut.guards())))
    landings = {at: set(map(cut.find, points)) for at, points in story.landings.items()}

    def reached() -> set[str]:
        return {at for at, points in landings.items() if not search.reachable.keys().isdisjoint(points)}

    search.explore(is_enough=lambda: len(reached()) == len(landings))
    return reached()


def _puzzle(story: StoryGraph, search: StateSearch, puzzle: Puzzle) -> Iterator[Softlock]:
    asking, wants, is_supplied, in_hand = puzzle
    # What can be had after the ending can be had from wherever the ending can, which spares a long search.
    goal = None if search.follows(in_hand, _ended(story)) else GoalSearch(story, search, in_hand)
    if not is_supplied or (goal and not goal.is_possible):
        message = f"this puzzle needs {wants}, which the map {asking.map!r} does not supply"
        yield Softlock(asking.file, asking.where, message)
    for origin, steps in islice(goal.dead_ends() if goal else (), MOST_ROUTES):
        message = f"after this {wants} is lost for good, and the puzzle at {asking.place} needs it. Steps: {steps}"
        yield Softlock(origin.file, origin.where, message)
