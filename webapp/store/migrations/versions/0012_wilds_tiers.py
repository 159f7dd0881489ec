"""Adds the tier won and the hearts left to scores in the Wilds."""

from alembic import op
from sqlalchemy import Column, Integer

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    for name in "tier", "hearts":
        op.add_column("depths", Column(name, Integer, nullable=False, server_default="0"))
