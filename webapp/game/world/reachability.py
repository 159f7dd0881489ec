"""What can be seen and reached on the map where the hero stands."""

from heapq import heappop, heappush
from math import dist

from webapp.game.content import Content
from webapp.game.content_cache import cached_per_content
from webapp.game.story.conditions import holds
from webapp.game.story.script import Condition
from webapp.game.turn import Situation
from webapp.game.world.maps import place


def is_done(now: Situation, node_id: str) -> bool:
    return place(now.state.map, node_id) in now.state.done


def is_visited(now: Situation, node_id: str) -> bool:
    return place(now.state.map, node_id) in now.state.visited


def is_hidden_secret(now: Situation, node_id: str) -> bool:
    return now.map.nodes[node_id].kind == "secret" and place(now.state.map, node_id) not in now.state.opened


def is_absent(now: Situation, node_id: str) -> bool:
    """Whether a node's `if` fails. A hero who stands there is on bare ground, and can walk off it but not back."""
    return not holds(now, now.map.nodes[node_id].when)


def is_hidden(now: Situation, node_id: str) -> bool:
    return is_hidden_secret(now, node_id) or is_absent(now, node_id)


def absent_places(now: Situation) -> frozenset[str]:
    """The absent nodes of every map."""
    return frozenset(key for key, when in _conditional_places(now.content).items() if not holds(now, when))


@cached_per_content
def _conditional_places(content: Content) -> dict[str, Condition]:
    nodes = ((place(map_id, name), node) for map_id, area in content.maps.items() for name, node in area.nodes.items())
    return {key: node.when for key, node in nodes if node.when.parts}


def is_locked(now: Situation, node_id: str) -> bool:
    node = now.map.nodes[node_id]
    if node.lock is None or is_done(now, node_id):
        return False
    opened = node.kind != "secret" and place(now.state.map, node_id) in now.state.opened
    return not opened and not holds(now, node.lock.until)


def is_passable(now: Situation, node_id: str) -> bool:
    return now.map.nodes[node_id].passable or is_done(now, node_id)


def can_enter(now: Situation) -> bool:
    node = now.node
    return node.holds_something and (node.repeats or not is_done(now, now.state.node)) and holds(now, node.when)


def starts_on_arrival(now: Situation) -> bool:
    return now.node.auto and not is_done(now, now.state.node) and holds(now, now.node.when)


def revealed(now: Situation) -> set[str]:
    nodes, map_id, places = now.map.nodes, now.state.map, now.state.visited
    if now.state.run:
        return set(nodes)
    visited = {node_id for node_id in nodes if place(map_id, node_id) in places}
    beside = {link for node_id in visited for link in nodes[node_id].links} - visited
    found = visited | {node_id for node_id in beside if not is_hidden_secret(now, node_id)}
    return {node_id for node_id in found if node_id == now.state.node or not is_absent(now, node_id)}


def routes(now: Situation) -> dict[str, tuple[str, ...]]:
    """The shortest way by distance to every node that the hero can walk to. In the Wilds that is one step onward."""
    if now.state.run:
        here = now.state.node
        return {link: (here, link) for link in now.node.links if is_passable(now, here)}
    nodes, start, seen = now.map.nodes, now.state.node, revealed(now)
    found: dict[str, tuple[str, ...]] = {}
    frontier: list[tuple[float, tuple[str, ...]]] = [(0, (start,))]
    while frontier:
        length, path = heappop(frontier)
        if (end := path[-1]) in found:
            continue
        found[end] = path
        onward = nodes[end].links
        if not is_passable(now, end):
            # A barred node can be left only by the way it was reached.
            onward = () if end != start else tuple(n for n in onward if now.state.came_from in (n, None))
        for link in onward:
            if link in seen and link not in found:
                heappush(frontier, (length + dist(nodes[end].at, nodes[link].at), (*path, link)))
    return found
