"""Snapshots of a content folder, and which of them each server plays.

`venues` has a row for each served folder, shared by every `sss play` that is started with it.
"""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import UTC, datetime
from hashlib import sha256

from msgspec import Struct, json
from sqlalchemy import (
    Column,
    Connection,
    DateTime,
    Double,
    Engine,
    Integer,
    LargeBinary,
    String,
    Table,
    Text,
    func,
    insert,
    select,
    update,
)

from webapp.offloading import taking_turns
from webapp.store.db.database import commit_in_turn, for_reading, read_in_turn
from webapp.store.db.tables import metadata
from webapp.store.db.upsert import in_utc, upsert

LONGEST_MESSAGE = 200

publications = Table(
    "publications",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("created", DateTime(timezone=True), nullable=False),
    Column("content", String(16), nullable=False),  # its hash
    Column("message", String(LONGEST_MESSAGE), nullable=False),
    Column("folder", Text, nullable=False),  # that it was made from
    Column("files", LargeBinary, nullable=False),  # each path with its hash, as JSON
)

published_files = Table(
    "published_files",
    metadata,
    Column("hash", String(64), primary_key=True),
    Column("body", LargeBinary, nullable=False),
    Column("stored", Double, nullable=False, server_default="0"),  # when last, in seconds since 1970
)

venues = Table(
    "venues",
    metadata,
    Column("folder", Text, primary_key=True),
    Column("publication", Integer),  # that it plays in place of its folder
    Column("address", Text),  # the server's own, for start links
    Column("started", DateTime(timezone=True)),
)


class Publication(Struct, frozen=True):
    id: int
    created: datetime
    content: str
    message: str
    folder: str


_LISTED = select(*(publications.c[name] for name in Publication.__struct_fields__)).order_by(publications.c.id.desc())


def _hashes_of(files: Mapping[str, bytes]) -> dict[str, str]:
    return {path: sha256(body).hexdigest() for path, body in taking_turns(files.items())}


def _store_file(connection: Connection, digest: str, body: bytes) -> None:
    upsert(connection, published_files, {"hash": digest, "body": body, "stored": time.time()}, "stored")


class Publications:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    def add(self, folder: str, message: str, content: str, files: Mapping[str, bytes]) -> Publication:
        """Stores a publication. It goes live for its own folder, and wherever an earlier one from that folder is."""
        hashes = _hashes_of(files)
        for path, digest in taking_turns(hashes.items()):
            # One at a time, so that no player's command waits for a whole folder to be written.
            with self.engine.begin() as connection:
                _store_file(connection, digest, files[path])
        row = {"created": datetime.now(UTC), "content": content, "message": message, "folder": folder}
        with self.engine.begin() as connection:
            adding = insert(publications).values(files=json.encode(hashes), **row).returning(publications.c.id)
            number = connection.execute(adding).scalar_one()
            earlier = select(publications.c.id).where(publications.c.folder == folder)
            connection.execute(update(venues).where(venues.c.publication.in_(earlier)).values(publication=number))
            upsert(connection, venues, {"folder": folder, "publication": number}, "publication")
        return self.all(number)[0]

    def missing_blobs(self, hashes: list[str]) -> list[str]:
        """Returns those of the hashes whose bytes are not stored."""
        with self.engine.connect() as connection:
            stored = set(connection.scalars(select(published_files.c.hash).where(published_files.c.hash.in_(hashes))))
        return [digest for digest in hashes if digest not in stored]

    def store_blobs(self, blobs: Iterable[bytes]) -> None:
        """Keeps files, or pieces of them, for a publication that is on its way."""
        with self.engine.connect() as connection:
            for digest, blob in sorted((sha256(blob).hexdigest(), blob) for blob in blobs):  # lest two uploads deadlock
                _store_file(connection, digest, blob)
            commit_in_turn(connection)

    def blob(self, digest: str) -> bytes | None:
        with self.engine.connect() as connection:
            body: bytes | None = connection.scalar(select(published_files.c.body).filter_by(hash=digest))
        return body

    def all(self, number: int | None = None) -> list[Publication]:
        """Returns the publications, the newest first. With a number, only that one, if it exists."""
        with self.engine.connect() as connection:
            rows = connection.execute(_LISTED if number is None else _LISTED.where(publications.c.id == number))
            return [Publication(row.id, in_utc(row.created), row.content, row.message, row.folder) for row in rows]

    def newest(self) -> int:
        """Returns the newest publication's number, or 0."""
        with for_reading(self.engine) as connection:
            return connection.scalar(select(func.max(publications.c.id))) or 0

    def files(self, number: int, only: str | None = None) -> Iterator[tuple[str, bytes]]:
        for path, digest in taking_turns(self._listing(number).items()):
            if only in (None, path):
                with self.engine.connect() as connection:  # and none is held while the caller works
                    body = read_in_turn(connection, select(published_files.c.body).filter_by(hash=digest)).one()
                yield path, body

    def has_files(self, number: int, files: Mapping[str, bytes]) -> bool:
        """Whether a publication has these files, byte for byte, and no others."""
        return self._listing(number) == _hashes_of(files)

    def _listing(self, number: int) -> dict[str, str]:
        with self.engine.connect() as connection:
            listed = connection.execute(select(publications.c.files).where(publications.c.id == number)).scalar_one()
        return json.decode(listed, type=dict[str, str])

    def playing(self) -> dict[str, int]:
        """Returns the publication that is live for each folder, leaving out folders that are played directly."""
        with for_reading(self.engine) as connection:
            return {row.folder: row.publication for row in connection.execute(select(venues)) if row.publication}

    def folders(self) -> set[str]:
        """Every folder that has been served or published here."""
        with self.engine.connect() as connection:
            return set(connection.scalars(select(venues.c.folder).union(select(publications.c.folder))))

    def forget_folders(self, unwanted: Callable[[str], bool]) -> None:
        """Forgets these folders and their publications. Another folder that played one goes back to its own latest."""
        folders = list(filter(unwanted, self.folders()))
        theirs = select(publications.c.id).where(publications.c.folder.in_(folders))
        own = select(func.max(publications.c.id)).where(publications.c.folder == venues.c.folder).scalar_subquery()
        with self.engine.begin() as connection:
            connection.execute(venues.delete().where(venues.c.folder.in_(folders)))
            connection.execute(update(venues).where(venues.c.publication.in_(theirs)).values(publication=own))
            connection.execute(publications.delete().where(publications.c.folder.in_(folders)))

    def set_live(self, folder: str, number: int) -> None:
        with self.engine.begin() as connection:
            upsert(connection, venues, {"folder": folder, "publication": number}, "publication")

    def withdraw(self) -> None:
        """Makes every server play its own folder again."""
        with self.engine.begin() as connection:
            connection.execute(update(venues).values(publication=None))

    def announce(self, folder: str, address: str) -> None:
        row = {"folder": folder, "address": address, "started": datetime.now(UTC)}
        with self.engine.begin() as connection:
            upsert(connection, venues, row, "address", "started")

    def started_since(self, when: datetime) -> list[str]:
        """Returns the folders with which a server has started since then."""
        with self.engine.connect() as connection:
            return list(connection.scalars(select(venues.c.folder).where(venues.c.started > when)))

    def last_started(self) -> tuple[str, str] | None:
        """Returns the folder and the address of the server that was started last."""
        latest = select(venues).where(venues.c.started.is_not(None)).order_by(venues.c.started.desc())
        with self.engine.connect() as connection:
            row = connection.execute(latest).first()
        return (row.folder, row.address) if row else None
