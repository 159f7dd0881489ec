"""Deletes abandoned copies, links, matches and replays. Workers may do it at once.

See docs/designers/playtesting.md.
"""

from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, Engine, Table, and_, exists, select

from webapp.store.db.tables import games, links
from webapp.store.matches.removal import prune_matches
from webapp.store.playtest.start_links import OPEN_LINKS
from webapp.store.playtest.telemetry import prune_records
from webapp.store.replay_rounds import prune_pending_rounds
from webapp.store.replays import prune_replays

LIFE = timedelta(days=30)
BATCH = 500  # rows, so that no command waits long for the database
MATCH_BATCH = 20


def prune(engine: Engine, now: datetime) -> bool:
    """Deletes one batch of expired rows. Returns True if there may be more."""
    unplayed = and_(games.c.link.is_not(None), games.c.link.not_in(OPEN_LINKS), games.c.played < now - LIFE)
    unused = and_(links.c.kind == "scratch", links.c.created < now - LIFE, ~exists().where(games.c.link == links.c.id))
    if _remove_some(engine, games, unplayed) or _remove_some(engine, links, unused):
        return True
    with engine.begin() as connection:
        if prune_matches(connection, now.timestamp(), MATCH_BATCH):
            return True
    with engine.begin() as connection:
        prune_pending_rounds(connection, now)
        prune_replays(connection, now)
        prune_records(connection, now - LIFE)
    return False


def _remove_some(engine: Engine, table: Table, unwanted: ColumnElement[bool]) -> bool:
    with engine.begin() as connection:
        batch = connection.scalars(select(table.c.id).where(unwanted).limit(BATCH)).all()
        # It is asked again, in case someone has just come back.
        connection.execute(table.delete().where(table.c.id.in_(batch), unwanted))
    return len(batch) == BATCH
