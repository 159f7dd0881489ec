"""Adds the tavern: each table's chat, and each player's totals and lessons."""

from alembic import op
from sqlalchemy import Boolean, Column, ForeignKey, Integer, String

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.create_table(
        "table_chat",
        Column("match_id", String(16), ForeignKey("matches.id"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("player", String(32), nullable=False, index=True),
        Column("seat", Integer, nullable=False),
        Column("text", String, nullable=False),
        Column("is_phrase", Boolean, nullable=False),
    )
    op.create_table(
        "table_totals",
        Column("player", String(32), primary_key=True),
        Column("draft", Boolean, primary_key=True),
        Column("name", String, primary_key=True),
        Column("total", Integer, nullable=False),
    )
    op.create_table(
        "table_lessons",
        Column("player", String(32), primary_key=True),
        Column("game", String, primary_key=True),
        Column("lesson", String, primary_key=True),
    )
