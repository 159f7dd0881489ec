"""Notes from players to the designer, each with the moment at which it was written."""

from sqlalchemy import Boolean, Column, DateTime, Integer, LargeBinary, String, Table

from webapp.store.tables import metadata

LONGEST_NOTE = 500

notes = Table(
    "notes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("player", String(32), nullable=False, index=True),
    Column("game", String(64), nullable=False),
    Column("label", String(60), index=True),
    Column("created", DateTime(timezone=True), nullable=False),
    Column("mood", Integer, nullable=False),  # from 1, the worst, to 5
    Column("words", String(LONGEST_NOTE), nullable=False),
    Column("content", String(16), nullable=False),  # its hash
    Column("place", String(200), nullable=False),  # in words
    Column("width", Integer, nullable=False),
    Column("height", Integer, nullable=False),
    Column("commands", LargeBinary, nullable=False),  # as JSON, the oldest first
    Column("format", Integer, nullable=False),
    Column("state", LargeBinary, nullable=False),
    Column("done", Boolean, nullable=False),
)
