"""Adds the Daily Riddle: each day's riddle, and each player's try at it."""

from alembic import op
from sqlalchemy import Boolean, Column, Integer, LargeBinary, String

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "riddles",
        Column("day", Integer, primary_key=True),
        Column("draft", Boolean, primary_key=True),
        Column("riddle", LargeBinary, nullable=False),
    )
    op.create_table(
        "riddle_tries",
        Column("player", String(32), primary_key=True),
        Column("day", Integer, primary_key=True, index=True),
        Column("draft", Boolean, primary_key=True),
        Column("picks", String, nullable=False),
        Column("score", Integer),
        Column("lost", Integer),
    )
