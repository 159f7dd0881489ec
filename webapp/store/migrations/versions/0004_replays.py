"""Replays, the fights that are being recorded, and the art and sound that they need."""

from alembic import op
from sqlalchemy import Boolean, Column, DateTime, Integer, LargeBinary, String, Text

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "replays",
        Column("id", String(16), primary_key=True),
        Column("player", String(32), nullable=False, index=True),
        Column("game", String(64), nullable=False, index=True),
        Column("created", DateTime(timezone=True), nullable=False),
        Column("shared", Boolean, nullable=False),
        Column("foe", Text, nullable=False),
        Column("ending", String(16), nullable=False),
        Column("rounds", Integer, nullable=False),
        Column("format", Integer, nullable=False),
        Column("tape", LargeBinary, nullable=False),
    )
    op.create_table(
        "takes",
        Column("game", String(64), primary_key=True),
        Column("version", Integer, primary_key=True),
        Column("player", String(32), nullable=False),
        Column("created", DateTime(timezone=True), nullable=False),
        Column("round", Integer, nullable=False),
        Column("take", LargeBinary, nullable=False),
    )
    op.create_table(
        "archive",
        Column("path", String(300), primary_key=True),
        Column("hash", String(16), primary_key=True),
        Column("body", LargeBinary, nullable=False),
    )
