"""The art and sound that replays need. Each edition of a file is stored once, and is never removed."""

from collections.abc import Collection

from sqlalchemy import Column, Connection, LargeBinary, String, Table, select

from webapp.store.db.tables import metadata
from webapp.store.db.upsert import upsert

Edition = tuple[str, str]  # a file's path and hash

archive = Table(
    "archive",
    metadata,
    Column("path", String(300), primary_key=True),
    Column("hash", String(16), primary_key=True),
    Column("body", LargeBinary, nullable=False),
)


def editions_of(connection: Connection, paths: Collection[str]) -> set[Edition]:
    found = connection.execute(select(archive.c.path, archive.c.hash).where(archive.c.path.in_(paths)))
    return {(path, digest) for path, digest in found}


def add_file(connection: Connection, path: str, digest: str, body: bytes) -> None:
    # Another worker may be storing the same file, which must not fail a player's command.
    upsert(connection, archive, {"path": path, "hash": digest, "body": body})


def find_file(connection: Connection, path: str, digest: str) -> bytes | None:
    wanted = select(archive.c.body).where(archive.c.path == path, archive.c.hash == digest)
    body: bytes | None = connection.scalar(wanted)
    return body
