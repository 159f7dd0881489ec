"""Putting the hero on a node."""

from webapp.game.story.conditions import holds
from webapp.game.turn import Turn, require
from webapp.game.wilds import runs
from webapp.game.wilds.config import WILDS
from webapp.game.world.maps import place
from webapp.game.world.reachability import is_passable


def land(turn: Turn, node_id: str) -> None:
    state = turn.state
    state.came_from, state.node = state.node, node_id
    state.visited |= {state.here}
    if state.map == turn.content.game.world:
        state.world_node = node_id


def cross(turn: Turn, map_id: str, node_id: str) -> None:
    if turn.state.run and map_id != WILDS:
        runs.leave(turn, turn.state.run)
    turn.state.map = map_id
    land(turn, node_id)
    turn.state.came_from = None


def cross_from_node(turn: Turn, map_id: str) -> None:
    """Moves to another map: to a location's entry, or from an exit to the node that leads back."""
    if turn.state.run and map_id == WILDS:
        runs.go_deeper(turn, turn.state.run)
        return
    state, area = turn.state, turn.content.maps[map_id]
    usual = area.entry
    if turn.node.kind == "exit":
        taken = state.world_node if map_id == turn.content.game.world else None
        ways_back = [n for n, node in area.nodes.items() if node.to == state.map and place(map_id, n) in state.visited]
        usual = min(ways_back, key=lambda way: (way != taken, way), default=taken or usual)
    cross(turn, map_id, turn.node.arrive or usual)


def go_home(turn: Turn) -> None:
    require(not turn.state.stack and turn.state.map != turn.content.game.world, "not-now")
    cross(turn, turn.content.game.world, turn.state.world_node)


def step_back(turn: Turn) -> None:
    if not is_passable(turn, turn.state.node) and turn.state.came_from:
        cross(turn, turn.state.map, turn.state.came_from)


def give_up(turn: Turn) -> None:
    """Leaves whatever is going on undone. A node that bars the way sends the hero back."""
    turn.state.stack.clear()
    step_back(turn)


def open_secrets(turn: Turn) -> None:
    """Opens this map's secrets whose conditions hold. They stay open for good."""
    for node_id, node in turn.map.nodes.items():
        key = node.kind == "secret" and place(turn.state.map, node_id)
        if key and key not in turn.state.opened and holds(turn, node.opens):
            turn.state.opened |= {key}
