"""Moves a player's duellist row to the game that should answer their challenge link."""

from webapp.play.duels.endings import dismiss
from webapp.play.duels.transaction import DuelTransaction
from webapp.store.duels.lobby import Duellist
from webapp.store.players.saves import GameRef


def should_answer(txn: DuelTransaction, duellist: Duellist, ref: GameRef) -> bool:
    """Whether the duellist's row should move to this game, so that it receives those who join their link."""
    link = txn.lobby.link(duellist)
    if duellist.game == ref.game or link.ends <= txn.now or duellist.offer or duellist.duelling:
        return False
    made_link = link.game == ref.game
    if txn.is_present(duellist.game):
        return made_link and not (duellist.searching or duellist.awaits or duellist.duel or duellist.notice)
    return made_link or ref.link is None


def move_to(txn: DuelTransaction, duellist: Duellist, ref: GameRef) -> None:
    """Points the row at another game, and ends its search and any finished duel."""
    dismiss(txn, duellist)
    duellist.game, duellist.searching = ref.game, False
