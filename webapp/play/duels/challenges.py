"""Brings a player's row back to the game that should answer their challenge link."""

from webapp.play.duels.sitting import Sitting
from webapp.play.duels.verdicts import put_away
from webapp.store.desk import Duellist
from webapp.store.saves import Seat


def should_answer(sitting: Sitting, duellist: Duellist, seat: Seat) -> bool:
    """Whether an open game should take the row over from another that is closed, or has no more use for it."""
    if duellist.game == seat.game or duellist.code_ends <= sitting.now or sitting.engagement(duellist):
        return False
    made_link = duellist.code_game == seat.game
    if sitting.is_present(duellist.game):
        return made_link and not (duellist.searching or duellist.awaits or duellist.duel or duellist.notice)
    return made_link or seat.link is None


def move_to(sitting: Sitting, duellist: Duellist, seat: Seat) -> None:
    """Leaves the search and any finished duel behind in the other game."""
    put_away(sitting, duellist)
    duellist.game, duellist.searching = seat.game, False
