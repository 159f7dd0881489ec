"""Proves that the hero can always get back to the World Map's entry."""

from webapp.studio.softlocks.by_parts.approximation import PossibleStates, sure_slice
from webapp.studio.softlocks.by_parts.parts import Part
from webapp.studio.softlocks.facts import Fact
from webapp.studio.softlocks.ordering import outwards
from webapp.studio.softlocks.search import StateSearch
from webapp.studio.softlocks.slices import Slice
from webapp.studio.softlocks.story_graph import Point, StoryGraph


def can_always_come_home(story: StoryGraph, whole: Slice, parts: list[Part], possible: PossibleStates) -> bool:
    """Grows the set of points that are sure to lead home, a part at a time."""
    points = {whole.start, *(link.target for link in outwards(whole, whole.start))}
    safe = {whole.find(story.home)}

    def grow(astray: set[Point], tracked: set[Fact]) -> set[Point]:
        """Those of the points from which sure moves lead to a safe one, in every state that is possible there."""
        always = whole.facts.always
        exits = {link.target for point in astray for link in whole.leaving(point)} & safe
        if not exits:
            return set()
        sure = sure_slice(whole, tracked, exits, astray)
        within = dict.fromkeys(map(sure.find, astray | exits), always)
        within |= {link.target: always for link in sure.moves}
        found = StateSearch(sure, [sure.moves]).leading_to({sure.find(point): always for point in exits}, within)
        leads = {point: found[sure.find(point)] for point in astray}
        return {
            p
            for p, states in leads.items()
            if states == always or (states.satisfiable() and possible.at(p, tracked).imp(states).valid())
        }

    while points - safe:
        before = len(safe)
        safe |= grow(points - safe, set())
        for part in parts:
            safe |= grow(part.points & points - safe, story.related(part.tested) & whole.tracked)
        if len(safe) == before:
            return False
    return True
