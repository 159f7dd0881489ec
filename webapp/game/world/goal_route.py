"""Finds the way towards the present goal, as far as the revealed nodes of this map show it."""

from heapq import heappop, heappush
from math import dist

from msgspec import Struct

from webapp.game.content import Content, Goal
from webapp.game.content_cache import cached_per_content
from webapp.game.story.calls import travel_destinations
from webapp.game.turn import Situation
from webapp.game.world import reachability
from webapp.game.world.maps import Node, place


class GoalRoute(Struct, frozen=True):
    node: str  # the furthest revealed node on the way
    onward: str | None  # the map that the way goes on to, if the goal is not on this one


def route_to(now: Situation, goal: Goal) -> GoalRoute | None:
    """The way to the nearest of the goal's nodes that is not done, or to any if all are. It uses no hidden node."""
    content, state = now.content, now.state
    if state.run:
        return None
    places = [key for key in goal.at if key not in state.done] or goal.at
    hidden = (_secrets(content) - state.opened) | reachability.absent_places(now)
    spots = [key.split("/") for key in places if key not in hidden]
    ends: dict[str, str | None] = {node: None for map_id, node in spots if map_id == state.map}
    if not ends:
        crossings = _crossings(content, frozenset(map_id for map_id, _ in spots), hidden)
        nearer = {map_id for map_id, count in crossings.items() if count < crossings.get(state.map, 0)}
        ends = {name: to for name, node in now.map.nodes.items() for to in _leads_to(content, node) if to in nearer}
        ends = {node_id: onward for node_id, onward in ends.items() if not reachability.is_absent(now, node_id)}
    if not (path := _best_path(now, set(ends))):
        return None
    seen = reachability.revealed(now)
    known = next((i for i, node in enumerate(path) if node not in seen), len(path))
    return GoalRoute(path[max(known - 1, 0)], ends[path[-1]])


def _leads_to(content: Content, node: Node) -> list[str]:
    """The maps that a node leads to, as a door or through its scene."""
    sent = travel_destinations(content, node.scene) if node.scene else []
    return [map_id for map_id, _ in sent] + ([node.to] if node.to else [])


@cached_per_content
def _secrets(content: Content) -> frozenset[str]:
    maps = content.maps.items()
    return frozenset(
        place(key, name) for key, area in maps for name, node in area.nodes.items() if node.kind == "secret"
    )


@cached_per_content
def _crossings(content: Content, goals: frozenset[str], hidden: frozenset[str]) -> dict[str, int]:
    """For each map that leads to one of these, how many doors lie between."""
    found, frontier = dict.fromkeys(goals, 0), list(goals)
    for reached in frontier:
        for map_id, area in content.maps.items():
            doors = (node_id for node_id, node in area.nodes.items() if reached in _leads_to(content, node))
            if map_id not in found and any(place(map_id, door) not in hidden for door in doors):
                found[map_id] = found[reached] + 1
                frontier.append(map_id)
    return found


def _best_path(now: Situation, ends: set[str]) -> tuple[str, ...]:
    """The path to any of `ends` that passes the fewest locks, and of those the shortest. Empty if there is none."""
    nodes, settled = now.map.nodes, set()
    frontier: list[tuple[int, float, tuple[str, ...]]] = [(0, 0, (now.state.node,))] if ends else []
    while frontier:
        locks, length, path = heappop(frontier)
        if (end := path[-1]) in ends:
            return path
        if end in settled:
            continue
        settled.add(end)
        for link in nodes[end].links:
            if link not in settled and not reachability.is_hidden(now, link):
                shut = reachability.is_locked(now, link) and (link in ends or not nodes[link].passable)
                heappush(frontier, (locks + shut, length + dist(nodes[end].at, nodes[link].at), (*path, link)))
    return ()
