"""The gate of the Wilds, where a run is chosen.

The rules know neither the day's seed nor whether the day's try is spent. A gate that needs to know waits with `daily`
unset, and the server passes both to `answer`.
"""

from datetime import date

from msgspec import Struct

from webapp.game.content import Content
from webapp.game.state import BossBeaten, Gate, State
from webapp.game.story.script import EnterWilds
from webapp.game.turn import RefusalError, Turn, require
from webapp.game.vocabulary import DailyState
from webapp.game.wilds import runs
from webapp.game.wilds.generation import wilds_of
from webapp.game.wilds.run_hero import kit_ids, tier_needed


class DailyOffer(Struct, frozen=True):
    state: DailyState
    seed: str = ""  # only while it is open
    depth: int = 0  # of the try, once it is spent
    won: bool = False


def open_tier(content: Content, tiers_won: int) -> int:
    return min(tiers_won + 1, len(wilds_of(content).tiers))


def daily_kit(content: Content, day: date | None) -> str:
    """Returns the kit of that day's daily run. The kits take turns, locked ones included."""
    kits = kit_ids(content)
    return kits[day.toordinal() % len(kits) if day else 0]


def _open_kits(turn: Turn) -> list[str]:
    return [kit for kit in kit_ids(turn.content) if tier_needed(turn.content, kit) <= turn.state.tiers_won]


def approach(turn: Turn, step: EnterWilds) -> None:
    """Opens the gate. A fresh run with nothing to choose starts at once, and from within a run this leads nowhere."""
    state = turn.state
    if state.run:
        return
    state.stack.append(Gate(wants_daily=step.way == "daily"))
    choices = len(kits := _open_kits(turn)) * open_tier(turn.content, state.tiers_won)
    if step.way == "fresh" and choices == 1 and not state.left_run:
        start(turn, kits[0], 1)


def start(turn: Turn, kit: str, tier: int) -> None:
    turn.during(Gate)
    require(not turn.state.left_run, "not-now")
    require(kit in _open_kits(turn) and 1 <= tier <= open_tier(turn.content, turn.state.tiers_won), "no-way")
    runs.arrive(turn, runs.new_run(turn.content, runs.fresh_seed(turn), kit, tier))


def ask_for_daily(turn: Turn) -> None:
    turn.during(Gate)
    require(not turn.state.left_run, "not-now")
    turn.state.stack[-1] = Gate(wants_daily=True)


def is_asking(state: State) -> bool:
    return isinstance(gate := state.activity, Gate) and gate.daily is None


def answer(content: Content, state: State, offer: DailyOffer) -> None:
    """Tells a gate that `is_asking` of the day's try, and starts it if it is wanted and open. Changes `state`."""
    turn = Turn(content, state)
    if turn.during(Gate).wants_daily and offer.state == "open" and not state.left_run:
        runs.arrive(turn, runs.new_run(content, offer.seed, daily_kit(content, state.date), day=state.date))
        state.stage = None
    else:
        state.stack[-1] = Gate(offer.state, offer.depth, offer.won)


def resume(turn: Turn) -> None:
    turn.during(Gate)
    if not turn.state.left_run:
        raise RefusalError("not-now")
    runs.resume(turn, turn.state.left_run)


def end_run(turn: Turn) -> None:
    state = turn.state
    if state.run and isinstance(state.activity, BossBeaten | None):
        runs.finish(turn, state.run)
    elif state.left_run and isinstance(state.activity, Gate):
        state.stack[-1] = Gate()  # it is shown again afterwards
        runs.finish(turn, state.left_run)
    else:
        raise RefusalError("not-now")
