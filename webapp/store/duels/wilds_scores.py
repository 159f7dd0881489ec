"""How deep each player has been in the Wilds: one row for all time, and one for the last daily run."""

from datetime import date

from msgspec import Struct
from sqlalchemy import BigInteger, Boolean, Column, Connection, Engine, Integer, String, Table, func, or_, select

from webapp.store.db.tables import metadata
from webapp.store.duels.tables import duellists
from webapp.store.playtest.active_time import now_ms

depths = Table(
    "depths",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("daily", Boolean, primary_key=True),
    Column("day", Integer, nullable=False, index=True),  # its ordinal, or 0 for all time
    Column("name", String(200), nullable=False),
    Column("depth", Integer, nullable=False),
    Column("level", Integer, nullable=False),
    Column("reached", BigInteger, nullable=False),  # ms
)


class WildsScore(Struct, frozen=True):
    player: str
    name: str
    depth: int
    level: int


def _ordinal(day: date | None) -> int:
    return day.toordinal() if day else 0


def record(connection: Connection, score: WildsScore, day: date | None) -> None:
    """Stores a score if it is the player's best of that day or, with no day, of all time."""
    row, key = depths.c, {"player": score.player, "daily": day is not None}
    whose = [row[column] == value for column, value in key.items()]
    best = connection.execute(select(row.day, row.depth).where(*whose)).first()
    if best is None or tuple(best) < (_ordinal(day), score.depth):
        write = depths.update().where(*whose) if best else depths.insert().values(key)
        figures = {"day": _ordinal(day), "depth": score.depth, "level": score.level, "reached": now_ms()}
        connection.execute(write.values(name=score.name, **figures))


def deepest(engine: Engine, day: date | None, viewer: str | None, most: int = 20) -> list[tuple[int, WildsScore]]:
    """The best scores with their places, and the viewer's if it is lower. The earlier of two equals leads."""
    row, listing = depths.c, duellists.c
    place = func.row_number().over(order_by=(row.depth.desc(), row.reached, row.player)).label("place")
    board = (
        select(place, row.player, func.coalesce(listing.alias, row.name), row.depth, row.level)
        .join_from(depths, duellists, (listing.player == row.player) & ~listing.draft)
        .where(row.day == _ordinal(day), ~listing.hidden)
        .subquery()
    )
    shown = select(board).where(or_(board.c.place <= most, board.c.player == viewer)).order_by(board.c.place)
    with engine.connect() as connection:
        return [(number, WildsScore(*rest)) for number, *rest in connection.execute(shown)]
