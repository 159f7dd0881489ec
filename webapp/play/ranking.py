"""Which games count on a leaderboard."""

from webapp.game.state import State
from webapp.store.saves import Seat


def may_be_ranked(seat: Seat, state: State) -> bool:
    """Neither a copy nor a game from a file need have been earned."""
    return seat.link is None and not state.loaded
