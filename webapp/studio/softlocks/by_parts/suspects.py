"""Finds states from which a goal is certainly lost, in a story that is too big to search whole.

The searches here allow every move that is *possible* (approximation.py). So what they cannot reach from a state, no
player can. But no player may ever come to that state: confirmation.py sees to that half.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from webapp.studio.softlocks.by_parts.approximation import PossibleStates
from webapp.studio.softlocks.by_parts.proof import ProofByParts
from webapp.studio.softlocks.facts import Fact, States
from webapp.studio.softlocks.ordering import in_order_of_play
from webapp.studio.softlocks.search import StatesByPoint, StateSearch
from webapp.studio.softlocks.slices import Slice
from webapp.studio.softlocks.story_graph import StoryGraph

LONGEST_CHAIN = 4  # of suppliers of suppliers, as when a rope is traded for a key


class Suspect(NamedTuple):
    """The possible states of a few facts. The goal is lost in each of them that is not `hopeful`."""

    search: StateSearch
    hopeful: StatesByPoint

    @property
    def is_hopeless(self) -> bool:
        """Whether the goal is lost from the very start."""
        return not (self.hopeful[self.search.start] & self.search.beginning).satisfiable()


class Suspects:
    def __init__(self, story: StoryGraph, whole: Slice, proof: ProofByParts) -> None:
        """`whole` must track every fact that it tests, and those of the goals."""
        self._story, self._whole, self._proof = story, whole, proof
        self._possible = PossibleStates(whole, story.home)
        self._ending = Fact("flag", story.content.game.ending)

    def for_ending(self) -> Iterator[Suspect]:
        """Follows each part in turn, and first those that deal in a fact that the ending needs. Then all together."""
        facts, whole = self._story.facts, self._whole
        if not self._may_end(whole):
            yield self._suspect(set(), facts.never)
        is_needed = cache(lambda fact: not self._may_end(Slice(whole, whole.tracked - {fact})))
        parts, unlikely = dict(self._proof.where_it_stopped()), []
        for part, unsecured in parts.items():
            if needed := set(filter(is_needed, unsecured & whole.tracked)):
                # Whoever reaches the ending has gained each of these, and still has those that last.
                yield from self._widening(part.tested, facts.each({self._ending} | needed & whole.lasting))
            else:
                unlikely.append(part.tested)
        for tested in *unlikely, set[Fact]().union(*parts.values()):
            yield from self._widening(tested, facts.holds(*self._ending))

    def for_puzzle(self, in_hand: States) -> Iterator[Suspect]:
        return self._widening(set(self._story.facts.tested(in_hand)), in_hand)

    def _widening(self, tested: set[Fact], goal: States) -> Iterator[Suspect]:
        """Follows these facts alone, then with each supplier's, and then with all of theirs, link by link."""
        suppliers = self._proof.nodes_changing(tested)
        choices = [tested, *(tested | node.tested for node in suppliers)]
        for _ in range(LONGEST_CHAIN):
            suppliers = self._proof.nodes_changing(tested & self._whole.tracked)
            tested = tested.union(*(node.tested | node.gates for node in suppliers))
            choices.append(tested)
        own = self._story.facts.tested(goal)
        distinct = dict.fromkeys(frozenset(self._story.related(each | own) & self._whole.tracked) for each in choices)
        return (self._suspect(set(followed), goal) for followed in distinct)

    def _suspect(self, followed: set[Fact], goal: States) -> Suspect:
        search = self._possible.search(followed)
        return Suspect(search, search.can_reach(goal))

    def _may_end(self, cut: Slice) -> bool:
        """Whether a hero who lost nothing might finish."""
        return any((self._ending, True) in link.changes for link in in_order_of_play(cut))
