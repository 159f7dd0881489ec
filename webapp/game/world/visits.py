"""Entering a node: its chest or scene, then its fights, then what it gives and where it leads."""

from webapp.game.combat import fights
from webapp.game.items import rewards
from webapp.game.state import Visit
from webapp.game.story import scenes
from webapp.game.turn import Turn
from webapp.game.wilds import runs
from webapp.game.world import chests, reachability, travel


def begin(turn: Turn) -> None:
    turn.state.stack.append(Visit())


def advance(turn: Turn, visit: Visit) -> None:
    state, node = turn.state, turn.node
    won = state.reached.get(state.here, 0)
    if visit.next == "opening":
        visit.next = "fights"
        if state.run:
            runs.open_stop(turn, state.run)
        if node.kind == "treasure":
            chests.find(turn)
        elif node.scene:
            scenes.begin(turn, node.scene)
    elif visit.next == "fights" and won < len(node.fights):
        fights.begin(turn, node.fights[won], credit=state.here)
    elif visit.next == "fights":
        visit.next = "leaving"
        if state.here not in state.done:
            state.done |= {state.here}
            spoils = runs.take_spoils(turn, state.run) if state.run else []
            rewards.announce(turn, rewards.carry_out(turn, node.gives) + spoils)
    else:
        state.stack.pop()
        if visit.destination:
            travel.cross(turn, *visit.destination.split("/"))
        elif node.to:
            travel.cross_from_node(turn, node.to)
        else:
            return
        # A doorway that started now would send the hero straight back.
        if reachability.starts_on_arrival(turn) and not turn.node.to and not reachability.is_locked(turn, state.node):
            begin(turn)
