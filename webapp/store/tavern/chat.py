"""The last lines said at each table. They are deleted with the table, and with the player who said them."""

from msgspec import Struct
from sqlalchemy import Boolean, Column, Connection, ForeignKey, Integer, String, Table, select

from webapp.store.db.tables import metadata

KEPT_LINES = 50

table_chat = Table(
    "table_chat",
    metadata,
    Column("match_id", ForeignKey("matches.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("player", String(32), nullable=False, index=True),
    Column("seat", Integer, nullable=False),
    Column("text", String, nullable=False),
    Column("is_phrase", Boolean, nullable=False),
)


class StoredLine(Struct, frozen=True):
    number: int
    seat: int
    text: str
    is_phrase: bool  # `text` is then its id, so that each reader has it in their own language


def add_line(connection: Connection, match: str, player: str, line: StoredLine) -> None:
    row = {name: getattr(line, name) for name in line.__struct_fields__}
    connection.execute(table_chat.insert().values(match_id=match, player=player, **row))
    connection.execute(
        table_chat.delete().filter_by(match_id=match).where(table_chat.c.number <= line.number - KEPT_LINES)
    )


def lines_at(connection: Connection, match: str) -> list[StoredLine]:
    wanted = select(*table_chat.c[StoredLine.__struct_fields__]).filter_by(match_id=match).order_by("number")
    return [StoredLine(*row) for row in connection.execute(wanted)]


def delete_lines(connection: Connection, match: str, player: str) -> None:
    connection.execute(table_chat.delete().filter_by(match_id=match, player=player))
