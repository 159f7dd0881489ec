"""Handles expired offers and rounds, closed tabs and dead workers. Any worker may do so for any duel."""

from math import inf

from sqlalchemy import bindparam, exists, select

from webapp.game.duels.duel import Duel, Verdict, close_round, desertion
from webapp.game.duels.vocabulary import Notice
from webapp.play.duels.endings import dismiss, finish_duel
from webapp.play.duels.offers import decline
from webapp.play.duels.transaction import DuelTransaction
from webapp.store.duels import presence
from webapp.store.duels.duel_rows import DuelRows
from webapp.store.duels.tables import duellists, duels
from webapp.store.players.saves import GameRef

DEAD_SECONDS = 6  # without a worker's heartbeat
EXTENSION_SECONDS = 5

_SILENT = exists().where(duellists.c.duel == duels.c.id, duellists.c.heard <= bindparam("now") - duels.c.away_after)
# The first term lets the index pass over duels that have ended.
_NEEDS_ATTENTION = duels.c.due.between(0, inf) & (
    (duels.c.due <= bindparam("now")) | duels.c.under_way & (duels.c.away | _SILENT)
)
_ANY_DUE = select(exists().where(_NEEDS_ATTENTION, duels.c.draft == bindparam("of_draft")))


def any_due(rows: DuelRows, now: float) -> bool:
    """Whether `apply_deadlines` will have anything to do, once every worker has reached `now`."""
    return bool(rows.connection.scalar(_ANY_DUE, {"now": now, "of_draft": rows.draft}))


def apply_deadlines(txn: DuelTransaction, agreed: float) -> None:
    """Applies deadlines up to `agreed`, which every worker has reached, so that a dead worker costs nobody a duel."""
    for duel in txn.rows.duels(_NEEDS_ATTENTION, now=agreed):
        if duel.offered:
            decline(txn, duel, *(side.player for side in duel.sides if not side.accepted), notice="lapsed")
        else:
            _advance_duel(txn, duel, agreed)


def extend_deadlines(txn: DuelTransaction) -> None:
    """Gives every running duel more time, after picks and heartbeats may have failed to get through."""
    for duel in txn.rows.duels(duels.c.under_way):
        duel.due = max(duel.due, txn.now + EXTENSION_SECONDS)
        for party in txn.rows.parties(duel):
            party.heard = txn.now


def remove_worker(txn: DuelTransaction, worker: str) -> None:
    """Calls off the duels and searches of a stopped worker's players."""
    for ref in presence.remove_worker(txn.rows.connection, worker):
        if (duel := txn.active_duel(txn.rows.duellist_at(ref))) and duel.under_way:
            finish_duel(txn, duel, Verdict("server"))
        tab_closed(txn, ref, "server")


def tab_closed(txn: DuelTransaction, ref: GameRef, notice: Notice) -> None:
    """Ends the search, and a stranger's offer, of a game whose last tab has closed."""
    duellist = txn.rows.duellist_at(ref)
    if duellist is None or txn.is_present(ref.game):
        return
    if (duel := txn.active_duel(duellist)) and duel.offered and duel.kind != "challenge":
        decline(txn, duel, duellist.player)
    duellist.heard = txn.now
    if duellist.searching:
        duellist.searching, duellist.notice = False, notice


def remove_player(txn: DuelTransaction, player: str) -> None:
    """Ends whatever the player is in, before their data is erased."""
    if duellist := txn.rows.duellist(player):
        if (duel := txn.active_duel(duellist)) and duel.offered:
            decline(txn, duel, player)
        elif duel:
            finish_duel(txn, duel, Verdict("left", duel.index(player)))
        dismiss(txn, duellist)
        duellist.searching, duellist.awaits, duellist.code_ends = False, None, 0


def _advance_duel(txn: DuelTransaction, duel: Duel, agreed: float) -> None:
    heard = {party.player: party.heard for party in txn.rows.parties(duel)}
    first, second = (heard.get(side.player, agreed) for side in duel.sides)
    quiet = agreed - duel.rules.timers.away
    duel.sides[0].away, duel.sides[1].away = first <= quiet, second <= quiet
    verdict = desertion(duel.rules.timers, (first, second), agreed)
    if verdict is None and duel.due <= agreed:
        close_round(duel, txn.now)
    finish_duel(txn, duel, verdict or duel.verdict)
