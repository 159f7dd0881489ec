"""How the bot walks a tune that a lock or a secret is waiting for."""

from itertools import pairwise

from msgspec.structs import replace

from webapp.game.story.conditions import holds
from webapp.game.story.script import ALWAYS
from webapp.game.turn import Situation
from webapp.game.world import reachability, tune_locks
from webapp.game.world.maps import place


def next_step(now: Situation) -> str | None:
    """The node to walk to, if a tune would open something on this map and can be walked from here."""
    for node_id in now.map.nodes:
        wanted = tune_locks.tune_condition(now, node_id) or ALWAYS
        for tune in wanted.tunes():
            played = Situation(now.content, replace(now.state, notes=list(tune)))
            if holds(played, wanted) and (step := _towards(now, tune)):
                return step
    return None


def _towards(now: Situation, tune: tuple[str, ...]) -> str | None:
    here, notes = now.state.node, now.state.notes
    ways = {place(now.state.map, node_id): route for node_id, route in reachability.routes(now).items()}
    if not ways.keys() >= set(tune):
        return None
    nodes = [ways[note][-1] for note in tune]
    if not all(now.map.nodes[node].sound for node in nodes):
        return None
    if not all(_quiet_way(now, *pair) for pair in pairwise(nodes)):
        return None
    begun = max(count for count in range(len(tune)) if count == 0 or tuple(notes[-count:]) == tune[:count])
    # Wrong notes on the way to the first do no harm.
    way = _quiet_way(now, here, nodes[begun]) or _quiet_way(now, here, nodes[0], past_notes=True)
    return way[1] if way else None


def _quiet_way(now: Situation, start: str, end: str, *, past_notes: bool = False) -> list[str] | None:
    """Finds the shortest path of at least one step that crosses no other sounding node."""
    seen, ways = reachability.revealed(now) - {start}, [[start]]
    for way in ways:
        for link in now.map.nodes[way[-1]].links:
            if link == end:
                return [*way, link]
            clear = reachability.is_passable(now, link) and not reachability.is_locked(now, link)
            if link in seen and clear and (past_notes or not now.map.nodes[link].sound):
                seen.remove(link)
                ways.append([*way, link])
    return None
