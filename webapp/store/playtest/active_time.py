"""Counts a game's active time, within the statement that stores each command."""

from time import time

from sqlalchemy import BigInteger, bindparam, case, literal_column

from webapp.store.db.tables import games

LONGEST_PAUSE = 60_000  # ms; a longer one counts as this much, so a tab left open adds little

_pause = bindparam("now", type_=BigInteger) - games.c.ticked
_longest, _none = literal_column(str(LONGEST_PAUSE), BigInteger), literal_column("0", BigInteger)
# For an UPDATE of `games`, which is given `now`.
TICK = {
    "active": games.c.active + case((_pause > _longest, _longest), (_pause > _none, _pause), else_=_none),
    "ticked": bindparam("now"),
}


def now_ms() -> int:
    return round(time() * 1000)
