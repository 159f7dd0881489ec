"""What outlasts a player's tables: their totals of wins and feats, and the lessons that they have had."""

from collections.abc import Iterable

from sqlalchemy import Boolean, Column, Connection, Integer, String, Table, select

from webapp.store.db.tables import metadata
from webapp.store.db.upsert import upsert

table_totals = Table(
    "table_totals",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("draft", Boolean, primary_key=True),
    Column("name", String, primary_key=True),
    Column("total", Integer, nullable=False),
)

table_lessons = Table(
    "table_lessons",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("game", String, primary_key=True),
    Column("lesson", String, primary_key=True),
)


def totals_of(connection: Connection, player: str, *, draft: bool) -> dict[str, int]:
    wanted = select(table_totals.c.name, table_totals.c.total).filter_by(player=player, draft=draft)
    return {row.name: row.total for row in connection.execute(wanted)}


def raise_total(connection: Connection, player: str, name: str, *, draft: bool) -> int:
    """Adds one, and returns the new total. Its row stays locked, so two tables that end at once take turns."""
    key = {"player": player, "draft": draft, "name": name}
    upsert(connection, table_totals, key | {"total": 0})
    connection.execute(table_totals.update().filter_by(**key).values(total=table_totals.c.total + 1))
    return int(connection.execute(select(table_totals.c.total).filter_by(**key)).scalar_one())


def lessons_of(connection: Connection, player: str, game: str) -> Iterable[str]:
    return connection.scalars(select(table_lessons.c.lesson).filter_by(player=player, game=game).order_by("lesson"))


def add_lesson(connection: Connection, player: str, game: str, lesson: str) -> None:
    upsert(connection, table_lessons, {"player": player, "game": game, "lesson": lesson})
