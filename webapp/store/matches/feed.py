"""The change feed, which tells each worker whose matches have changed on the others.

A writer adds rows with no serial, and so waits for nobody. Readers number the rows that have been committed, one reader
at a time. Serials thus rise in the order that rows become visible, however long a writer took to commit.
"""

from collections.abc import Collection
from dataclasses import dataclass
from secrets import token_urlsafe

from sqlalchemy import Connection, Engine, bindparam, exists, select, tuple_

from webapp.store.matches.tables import counters, news

KEPT_SERIALS = 500

_DRAFT = news.c.draft == bindparam("of_draft")
_UNNUMBERED = news.c.serial.is_(None)
_PEEK = select(counters.c.serial, exists().where(_UNNUMBERED))
_NEXT = counters.update().values(serial=counters.c.serial + 1).returning(counters.c.serial)
_KEY = tuple_(news.c.player, news.c.change)
_UNLOCKED = select(news.c.player, news.c.change).with_for_update(skip_locked=True).correlate(None)  # by a deletion
_NUMBER = news.update().where(_KEY.in_(_UNLOCKED.where(_UNNUMBERED))).values(serial=bindparam("latest"))
_TRIM = news.delete().where(_KEY.in_(_UNLOCKED.where(news.c.serial <= bindparam("old"))))
_READ = select(news.c.player, news.c.paid).where(
    news.c.serial.between(bindparam("first"), bindparam("last")), _DRAFT, news.c.worker != bindparam("reader")
)


@dataclass(frozen=True)
class News:
    players: Collection[str] = ()
    paid: Collection[str] = ()  # games that a prize went into
    everyone: bool = False  # the reader fell too far behind to know who


def announce(
    connection: Connection, players: Collection[str], *, draft: bool, worker: str = "", paid: str | None = None
) -> None:
    """Tells every worker but `worker` of these players, once the transaction commits."""
    if players:
        change = {"change": token_urlsafe(9), "draft": draft, "worker": worker, "paid": paid}
        connection.execute(news.insert(), [change | {"player": player} for player in players])


class FeedReader:
    def __init__(self, engine: Engine, worker: str, *, draft: bool) -> None:
        self.engine, self.worker, self.draft = engine, worker, draft
        with engine.connect() as connection:
            self._serial: int = connection.execute(_PEEK).one().serial

    def read(self) -> News | None:
        """What has been committed since the last read. If it raises, the next read has it all."""
        with self.engine.connect() as connection:
            latest, unnumbered = connection.execute(_PEEK).one()
            if unnumbered:
                latest = connection.execute(_NEXT).scalar_one()
                connection.execute(_NUMBER, {"latest": latest})
                if latest % KEPT_SERIALS == 0:  # with a margin, for a reader that is about to read
                    connection.execute(_TRIM, {"old": latest - 2 * KEPT_SERIALS})
                connection.commit()
            if latest == self._serial:
                return None
            wanted = {"first": self._serial + 1, "last": latest, "of_draft": self.draft, "reader": self.worker}
            rows = connection.execute(_READ, wanted).all()
        everyone, self._serial = not 0 < latest - self._serial <= KEPT_SERIALS, latest
        return News({row.player for row in rows}, {row.paid for row in rows if row.paid}, everyone)
