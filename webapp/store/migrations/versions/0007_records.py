"""Records of play, for the designer's reports."""

from typing import Any

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, Index, Integer, String, Text

revision = "0007"
down_revision = "0006"


def _stamps() -> list[Column[Any]]:
    return [
        Column("player", String(32), nullable=False, index=True),
        Column("label", String(60), nullable=False),
        Column("content", String(16), nullable=False),
    ]


def upgrade() -> None:
    op.add_column("games", Column("ticked", BigInteger))
    op.add_column("games", Column("active", BigInteger, nullable=False, server_default="0"))
    op.create_table(
        "runs",
        Column("id", Integer, primary_key=True),
        Column("game", String(64), nullable=False, unique=True),
        *_stamps(),
        Column("origin", String(8), nullable=False),
        Column("seen", BigInteger, nullable=False),
        Column("active", BigInteger, nullable=False),
        Column("place", Text, nullable=False),
        Column("milestone", String(16), nullable=False),
        Column("scene", Text),
        Column("enemy", Text),
        Column("scenes", JSON, nullable=False),
        Column("device", String(32)),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "run_milestones",
        *_stamps(),
        Column("run", Integer, nullable=False),
        Column("milestone", String(16), nullable=False),
        Column("joined", Boolean, nullable=False),
        Column("passed", Boolean, nullable=False),
        Index("ix_run_milestones_report", "milestone", "run", "label", "content", "joined", "passed"),
    )
    op.create_table(
        "run_fights",
        *_stamps(),
        Column("enemy", Text, nullable=False),
        Column("place", Text, nullable=False),
        Column("ending", String(8), nullable=False),
        Column("rounds", Integer, nullable=False),
        Column("level", Integer, nullable=False),
        Index("ix_run_fights_report", "enemy", "place", "ending", "label", "content", "rounds", "level"),
    )
    op.create_table(
        "run_scenes",
        *_stamps(),
        Column("scene", Text, nullable=False),
        Column("active", BigInteger, nullable=False),
        Index("ix_run_scenes_report", "scene", "active", "label", "content"),
    )
    op.create_table(
        "browser_errors",
        *_stamps(),
        Column("game", String(64), primary_key=True),
        Column("message", String(300), primary_key=True),
        Column("times", Integer, nullable=False),
        Column("seen", BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "editions",
        Column("content", String(16), nullable=False, index=True),
        Column("seen", BigInteger, nullable=False),
        Column("milestones", JSON, nullable=False),
    )
