"""Matches of any kind."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, ForeignKey, Integer, LargeBinary, String

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "matches",
        Column("id", String(16), primary_key=True),
        Column("draft", Boolean, nullable=False),
        Column("kind", String(64), nullable=False),
        Column("seed", BigInteger, nullable=False),
        Column("turn_seconds", Double),
        Column("away_after", Double),
        Column("turn", Integer, nullable=False),
        Column("steps", Integer, nullable=False),
        Column("due", Double),
        Column("ended", Double, index=True),
        Column("bots_waiting", Boolean, nullable=False),
        Column("timed", Boolean, nullable=False, index=True),
        Column("changed", Double, nullable=False, index=True),
        Column("details", JSON, nullable=False),
        Column("state", LargeBinary),
        Column("terms", LargeBinary, nullable=False),
    )
    op.create_table(
        "match_seats",
        Column("match_id", String(16), ForeignKey("matches.id"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("player", String(32), index=True),
        Column("game", String(64), nullable=False),
        Column("name", String(200), nullable=False),
        Column("bot", String(64)),
        Column("details", JSON, nullable=False),
        Column("heard", Double, nullable=False),
        Column("away", Boolean, nullable=False),
    )
    op.create_table(
        "match_steps",
        Column("match_id", String(16), ForeignKey("matches.id"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("seat", Integer),
        Column("move", LargeBinary),
        Column("events", LargeBinary, nullable=False),
    )
    op.create_table(
        "match_prizes",
        Column("player", String(32), primary_key=True),
        Column("source", String(16), primary_key=True),
        Column("draft", Boolean, nullable=False),
        Column("kind", String(64), nullable=False),
        Column("game", String(64), nullable=False),
        Column("coins", Integer, nullable=False),
        Column("items", JSON, nullable=False),
        Column("details", JSON, nullable=False),
    )
    op.create_table(
        "match_workers",
        Column("id", String(16), primary_key=True),
        Column("draft", Boolean, nullable=False),
        Column("seen", Double, nullable=False),
    )
    op.create_table(
        "match_presence",
        Column("game", String(64), primary_key=True),
        Column("worker", String(16), primary_key=True),
        Column("player", String(32), nullable=False),
    )
    op.create_table(
        "match_news",
        Column("player", String(32), primary_key=True),
        Column("change", String(16), primary_key=True),
        Column("draft", Boolean, nullable=False),
        Column("worker", String(16), nullable=False),
        Column("paid", String(64)),
        Column("serial", BigInteger, index=True),
    )
    op.create_table(
        "match_counters",
        Column("serial", BigInteger, nullable=False),
        Column("time", Double, nullable=False),
    )
    op.execute("INSERT INTO match_counters (serial, time) SELECT 0, time FROM duel_desk")
