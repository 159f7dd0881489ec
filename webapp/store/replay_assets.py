"""The art and sound that replays need. Each edition of a file is stored once, and kept while a replay names it."""

import time
from collections.abc import Collection, Iterator
from datetime import datetime, timedelta

from sqlalchemy import Column, Connection, Double, Engine, LargeBinary, String, Table, select

from webapp.store.db.batches import batches
from webapp.store.db.database import read_in_turn
from webapp.store.db.tables import metadata
from webapp.store.db.upsert import upsert
from webapp.store.replays import UNSHARED_LIFE, files_named, replays

Edition = tuple[str, str]  # a file's path and hash

RENEW_SECONDS = 86_400  # whoever uses an edition says so at least this often
IDLE_LIFE = UNSHARED_LIFE + timedelta(days=5)  # longer than any unfinished fight keeps its rounds

archive = Table(
    "archive",
    metadata,
    Column("path", String(300), primary_key=True),
    Column("hash", String(16), primary_key=True),
    Column("body", LargeBinary, nullable=False),
    Column("used", Double, nullable=False, server_default="0", index=True),  # seconds since 1970
)


def editions_in_use(connection: Connection, paths: Collection[str]) -> set[Edition]:
    """The editions of these files that are stored, and need no renewing yet."""
    is_fresh = archive.c.path.in_(paths), archive.c.used > time.time() - RENEW_SECONDS
    return {
        (path, digest) for path, digest in connection.execute(select(archive.c.path, archive.c.hash).where(*is_fresh))
    }


def add_file(connection: Connection, path: str, digest: str, body: bytes) -> None:
    """Stores an edition, or renews it. Another worker may be doing the same."""
    upsert(connection, archive, {"path": path, "hash": digest, "body": body, "used": time.time()}, "used")


def find_file(connection: Connection, path: str, digest: str) -> bytes | None:
    wanted = select(archive.c.body).where(archive.c.path == path, archive.c.hash == digest)
    return read_in_turn(connection, wanted).first()


def prune_archive(engine: Engine, now: datetime) -> Iterator[None]:
    """Deletes the editions that have been idle, unless a replay names them. Yields after each step.

    Reading the replays is slow, so it waits until an edition is due, and then settles all that are half way there.
    """
    is_due, is_idle = (archive.c.used < (now - life).timestamp() for life in (2 * IDLE_LIFE, IDLE_LIFE))
    with engine.connect() as connection:
        if not connection.execute(select(archive.c.used).where(is_due).limit(1)).first():
            return
        idle = {
            (path, digest) for path, digest in connection.execute(select(archive.c.path, archive.c.hash).where(is_idle))
        }
    unnamed = idle.copy()
    for batch in batches(engine, replays, rows=20):
        with engine.connect() as connection:
            unnamed -= files_named(connection, batch)
        yield
        if not unnamed:
            break
    for path, digest in idle:
        change = archive.delete() if (path, digest) in unnamed else archive.update().values(used=now.timestamp())
        with engine.begin() as connection:
            connection.execute(change.where(archive.c.path == path, archive.c.hash == digest, is_idle))
        yield
