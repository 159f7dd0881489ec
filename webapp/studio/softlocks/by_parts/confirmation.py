"""Confirms a suspected trap by playing into it from the start.

One hero plays a map at a time, with every fact followed exactly. Of all the ways in which a map can go, only one is
carried on to the next, which keeps each search small. So every state that is found is real, but some are missed.
"""

from collections.abc import Iterator
from functools import partial
from itertools import cycle

from webapp.studio.softlocks.by_parts.suspects import Suspect
from webapp.studio.softlocks.facts import Fact, States
from webapp.studio.softlocks.ordering import edges_of_maps, in_order_of_play
from webapp.studio.softlocks.routes import DeadEnd, DeadEnds
from webapp.studio.softlocks.search import Start, StatesByPoint, StateSearch
from webapp.studio.softlocks.slices import Slice, SliceEdge
from webapp.studio.softlocks.story_graph import Point, StoryGraph


def confirmed_dead_ends(story: StoryGraph, whole: Slice, suspect: Suspect) -> Iterator[DeadEnd]:
    """Steps that a player can really take, and after which the suspect's goal is lost. There may be more."""
    possible, maps = suspect.search, edges_of_maps(story, whole, in_order_of_play(whole))
    home, ways_in = whole.find(story.home), _ways_in(maps, story.content.game.world)
    doomed = {point: states & ~suspect.hopeful[point] for point, states in possible.reachable.items()}
    at_risk = possible.leading_to(doomed, possible.reachable)

    def among(found: StatesByPoint, allowed: StatesByPoint) -> StatesByPoint:
        return {point: states & allowed[possible.cut.find(point)] for point, states in found.items()}

    hero: Start = whole.start, whole.first_state
    route: list[SliceEdge] = []
    fruitless = 0  # maps played since the hero last got further
    for name in cycle(maps):
        here = (other for other, links in maps.items() if any(link.source == hero[0] for link in links))
        names = ways_in[name].union(*map(ways_in.__getitem__, here if hero[0] != home else ()))
        search = StateSearch(whole, [links for other, links in maps.items() if other in names], start=hero)
        search.explore()
        if (hopeful := among(search.reachable, suspect.hopeful)) != search.reachable:
            lead_in = partial(_without_detours, whole, route, possible.cut.tracked)
            yield from DeadEnds(story, search, hopeful, lead_in)
            return
        if further := _furthest(whole, among(search.reachable, at_risk), hero, home):
            route += search.route(*further)
            hero, fruitless = further, 0
        elif (fruitless := fruitless + 1) == len(maps):
            return


def _ways_in(maps: dict[str, list[SliceEdge]], world: str) -> dict[str, set[str]]:
    """For each map, itself and those that are crossed on a shortest way to it from the World Map."""
    sources = {name: {link.source for link in links} for name, links in maps.items()}
    ways, names = {world: {world}}, [world]
    for name in names:
        targets = {link.target for link in maps.get(name, ())}
        for other in (other for other in maps if other not in ways and sources[other] & targets):
            ways[other] = ways[name] | {other}
            names.append(other)
    return {name: ways.get(name, {world, name}) for name in maps}


def _furthest(whole: Slice, found: StatesByPoint, hero: Start, home: Point) -> Start | None:
    """The state with most gained, if that is more than the hero has. It is at home if it can be.

    Facts are ranked in one fixed order, the lasting ones first, so the hero never goes round in a circle.
    """
    facts = whole.facts
    ranked = sorted(whole.tracked, key=lambda fact: (fact not in whole.lasting, fact.kind != "has", fact))
    for points in [home], list(found):
        best = hero[1] | facts.any(found.get(point, facts.never) for point in points)
        for fact in ranked:
            best = _preferring(best, ~facts.holds(*fact) if fact.kind == "sold" else facts.holds(*fact))
        if best != hero[1]:
            return next(point for point in reversed(points) if (found[point] & best).satisfiable()), best
    return None


def _preferring(states: States, wanted: States) -> States:
    return both if (both := states & wanted).satisfiable() else states


def _without_detours(whole: Slice, route: list[SliceEdge], decisive: set[Fact], tested: set[Fact]) -> list[SliceEdge]:
    """Drops each loop of the route that changes no fact that decides the trap, and none that is tested after it."""
    kept, needed, end = list[SliceEdge](), decisive | tested, len(route)
    while end:
        point = route[end - 1].target
        for index in reversed(range(end)):
            if any(fact in needed for fact, _ in route[index].changes):
                break
            if route[index].source == point:
                end = index
        if end:
            end -= 1
            kept.append(route[end])
            needed |= whole.facts.tested(route[end].guard)
    return kept[::-1]
