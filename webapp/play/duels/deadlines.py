"""What happens when time runs out or somebody goes. Any worker may find that it has."""

from math import inf

from sqlalchemy import bindparam, exists, select

from webapp.game.duels.duel import Duel, Verdict, close_round, desertion
from webapp.game.duels.vocabulary import Notice
from webapp.play.duels.endings import conclude, put_away
from webapp.play.duels.offers import decline
from webapp.play.duels.transaction import DuelTransaction
from webapp.store.duels import presence
from webapp.store.duels.duel_rows import DuelRows
from webapp.store.duels.tables import duellists, duels
from webapp.store.players.saves import GameRef

DEAD_SECONDS = 6  # without a report from a worker
EXCUSED_SECONDS = 5

_UNHEARD = exists().where(duellists.c.duel == duels.c.id, duellists.c.heard <= bindparam("now") - duels.c.away_after)
# The first term lets the index pass over duels that have ended.
_PRESSING = duels.c.due.between(0, inf) & (
    (duels.c.due <= bindparam("now")) | duels.c.under_way & (duels.c.away | _UNHEARD)
)
_ANY_PRESSING = select(exists().where(_PRESSING, duels.c.draft == bindparam("of_draft")))


def has_come(desk: DuelRows, now: float) -> bool:
    """Whether `keep_time` will have anything to do, once every worker has reached `now`."""
    return bool(desk.connection.scalar(_ANY_PRESSING, {"now": now, "of_draft": desk.draft}))


def keep_time(txn: DuelTransaction, agreed: float) -> None:
    """`agreed` is the time that every worker has reached, so that nobody loses by one that died before a deadline."""
    for duel in txn.desk.duels(_PRESSING, now=agreed):
        if duel.offered:
            decline(txn, duel, *(side.player for side in duel.sides if not side.accepted), told="lapsed")
        else:
            _referee(txn, duel, agreed)


def excuse(txn: DuelTransaction) -> None:
    """Picks and heartbeats may not have got through, so nobody is late or silent just yet."""
    for duel in txn.desk.duels(duels.c.under_way):
        duel.due = max(duel.due, txn.now + EXCUSED_SECONDS)
        for party in txn.desk.parties(duel):
            party.heard = txn.now


def bury(txn: DuelTransaction, worker: str) -> None:
    for ref in presence.bury(txn.desk.connection, worker):
        if (duel := txn.engagement(txn.desk.duellist_at(ref))) and duel.under_way:
            conclude(txn, duel, Verdict("server"))
        leave(txn, ref, "server")


def leave(txn: DuelTransaction, ref: GameRef, notice: Notice) -> None:
    """A tab has gone. It matters only if it was the last, and then not to a duel or to a challenge between friends."""
    duellist = txn.desk.duellist_at(ref)
    if duellist is None or txn.is_present(ref.game):
        return
    if (duel := txn.engagement(duellist)) and duel.offered and duel.kind != "challenge":
        decline(txn, duel, duellist.player)
    duellist.heard = txn.now
    if duellist.searching:
        duellist.searching, duellist.notice = False, notice


def remove_player(txn: DuelTransaction, player: str) -> None:
    """Ends whatever the player is in, before their data is erased."""
    if duellist := txn.desk.duellist(player):
        if (duel := txn.engagement(duellist)) and duel.offered:
            decline(txn, duel, player)
        elif duel:
            conclude(txn, duel, Verdict("left", duel.index(player)))
        put_away(txn, duellist)
        duellist.searching, duellist.awaits, duellist.code_ends = False, None, 0


def _referee(txn: DuelTransaction, duel: Duel, agreed: float) -> None:
    heard = {party.player: party.heard for party in txn.desk.parties(duel)}
    first, second = (heard.get(side.player, agreed) for side in duel.sides)
    quiet = agreed - duel.rules.timers.away
    duel.sides[0].away, duel.sides[1].away = first <= quiet, second <= quiet
    verdict = desertion(duel.rules.timers, (first, second), agreed)
    if verdict is None and duel.due <= agreed:
        close_round(duel, txn.now)
    conclude(txn, duel, verdict or duel.verdict)
