"""Offers each player one try at the day's run in the Wilds."""

from msgspec.structs import replace
from sqlalchemy import Engine

from webapp.game.content import Content
from webapp.game.state import Gate, State
from webapp.game.wilds import gate
from webapp.game.wilds.gate import DailyOffer
from webapp.play.daily_seeds import daily_seed
from webapp.play.ranked_games import may_be_ranked
from webapp.store.db.clock import today
from webapp.store.duels.wilds_scores import score_of_day
from webapp.store.players.saves import GameRef


def answer_gate(engine: Engine, secret: bytes, ref: GameRef, content: Content, state: State) -> None:
    """Tells the Wilds' gate about the day's try, if it is asking. Changes `state`."""
    if gate.is_asking(state):
        gate.answer(content, state, _offer(engine, secret, ref, state))


def with_todays_gate(engine: Engine, secret: bytes, ref: GameRef, content: Content, state: State) -> State:
    """Asks again if the gate is open. It may be another day, or another of the player's games may have tried."""
    if isinstance(state.activity, Gate):
        state = replace(state, date=today(), stack=[*state.stack[:-1], Gate()])
        answer_gate(engine, secret, ref, content, state)
    return state


def _offer(engine: Engine, secret: bytes, ref: GameRef, state: State) -> DailyOffer:
    """Gives the day's seed only to a game whose try would count, so that nothing else can scout it.

    The try is the player's row on the day's leaderboard, which is committed with the save that starts the run. All of a
    player's ranked games take turns in one save, so its version check lets only one of two racing devices in.
    """
    if state.date is None or not may_be_ranked(ref, state):
        return DailyOffer("unranked")
    if score := score_of_day(engine, ref.player, state.date):
        return DailyOffer("tried", depth=score.depth, won=score.tier > 0)
    return DailyOffer("open", f"{daily_seed(secret, 'wilds', state.date):x}")
