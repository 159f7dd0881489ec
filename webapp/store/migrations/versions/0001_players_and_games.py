"""Players, their games, and the key that signs their cookies."""

from alembic import op
from sqlalchemy import Column, DateTime, ForeignKey, Integer, LargeBinary, String

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "secrets",
        Column("name", String(32), primary_key=True),
        Column("value", String(128), nullable=False),
    )
    op.create_table(
        "players",
        Column("id", String(32), primary_key=True),
        Column("created", DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "games",
        Column("id", String(64), primary_key=True),
        Column("player", String(32), ForeignKey("players.id"), nullable=False, index=True),
        Column("version", Integer, nullable=False),
        Column("format", Integer, nullable=False),
        Column("state", LargeBinary, nullable=False),
    )
