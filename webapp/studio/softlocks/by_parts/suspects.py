"""Finds where a story that is too big to search whole most likely goes wrong."""

from collections.abc import Iterator
from functools import cache, partial

from webapp.studio.softlocks.by_parts.proof import ProofByParts
from webapp.studio.softlocks.facts import Fact
from webapp.studio.softlocks.ordering import in_order_of_play
from webapp.studio.softlocks.routes import GoalSearch
from webapp.studio.softlocks.slices import Slice
from webapp.studio.softlocks.story_graph import MoveOrigin, StoryGraph


def suspects(story: StoryGraph, whole: Slice, proof: ProofByParts) -> Iterator[tuple[MoveOrigin, str]]:
    """The steps that may put out of reach a fact that the ending needs, each with the steps that lead to it."""
    is_needed, blamed = cache(partial(_ending_needs, story, whole)), set[MoveOrigin]()
    for search, unsecured in proof.where_it_stopped():
        for fact in unsecured:
            dead_ends = GoalSearch(story, search, story.facts.holds(*fact)).dead_ends()
            if (first := next(dead_ends, None)) and first[0] not in blamed and is_needed(fact):
                blamed.add(first[0])
                yield first
                break


def _ending_needs(story: StoryGraph, whole: Slice, fact: Fact) -> bool:
    """Whether even a hero who lost nothing could not finish without it."""
    without = Slice(whole, whole.tracked - {fact})
    ending = Fact("flag", story.content.game.ending), True
    return not any(ending in link.changes for link in in_order_of_play(without))
