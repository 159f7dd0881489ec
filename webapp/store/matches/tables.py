"""The tables of matches. Times are seconds since 1970.

Rows marked `draft` belong to `sss dev` and the rest to live servers. Each kind of server runs only its own.
"""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, ForeignKey, Integer, LargeBinary, String, Table

from webapp.store.db.tables import metadata

matches = Table(
    "matches",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("draft", Boolean, nullable=False),
    Column("kind", String(64), nullable=False),
    Column("seed", BigInteger, nullable=False),
    Column("turn_seconds", Double),
    Column("away_after", Double),
    Column("turn", Integer, nullable=False),
    Column("steps", Integer, nullable=False),
    Column("due", Double),
    Column("ended", Double),
    Column("bots_waiting", Boolean, nullable=False),
    Column("timed", Boolean, nullable=False, index=True),  # it may need a worker even if nobody moves
    Column("changed", Double, nullable=False),
    Column("expires", Double, index=True),
    Column("details", JSON, nullable=False),
    Column("state", LargeBinary),
    Column("terms", LargeBinary, nullable=False),
)

seats = Table(
    "match_seats",
    metadata,
    Column("match_id", ForeignKey("matches.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("player", String(32), index=True),
    Column("game", String(64), nullable=False),
    Column("name", String(200), nullable=False),
    Column("bot", String(64)),
    Column("details", JSON, nullable=False),
    Column("heard", Double, nullable=False),
    Column("away", Boolean, nullable=False),
)

steps = Table(
    "match_steps",
    metadata,
    Column("match_id", ForeignKey("matches.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("seat", Integer),  # none for a timeout
    Column("move", LargeBinary),
    Column("events", LargeBinary, nullable=False),
)

# Those that are still owed. A prize outlives its match.
prizes = Table(
    "match_prizes",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("source", String(16), primary_key=True),  # the match
    Column("draft", Boolean, nullable=False),
    Column("kind", String(64), nullable=False),
    Column("game", String(64), nullable=False),
    Column("coins", Integer, nullable=False),
    Column("items", JSON, nullable=False),
    Column("details", JSON, nullable=False),
)

workers = Table(
    "match_workers",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("draft", Boolean, nullable=False),
    Column("seen", Double, nullable=False),
)

# Which workers hold a tab of which games.
presence = Table(
    "match_presence",
    metadata,
    Column("game", String(64), primary_key=True),
    Column("worker", String(16), primary_key=True),
    Column("player", String(32), nullable=False, index=True),
)

news = Table(
    "match_news",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("change", String(16), primary_key=True),  # random, so that two writers never wait for each other
    Column("draft", Boolean, nullable=False),
    Column("worker", String(16), nullable=False),  # that knows of it already
    Column("paid", String(64)),  # the game that a prize went into
    Column("serial", BigInteger, index=True),  # given after the commit: see feed.py
)

# One row.
counters = Table(
    "match_counters",
    metadata,
    Column("serial", BigInteger, nullable=False),  # the latest of the news
    Column("time", Double, nullable=False),  # the latest that any worker has seen
)
