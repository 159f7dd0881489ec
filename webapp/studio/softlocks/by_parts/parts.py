"""Divides a story into parts that can be searched apart: each map, and each node of the World Map."""

from collections import defaultdict
from dataclasses import dataclass, field

from webapp.studio.softlocks.facts import Fact
from webapp.studio.softlocks.slices import Slice, SliceEdge
from webapp.studio.softlocks.story_graph import Point, StoryGraph


@dataclass(eq=False)
class Part:
    """Some points of the story, and the facts that the moves from them test and change."""

    points: set[Point] = field(default_factory=set)
    tested: set[Fact] = field(default_factory=set)
    changed: set[Fact] = field(default_factory=set)
    gates: set[Fact] = field(default_factory=set)  # of a node: what the nodes that lead onto its map test
    nodes: list["Part"] = field(default_factory=list)  # that it is made of


def parts_of(story: StoryGraph, cut: Slice, in_order: list[SliceEdge]) -> list[Part]:
    """The parts in the order of these edges. How they are divided decides what can be proved, never what is true."""
    facts, nodes, parts = story.facts, defaultdict[str, Part](Part), defaultdict[str, Part](Part)
    for source, target, guard, changes, origin in story.moves:
        source, changes = cut.find(source), cut.narrow(changes)
        if (joined := cut.ways[source].get((cut.find(target), changes))) is None:
            continue
        part = nodes[origin.place]
        part.points.add(source)
        # Gear is changed, sold and eaten everywhere, which would tie every part to every item.
        if not origin.file.startswith(("items/", "shops/")):
            part.tested |= facts.tested(guard) & facts.tested(joined)
            part.changed.update(fact for fact, _ in changes if fact.kind != "worn")
    entrances = _entrances(story)
    for at, node in nodes.items():
        map_id = at.partition("/")[0]
        node.gates.update(*(nodes[entrance].tested for entrance in entrances[map_id] & nodes.keys()))
        part = parts[at if map_id == story.content.game.world else map_id]
        part.nodes.append(node)
        part.points |= node.points
        part.tested |= node.tested
        part.changed |= node.changed
    first = {fact: index for index, link in reversed(list(enumerate(in_order))) for fact, _ in link.changes}
    return sorted(parts.values(), key=lambda part: min((first.get(f, len(in_order)) for f in part.changed), default=0))


def _entrances(story: StoryGraph) -> defaultdict[str, set[str]]:
    """For each map but the World Map, the places on other maps that lead to it."""
    maps = {point: at.partition("/")[0] for at, points in story.landings.items() for point in points}
    entrances = defaultdict[str, set[str]](set)
    for move in story.moves:
        if maps.get(move.target) not in (None, move.origin.map, story.content.game.world):
            entrances[maps[move.target]].add(move.origin.place)
    return entrances
