"""The core tables: secrets, players, games and links. Changing any table takes a migration."""

from sqlalchemy import BigInteger, Column, DateTime, ForeignKey, Integer, LargeBinary, MetaData, String, Table

metadata = MetaData()

secrets = Table(
    "secrets",
    metadata,
    Column("name", String(32), primary_key=True),
    Column("value", String(128), nullable=False),
)

players = Table(
    "players",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("created", DateTime(timezone=True), nullable=False),
)

games = Table(
    "games",
    metadata,
    Column("id", String(64), primary_key=True),
    Column("player", ForeignKey("players.id"), nullable=False, index=True),
    Column("version", Integer, nullable=False),
    Column("format", Integer, nullable=False),
    Column("state", LargeBinary, nullable=False),
    Column("link", String(16), index=True),  # that it is a copy of
    Column("played", DateTime(timezone=True)),
    Column("ticked", BigInteger),  # see playtest/active_time.py
    Column("active", BigInteger, nullable=False, server_default="0"),
)

links = Table(
    "links",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("kind", String(16), nullable=False),
    Column("maker", String(32), nullable=False, index=True),
    Column("created", DateTime(timezone=True), nullable=False),
    Column("format", Integer, nullable=False),
    Column("state", LargeBinary, nullable=False),
    Column("parent", String(16), index=True),  # the link whose copy it was shared from, or the note that it visits
)
