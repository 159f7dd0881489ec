"""How far each player has been in the Wilds: one row for all time, and one for the last daily run."""

from datetime import date

from msgspec import Struct
from msgspec.structs import asdict, replace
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
    Column("tier", Integer, nullable=False, server_default="0"),
    Column("hearts", Integer, nullable=False, server_default="0"),
)


class WildsScore(Struct, frozen=True):
    player: str
    name: str
    depth: int
    level: int  # of the story's hero, which is shown but decides nothing
    tier: int = 0  # the highest that was won
    hearts: int = 0  # left on getting that far, in a daily run


def _ordinal(day: date | None) -> int:
    return day.toordinal() if day else 0


def record(connection: Connection, score: WildsScore, day: date | None) -> None:
    """Raises the player's depth and tier of that day or, with no day, of all time. Neither is ever lowered."""
    row = depths.c
    whose = row.player == score.player, row.daily == (day is not None)
    old = connection.execute(select(row.day, row.depth, row.tier).where(*whose)).first()
    if old and old.day == _ordinal(day):
        score = replace(score, depth=max(score.depth, old.depth), tier=max(score.tier, old.tier))
    if old is None or tuple(old) < (_ordinal(day), score.depth, score.tier):
        write = depths.update().where(*whose) if old else depths.insert().values(daily=day is not None)
        connection.execute(write.values(**asdict(score), day=_ordinal(day), reached=now_ms()))


def score_of_day(engine: Engine, player: str, day: date) -> WildsScore | None:
    """The player's try of that day, if they have begun it."""
    row = depths.c
    figures = select(row.player, row.name, row.depth, row.level, row.tier, row.hearts)
    with engine.connect() as connection:
        found = connection.execute(figures.where(row.player == player, row.daily, row.day >= _ordinal(day))).first()
    return WildsScore(*found) if found else None


def deepest(engine: Engine, day: date | None, viewer: str | None, most: int = 20) -> list[tuple[int, WildsScore]]:
    """The best scores with their places, and the viewer's if it is lower. The earlier of two equals leads."""
    row, listing = depths.c, duellists.c
    order = row.tier.desc(), row.depth.desc(), row.hearts.desc(), row.reached, row.player
    place = func.row_number().over(order_by=order).label("place")
    board = (
        select(place, row.player, func.coalesce(listing.alias, row.name), row.depth, row.level, row.tier, row.hearts)
        .join_from(depths, duellists, (listing.player == row.player) & ~listing.draft)
        .where(row.day == _ordinal(day), ~listing.hidden)
        .subquery()
    )
    shown = select(board).where(or_(board.c.place <= most, board.c.player == viewer)).order_by(board.c.place)
    with engine.connect() as connection:
        return [(number, WildsScore(*rest)) for number, *rest in connection.execute(shown)]
