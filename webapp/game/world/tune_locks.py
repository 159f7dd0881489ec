"""Tunes that are walked on a map's sounding nodes."""

from webapp.game.events import Opened
from webapp.game.story.conditions import holds
from webapp.game.story.script import LONGEST_TUNE, Condition
from webapp.game.turn import Situation, Turn
from webapp.game.world import reachability
from webapp.game.world.maps import place


def tune_condition(now: Situation, node_id: str) -> Condition | None:
    """The condition of a shut secret or lock, if it asks for a tune."""
    node = now.map.nodes[node_id]
    if reachability.is_absent(now, node_id):
        return None
    if reachability.is_hidden_secret(now, node_id):
        return node.opens if node.opens.tunes() else None
    return node.lock.until if node.lock and node.lock.until.tunes() and reachability.is_locked(now, node_id) else None


def play_note(turn: Turn) -> list[Opened]:
    """Sounds the node underfoot. What the tune opens stays open, whatever is walked next."""
    if turn.node.sound is None:
        return []
    state, opened = turn.state, []
    waiting = {node_id: wanted for node_id in turn.map.nodes if (wanted := tune_condition(turn, node_id))}
    state.notes = [*state.notes, state.here][-LONGEST_TUNE:]
    for node_id, wanted in waiting.items():
        if holds(turn, wanted):
            lock = turn.map.nodes[node_id].lock
            state.opened |= {place(state.map, node_id)}
            opened.append(Opened(sound=lock.sound if lock else None))
    return opened
