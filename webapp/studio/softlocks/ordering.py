"""The order in which moves are tried and facts are stored. It decides the speed of a search, never its answer."""

from collections import Counter, defaultdict
from collections.abc import Callable

from webapp.studio.softlocks.facts import Fact, States
from webapp.studio.softlocks.slices import Slice, SliceEdge
from webapp.studio.softlocks.story_graph import Point, StoryGraph


def in_order_of_play(cut: Slice) -> list[SliceEdge]:
    """Lists the edges that a hero who lost nothing might take, so that one sweep plays each side trip in turn."""
    facts = cut.facts
    ordered: list[SliceEdge] = []
    gained: set[Fact] = set()
    seen, waiting = {cut.start}, cut.leaving(cut.start)

    def may_pass(link: SliceEdge) -> bool:
        lacking = facts.exactly((fact, False) for fact in facts.tested(link.guard) - gained)
        return (link.guard & lacking).satisfiable()

    while True:
        facts.check_time()
        shut: list[SliceEdge] = []
        for first in waiting:
            # Depth first from this link, numbering each point as it is finished with.
            taken, finished, path = [], {first.source: len(cut.ways)}, [(first.source, iter([first]))]
            while path:
                if (link := next(path[-1][1], None)) is None:
                    finished.setdefault(path.pop()[0], len(finished))
                elif not may_pass(link):
                    shut.append(link)
                else:
                    taken.append(link)
                    gained.update(fact for fact, value in link.changes if value)
                    if link.target not in seen:
                        seen.add(link.target)
                        path.append((link.target, iter(cut.leaving(link.target))))
            ordered += _downstream(taken, finished)
        if shut == waiting:
            return ordered
        waiting = shut


def outwards(cut: Slice, start: Point, is_open: Callable[[States], bool] = lambda _: True) -> list[SliceEdge]:
    """Lists the edges with open guards that can be come to from a point, the nearest first."""
    links, points, seen = list[SliceEdge](), [start], {start}
    for point in points:
        for link in filter(lambda link: is_open(link.guard), cut.leaving(point)):
            links.append(link)
            if link.target not in seen:
                seen.add(link.target)
                points.append(link.target)
    return links


def _downstream(links: list[SliceEdge], finished: dict[Point, int]) -> list[SliceEdge]:
    """Reverse postorder, which puts the links into a point before those out of it."""

    def rank(link: SliceEdge) -> tuple[int, int]:
        source = finished[link.source]
        return min(source, finished.get(link.target, source)), source

    return sorted(links, key=rank, reverse=True)


def edges_of_maps(story: StoryGraph, cut: Slice, links: list[SliceEdge]) -> dict[str, list[SliceEdge]]:
    maps = {(cut.find(move.source), cut.find(move.target)): move.origin.map for move in story.moves}
    parts = defaultdict(list)
    for link in links:
        parts[maps[link.source, link.target]].append(link)
    return parts


def by_map(story: StoryGraph, cut: Slice, links: list[SliceEdge]) -> list[list[SliceEdge]]:
    """Groups the edges by map, with the World Map's between each map and the next."""
    parts = edges_of_maps(story, cut, links)
    world = parts.pop(story.content.game.world, [])
    return [world, *(each for part in parts.values() for each in (part, world))]


def fact_order(story: StoryGraph, links: list[SliceEdge]) -> list[Fact]:
    """Orders the facts as they come in play, but each beside a fact that is tested mainly to gain it."""
    facts = story.facts
    ways_in = Counter(target for source, target, *_ in links if source != target)
    tested: dict[Point, frozenset[Fact]] = {}  # on the only way to a point
    causes: dict[Fact, frozenset[Fact]] = {}
    # What is bought or put on at a point has its place where it is first found.
    for source, target, guard, changes in sorted(links, key=lambda link: link.source == link.target):
        gained = sorted(fact for fact, value in changes if value)
        for fact in gained:
            causes.setdefault(fact, (facts.tested(guard) or tested.get(source, frozenset())) - {fact})
        if ways_in[target] == 1 and source != target:
            tested[target] = facts.tested(guard) | frozenset(gained) or tested.get(source, frozenset())

    effects = Counter(cause for found in causes.values() for cause in found)
    order: list[Fact] = []
    for fact, found in causes.items():
        neighbours = [order.index(cause) for cause in found if effects[cause] <= 2 and cause in order]
        order.insert(max(neighbours) + 1 if neighbours else len(order), fact)
    order = list(dict.fromkeys(kin for fact in order for kin in sorted(story.related({fact})) if kin in causes))
    # The first in a diagram are the quickest to change, and a search spends its time on the newest.
    return order[::-1]
