"""The leaderboard of depth in the Wilds."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Integer, String

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "depths",
        Column("player", String(32), primary_key=True),
        Column("daily", Boolean, primary_key=True),
        Column("day", Integer, nullable=False, index=True),
        Column("name", String(200), nullable=False),
        Column("depth", Integer, nullable=False),
        Column("level", Integer, nullable=False),
        Column("reached", BigInteger, nullable=False),
    )
