"""Finds where a map asks for a kind of attack and will take no other."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from webapp.game.combat.attacks import ATTACKS
from webapp.game.story.script import Condition
from webapp.studio import node_contents
from webapp.studio.softlocks.facts import Fact, States
from webapp.studio.softlocks.script_logic import evaluate, has
from webapp.studio.softlocks.story_graph import START, MoveOrigin, Point, StoryGraph, StoryMove


class Puzzle(NamedTuple):
    origin: MoveOrigin  # the first place on its map that asks
    wants: str
    is_supplied: bool
    in_hand: States  # the attack is in the bag, or is needed no longer


def puzzles_in(story: StoryGraph) -> Iterator[Puzzle]:
    asking: dict[tuple[str, str, frozenset[str]], list[MoveOrigin]] = defaultdict(list)
    for origin, condition in story.asked.items():
        if wants := _wants(story, condition):
            tested = story.facts.tested(evaluate(story, condition).yes)
            items = frozenset(name for kind, name in tested if kind == "worn" and story.watched.get(name) in ATTACKS)
            asking[origin.map, wants, items].append(origin)

    facts, leaving = story.facts, defaultdict(list)
    # Buying back supplies nothing: the hero must have had the item from somewhere else.
    moves = [move for move in story.moves if all(fact.kind != "sold" for fact in facts.tested(move.guard))]
    for move in moves:
        leaving[move.source].append(move)
    for (map_id, wants, items), origins in asking.items():
        made = _made_without(story, leaving, map_id, items)
        gained = {fact for move in made for fact in _gains(move)}
        rewards: dict[str, set[Fact]] = {origin.place: set() for origin in origins}
        for move in (move for move in moves if move.origin.place in rewards):
            rewards[move.origin.place] |= _gains(move) - gained
        if needy := [origin for origin in origins if rewards[origin.place]]:
            found = {fact for move in made if move.origin.map == map_id for fact in _gains(move)}
            supplied = any(item in story.content.game.hero.gear or ("has", item) in found for item in items)
            solved = facts.all(facts.any(facts.holds(*fact) for fact in rewards[origin.place]) for origin in needy)
            first = min(needy, key=lambda origin: (origin.file, str(origin.where)))
            yield Puzzle(first, wants, supplied, solved | facts.any(has(story, item) for item in items))


def _wants(story: StoryGraph, condition: Condition) -> str:
    parts = [part for part in node_contents.parts_of(condition) if isinstance(part, Condition)]
    spells = {f"{part.element} sorcery" for part in parts if part.element}
    gear = {repr(item) for part in parts for item in part.wearing if story.watched.get(item) in ATTACKS}
    return " or ".join(sorted(spells | gear))


def _gains(move: StoryMove) -> set[Fact]:
    return {fact for fact, value in move.changes if value and fact.kind not in ("spent", "worn", "sold")}


def _made_without(
    story: StoryGraph, leaving: dict[Point, list[StoryMove]], map_id: str, items: frozenset[str]
) -> list[StoryMove]:
    """The moves that may be made by a hero who never wears these items on this map."""
    bare = story.facts.exactly((Fact("worn", item), False) for item in items)
    made, seen, points = [], {START}, [START]
    for point in points:
        story.facts.check_time()
        for move in leaving.get(point, ()):
            if move.origin.map != map_id or (move.guard & bare).satisfiable():
                made.append(move)
                if move.target not in seen:
                    seen.add(move.target)
                    points.append(move.target)
    return made
