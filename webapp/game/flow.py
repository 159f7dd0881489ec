"""Runs the stack of activities until the player is needed."""

from typing import assert_never

from webapp.game.combat import retreat
from webapp.game.state import Chest, Fight, Overlay, Reading, Visit
from webapp.game.story import interludes, scenes, staging
from webapp.game.turn import Turn
from webapp.game.wilds import runs
from webapp.game.world import travel, visits

# A scene that loops without waiting for the player is left, rather than hanging the server.
MOST_STEPS = 2000


def settle(turn: Turn) -> None:
    for _ in range(MOST_STEPS):
        activity = turn.state.activity
        if isinstance(activity, Visit):
            visits.advance(turn, activity)
        elif isinstance(activity, Reading) and not activity.waiting:
            scenes.advance(turn, activity)
        elif isinstance(activity, Fight) and activity.ending:
            _leave_fight(turn, activity)
        elif isinstance(activity, Fight) and activity.story and not activity.story.settled:
            interludes.advance(turn, activity, activity.story)
        elif isinstance(activity, Reading | Fight | Chest | Overlay | None):
            break  # it waits for the player
        else:
            assert_never(activity)
    else:
        turn.events.clear()
        travel.give_up(turn)
    if not turn.state.stack:
        turn.state.stage = None
        travel.open_secrets(turn)


def _leave_fight(turn: Turn, fight: Fight) -> None:
    state = turn.state
    state.stack.pop()
    way_is_clear = fight.ending in ("won", "escaped")
    if way_is_clear and fight.credit:
        state.reach(fight.credit)
    if fight.ending == "escaped":
        staging.set_stage(turn).actors.pop(fight.actor, None)

    if state.run and not way_is_clear:
        if fight.ending == "lost" or retreat.running_ends_run(turn):
            runs.finish(turn, state.run, fight.enemy if fight.ending == "lost" else None)
            return
        state.done |= {state.here}  # a mimic that was run from does not wait

    if isinstance(reading := state.activity, Reading) and (way_is_clear or fight.lost_label):
        staging.show_stage(turn)
        if not way_is_clear and fight.lost_label:
            scenes.jump(turn, reading, fight.lost_label)
    elif not way_is_clear:
        travel.give_up(turn)
