"""Start links and their testers, notes, and publications."""

from alembic import op
from sqlalchemy import Boolean, Column, DateTime, Integer, LargeBinary, String, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "labels",
        Column("name", String(60), primary_key=True),
        Column("open", Boolean, nullable=False),
        Column("created", DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "start_links",
        Column("link", String(16), primary_key=True),
        Column("label", String(60), nullable=False, index=True),
        Column("jump", LargeBinary, nullable=False),
    )
    op.create_table(
        "testers",
        Column("game", String(64), primary_key=True),
        Column("player", String(32), nullable=False, index=True),
        Column("link", String(16), nullable=False, index=True),
        Column("nickname", String(24), nullable=False),
        Column("created", DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "notes",
        Column("id", Integer, primary_key=True),
        Column("player", String(32), nullable=False, index=True),
        Column("game", String(64), nullable=False),
        Column("label", String(60), index=True),
        Column("created", DateTime(timezone=True), nullable=False),
        Column("mood", Integer, nullable=False),
        Column("words", String(500), nullable=False),
        Column("content", String(16), nullable=False),
        Column("place", String(200), nullable=False),
        Column("width", Integer, nullable=False),
        Column("height", Integer, nullable=False),
        Column("commands", LargeBinary, nullable=False),
        Column("format", Integer, nullable=False),
        Column("state", LargeBinary, nullable=False),
        Column("done", Boolean, nullable=False),
    )
    op.create_table(
        "publications",
        Column("id", Integer, primary_key=True),
        Column("created", DateTime(timezone=True), nullable=False),
        Column("content", String(16), nullable=False),
        Column("message", String(200), nullable=False),
        Column("folder", Text, nullable=False),
        Column("files", LargeBinary, nullable=False),
    )
    op.create_table(
        "published_files",
        Column("hash", String(64), primary_key=True),
        Column("body", LargeBinary, nullable=False),
    )
    op.create_table(
        "venues",
        Column("folder", Text, primary_key=True),
        Column("publication", Integer),
        Column("address", Text),
        Column("started", DateTime(timezone=True)),
    )
