"""Keeps a draft server's duels apart from live ones, and each duel's timers and each link's game with it."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, String, false

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    for table in "duellists", "duels", "duel_workers":
        op.add_column(table, Column("draft", Boolean, nullable=False, server_default=false()))
    op.add_column("duels", Column("away_after", Double, nullable=False, server_default="4"))
    op.add_column("duel_desk", Column("time", Double, nullable=False, server_default="0"))
    op.add_column("duellists", Column("code_game", String(64)))
    op.execute("UPDATE duellists SET code_game = game WHERE code IS NOT NULL")
    if op.get_bind().dialect.name != "sqlite":
        op.drop_constraint("duellists_pkey", "duellists")
    # SQLite's table is made again, and the new key must agree with the columns that it is told of.
    draft = Column("draft", Boolean, primary_key=True, server_default=false())
    with op.batch_alter_table("duellists", reflect_args=(draft,)) as batch:
        batch.create_primary_key("duellists_pkey", ["player", "draft"])
