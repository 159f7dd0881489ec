"""Walking the map, and what the hero meets on the way."""

from webapp.game.combat import fights
from webapp.game.events import Balked, Walked
from webapp.game.story import scenes
from webapp.game.story.conditions import has_beaten
from webapp.game.turn import Turn, require
from webapp.game.world import reachability, travel, tune_locks, visits
from webapp.game.world.maps import RandomEncounters


def walk(turn: Turn, destination: str) -> None:
    state = turn.state
    require(not state.stack, "not-now")
    route = reachability.routes(turn).get(destination, ())
    require(len(route) > 1, "no-way")

    walked, encounters, opened = [state.node], None, []
    for node_id in route[1:]:
        if reachability.is_absent(turn, node_id):  # the walk itself has taken it away, as a tune can
            break
        travel.land(turn, node_id)
        walked.append(node_id)
        opened = tune_locks.play_note(turn)
        if opened or (encounters := _roll_for_encounter(turn)) or reachability.starts_on_arrival(turn):
            break
    turn.emit(Walked(path=tuple(walked)), *opened)

    if encounters:
        _meet(turn, encounters)
    elif reachability.is_locked(turn, state.node):
        _turn_back_at_lock(turn)
    elif reachability.starts_on_arrival(turn):
        visits.begin(turn)


def enter(turn: Turn) -> None:
    require(not turn.state.stack and reachability.can_enter(turn), "not-now")
    if reachability.is_locked(turn, turn.state.node):
        _turn_back_at_lock(turn)
    else:
        visits.begin(turn)


def _turn_back_at_lock(turn: Turn) -> None:
    lock, reached = turn.node.lock, turn.state.node
    travel.step_back(turn)
    if turn.state.node != reached:
        turn.emit(Walked(path=(reached, turn.state.node)))
    if lock:
        turn.emit(Balked(text=lock.says))


def _roll_for_encounter(turn: Turn) -> RandomEncounters | None:
    state, encounters, tuning = turn.state, turn.map.random, turn.content.game.tuning
    resting, state.quiet = state.quiet > 0 and not state.run, max(state.quiet - 1, 0)
    if resting or encounters is None or not turn.node.has_random_encounters:
        return None
    calm = turn.map.boss is not None and has_beaten(turn, turn.map.boss)
    rate = encounters.rate * (tuning.calm_rate / 100 if calm else 1)
    return encounters if (encounters.enemies or _unmet(turn, encounters)) and state.dice.chance(rate) else None


def _unmet(turn: Turn, encounters: RandomEncounters) -> list[str]:
    return [scene for scene in encounters.scenes if scene not in turn.state.reached]


def _meet(turn: Turn, encounters: RandomEncounters) -> None:
    state, unmet = turn.state, _unmet(turn, encounters)
    state.quiet = turn.content.game.tuning.quiet_landings
    if unmet and (not encounters.enemies or state.dice.chance(encounters.scene_share)):
        scene = state.dice.one_of(unmet)
        state.reach(scene)
        scenes.begin(turn, scene)
    else:
        fights.begin(turn, state.dice.one_of(encounters.enemies))
