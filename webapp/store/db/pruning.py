"""Deletes abandoned copies, links, matches and replays, and the art and publications that nothing uses.

Workers may do it at once. See docs/hosts/your-data.md.
"""

from collections.abc import Iterator
from datetime import datetime, timedelta

from sqlalchemy import Engine, and_, exists

from webapp.store.db.batches import delete_in_batches
from webapp.store.db.database import commit_in_turn
from webapp.store.db.tables import games, links
from webapp.store.matches.removal import prune_matches
from webapp.store.playtest.analytics_tables import errors, runs
from webapp.store.playtest.old_publications import prune_publications
from webapp.store.playtest.start_links import OPEN_LINKS
from webapp.store.replay_assets import prune_archive
from webapp.store.replay_rounds import takes
from webapp.store.replays import UNSHARED_LIFE, replays

LIFE = timedelta(days=30)
MATCH_BATCH = 20


def prune(engine: Engine, now: datetime) -> Iterator[None]:
    """Yields after each few milliseconds of work, with no connection held."""
    old = now - LIFE
    expired = {
        games: and_(games.c.link.is_not(None), games.c.link.not_in(OPEN_LINKS), games.c.played < old),
        links: and_(links.c.kind == "scratch", links.c.created < old, ~exists().where(games.c.link == links.c.id)),
        takes: takes.c.created < now - UNSHARED_LIFE,
        replays: and_(~replays.c.shared, replays.c.created < now - UNSHARED_LIFE),
        errors: errors.c.seen < round(old.timestamp() * 1000),
        runs: and_(runs.c.origin == "shared", ~exists().where(games.c.id == runs.c.game)),
    }
    for table, unwanted in expired.items():
        yield from delete_in_batches(engine, table, unwanted)
    while _prune_some_matches(engine, now):
        yield
    yield from prune_publications(engine, now)
    yield from prune_archive(engine, now)


def _prune_some_matches(engine: Engine, now: datetime) -> bool:
    with engine.connect() as connection:
        are_more = prune_matches(connection, now.timestamp(), MATCH_BATCH)
        commit_in_turn(connection)
    return are_more
