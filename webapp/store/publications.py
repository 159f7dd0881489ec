"""Snapshots of a content folder, and which of them each server plays."""

from sqlalchemy import Column, DateTime, Integer, LargeBinary, String, Table, Text

from webapp.store.tables import metadata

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
)

venues = Table(
    "venues",
    metadata,
    Column("folder", Text, primary_key=True),  # that `sss play` is started with
    Column("publication", Integer),  # that it plays instead
    Column("address", Text),
    Column("started", DateTime(timezone=True)),
)
