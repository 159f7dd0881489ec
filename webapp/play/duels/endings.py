"""What the lobby does when a duel has ended, or a duellist's last tab has closed."""

from webapp.game.duels.vocabulary import Notice
from webapp.play.duels.kind import duel_of, state_of
from webapp.play.duels.offers import decline
from webapp.play.duels.transaction import DuelTransaction
from webapp.store.duels.lobby import Duellist
from webapp.store.matches.match_rows import delete_match, record_heartbeat
from webapp.store.players.saves import GameRef


def note_ending(txn: DuelTransaction, duellist: Duellist) -> None:
    """Catches up with the duellist's duel if it has ended, which it does without the lobby's lock."""
    if duellist.duel is None:
        return
    if (match := txn.lobby.match_of(duellist)) is None:  # it has been pruned
        duellist.duel, duellist.duelling = None, False
    elif duellist.duelling and (verdict := state_of(match).verdict):
        duellist.duelling, seat = False, int(match.seats[1].player == duellist.player)
        if verdict.cause == "left" and verdict.loser in (seat, None):
            duellist.searching = False
        if (rival := match.seats[1 - seat].player) and verdict.loser is not None:
            rematch = duel_of(match.terms).rules.timers.rematch
            txn.lobby.keep_apart(duellist.player, rival, txn.now, rematch, fought=True)


def dismiss(txn: DuelTransaction, duellist: Duellist) -> None:
    """Clears a duellist's notice and their finished duel, which is deleted once both have dismissed it."""
    note_ending(txn, duellist)
    duellist.notice = None
    if duellist.duel and not duellist.duelling:
        match = txn.lobby.match_of(duellist)
        duellist.duel, duellist.since, duellist.freed = None, txn.now, txn.now
        if match and not any(party and party.duel == match.id for party in map(txn.lobby.duellist, match.players)):
            delete_match(txn.lobby.connection, match.id)


def tab_closed(txn: DuelTransaction, ref: GameRef, notice: Notice) -> None:
    """Ends the search, and a stranger's offer, of a game whose last tab has closed."""
    duellist = txn.lobby.duellist_at(ref)
    if duellist is None or txn.is_present(ref.game):
        return
    txn.lobby.told.add(ref.player)  # another of their games may now have to answer their link
    if (offer := txn.lobby.offer(duellist.offer)) and offer.kind != "challenge":
        decline(txn, offer, duellist.player)
    note_ending(txn, duellist)
    if duellist.duel and duellist.duelling:  # their silence counts from now
        record_heartbeat(txn.lobby.connection, duellist.duel, duellist.player, txn.now)
    if duellist.searching:
        duellist.searching, duellist.notice = False, notice
