"""Adds when each archived or published file was last wanted, so that unused ones can be pruned."""

import time

from alembic import op
from sqlalchemy import Column, Double, column, table

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    for name, stamp in ("archive", "used"), ("published_files", "stored"):
        op.add_column(name, Column(stamp, Double, nullable=False, server_default="0"))
        op.execute(table(name, column(stamp)).update().values({stamp: time.time()}))
    op.create_index("ix_archive_used", "archive", ["used"])
