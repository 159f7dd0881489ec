"""Starts, deepens and ends a run in the Wilds. A save remembers only the map that the hero is on."""

from msgspec.structs import replace

from webapp.game.state import Homecoming, State, WildsRun
from webapp.game.story.script import EnterWilds
from webapp.game.turn import Situation, Turn
from webapp.game.wilds.config import WILDS
from webapp.game.wilds.enemy_scaling import is_outgrown
from webapp.game.wilds.road_layout import ENTRY


def start(turn: Turn, step: EnterWilds) -> None:
    state = turn.state
    day = state.date if step.daily else None
    _arrive(state, WildsRun(day.isoformat() if day else f"{int(state.dice.roll() * 2**48):x}", 1, day))


def has_outgrown_depth(now: Situation) -> bool:
    """Whether the hero is too strong for random fights at this depth, which makes early depths quick."""
    run, wilds = now.state.run, now.content.wilds
    return run is not None and wilds is not None and is_outgrown(wilds, run.depth, now.level)


def go_deeper(state: State, run: WildsRun) -> None:
    _arrive(state, replace(run, depth=run.depth + 1))


def finish(state: State, run: WildsRun) -> None:
    forget(state)
    state.stage = None
    state.stack.append(Homecoming(run.depth, daily=run.day is not None))


def forget(state: State) -> None:
    def kept(key: str) -> bool:
        return not key.startswith(WILDS)

    state.run = None
    state.visited, state.done = set(filter(kept, state.visited)), set(filter(kept, state.done))
    state.unmasked = set(filter(kept, state.unmasked))
    state.reached = {key: count for key, count in state.reached.items() if kept(key)}


def _arrive(state: State, run: WildsRun) -> None:
    forget(state)
    state.run, state.map, state.node, state.came_from = run, WILDS, ENTRY, None
    state.visited.add(state.here)
