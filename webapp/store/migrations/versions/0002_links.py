"""Links to moments, and the copies that are played from them."""

from alembic import op
from sqlalchemy import Column, DateTime, Integer, LargeBinary, String

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "links",
        Column("id", String(16), primary_key=True),
        Column("kind", String(16), nullable=False),
        Column("maker", String(32), nullable=False, index=True),
        Column("created", DateTime(timezone=True), nullable=False),
        Column("format", Integer, nullable=False),
        Column("state", LargeBinary, nullable=False),
    )
    op.add_column("games", Column("link", String(16)))
    op.create_index("ix_games_link", "games", ["link"])
    op.add_column("games", Column("played", DateTime(timezone=True)))
