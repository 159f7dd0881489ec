"""What happens when time runs out or somebody goes. Any worker may find that it has."""

from math import inf

from sqlalchemy import bindparam, exists, select

from webapp.game.duels.duel import Duel, Verdict, close_round, desertion
from webapp.game.duels.words import Notice
from webapp.play.duels.offers import decline
from webapp.play.duels.sitting import Sitting
from webapp.play.duels.verdicts import conclude, put_away
from webapp.store import presence
from webapp.store.desk import Desk
from webapp.store.duel_tables import duellists, duels
from webapp.store.saves import Seat

DEAD_SECONDS = 6  # without a report from a worker
EXCUSED_SECONDS = 5

_UNHEARD = exists().where(duellists.c.duel == duels.c.id, duellists.c.heard <= bindparam("now") - duels.c.away_after)
# The first term lets the index pass over duels that have ended.
_PRESSING = duels.c.due.between(0, inf) & (
    (duels.c.due <= bindparam("now")) | duels.c.under_way & (duels.c.away | _UNHEARD)
)
_ANY_PRESSING = select(exists().where(_PRESSING, duels.c.draft == bindparam("of_draft")))


def has_come(desk: Desk, now: float) -> bool:
    """Whether `keep_time` will have anything to do, once every worker has reached `now`."""
    return bool(desk.connection.scalar(_ANY_PRESSING, {"now": now, "of_draft": desk.draft}))


def keep_time(sitting: Sitting, agreed: float) -> None:
    """`agreed` is the time that every worker has reached, so that nobody loses by one that died before a deadline."""
    for duel in sitting.desk.duels(_PRESSING, now=agreed):
        if duel.offered:
            decline(sitting, duel, *(side.player for side in duel.sides if not side.accepted), told="lapsed")
        else:
            _referee(sitting, duel, agreed)


def excuse(sitting: Sitting) -> None:
    """Picks and heartbeats may not have got through, so nobody is late or silent just yet."""
    for duel in sitting.desk.duels(duels.c.under_way):
        duel.due = max(duel.due, sitting.now + EXCUSED_SECONDS)
        for party in sitting.desk.parties(duel):
            party.heard = sitting.now


def bury(sitting: Sitting, worker: str) -> None:
    for seat in presence.bury(sitting.desk.connection, worker):
        if (duel := sitting.engagement(sitting.desk.duellist_at(seat))) and duel.under_way:
            conclude(sitting, duel, Verdict("server"))
        leave(sitting, seat, "server")


def leave(sitting: Sitting, seat: Seat, notice: Notice) -> None:
    """A tab has gone. It matters only if it was the last, and then not to a duel or to a challenge between friends."""
    duellist = sitting.desk.duellist_at(seat)
    if duellist is None or sitting.is_present(seat.game):
        return
    if (duel := sitting.engagement(duellist)) and duel.offered and duel.kind != "challenge":
        decline(sitting, duel, duellist.player)
    duellist.heard = sitting.now
    if duellist.searching:
        duellist.searching, duellist.notice = False, notice


def strike_off(sitting: Sitting, player: str) -> None:
    """Ends whatever the player is in, before their data is erased."""
    if duellist := sitting.desk.duellist(player):
        if (duel := sitting.engagement(duellist)) and duel.offered:
            decline(sitting, duel, player)
        elif duel:
            conclude(sitting, duel, Verdict("left", duel.index(player)))
        put_away(sitting, duellist)
        duellist.searching, duellist.awaits, duellist.code_ends = False, None, 0


def _referee(sitting: Sitting, duel: Duel, agreed: float) -> None:
    heard = {party.player: party.heard for party in sitting.desk.parties(duel)}
    first, second = (heard.get(side.player, agreed) for side in duel.sides)
    quiet = agreed - duel.rules.timers.away
    duel.sides[0].away, duel.sides[1].away = first <= quiet, second <= quiet
    verdict = desertion(duel.rules.timers, (first, second), agreed)
    if verdict is None and duel.due <= agreed:
        close_round(duel, sitting.now)
    conclude(sitting, duel, verdict or duel.verdict)
