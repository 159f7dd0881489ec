"""Private keys and the devices that used them, cookies that have lapsed, and games that a file replaced."""

from alembic import op
from sqlalchemy import Boolean, Column, DateTime, Integer, LargeBinary, String

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "private_keys",
        Column("player", String(32), primary_key=True),
        Column("digest", String(64), nullable=False, unique=True),
    )
    op.create_table(
        "devices",
        Column("id", String(32), primary_key=True),
        Column("player", String(32), nullable=False, index=True),
    )
    op.create_table(
        "lapsed",
        Column("digest", String(64), primary_key=True),
        Column("created", DateTime(timezone=True), nullable=False, index=True),
    )
    op.create_table(
        "spares",
        Column("id", String(16), primary_key=True),
        Column("player", String(32), nullable=False, index=True),
        Column("created", DateTime(timezone=True), nullable=False),
        Column("loaded", Boolean, nullable=False),
        Column("format", Integer, nullable=False),
        Column("state", LargeBinary, nullable=False),
    )
