"""Searches, offers, duels and their results."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, Integer, LargeBinary, String

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    desk = op.create_table("duel_desk", Column("serial", BigInteger, nullable=False))
    op.bulk_insert(desk, [{"serial": 0}])
    op.create_table(
        "duellists",
        Column("player", String(32), primary_key=True),
        Column("serial", BigInteger, nullable=False, index=True),
        Column("game", String(64), nullable=False),
        Column("hero", JSON, nullable=False),
        Column("ranked", Boolean, nullable=False),
        Column("fighting", Boolean, nullable=False),
        Column("searching", Boolean, nullable=False, index=True),
        Column("since", Double, nullable=False),
        Column("freed", Double, nullable=False),
        Column("heard", Double, nullable=False),
        Column("duel", String(16), index=True),
        Column("notice", String(16)),
        Column("code", String(16), index=True, unique=True),
        Column("code_ends", Double, nullable=False),
        Column("awaits", String(32), index=True),
        Column("fought", JSON, nullable=False),
        Column("passed", JSON, nullable=False),
        Column("payments", Integer, nullable=False),
        Column("name", String(200), nullable=False),
        Column("alias", String(200)),
        Column("hidden", Boolean, nullable=False),
        Column("mu", Double),
        Column("sigma", Double),
        Column("wins", Integer, nullable=False),
        Column("losses", Integer, nullable=False),
    )
    op.create_table(
        "duels",
        Column("id", String(16), primary_key=True),
        Column("due", Double, index=True),
        Column("under_way", Boolean, nullable=False),
        Column("away", Boolean, nullable=False),
        Column("state", LargeBinary, nullable=False),
    )
    op.create_table(
        "duel_results",
        Column("player", String(32), primary_key=True),
        Column("duel", String(16), primary_key=True),
        Column("game", String(64), nullable=False),
        Column("rival", String(32), nullable=False),
        Column("ended", Double, nullable=False),
        Column("won", Boolean, nullable=False),
        Column("rating", Integer, nullable=False),
        Column("change", Integer, nullable=False),
        Column("coins", Integer, nullable=False),
        Column("trophies", JSON, nullable=False),
        Column("owed", Boolean, nullable=False, index=True),
    )
    op.create_table(
        "duel_workers",
        Column("id", String(16), primary_key=True),
        Column("seen", Double, nullable=False),
    )
    op.create_table(
        "duel_presence",
        Column("game", String(64), primary_key=True),
        Column("worker", String(16), primary_key=True),
        Column("player", String(32), nullable=False),
    )
