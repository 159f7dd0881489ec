"""How far each player has been in the Wilds: one row for all time, and one for the last daily run."""

from datetime import date

from msgspec import Struct
from msgspec.structs import asdict, replace
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    Engine,
    Index,
    Integer,
    String,
    Table,
    func,
    or_,
    select,
    tuple_,
)

from webapp.store.db.tables import metadata
from webapp.store.duels.tables import rankings
from webapp.store.playtest.active_time import now_ms

depths = Table(
    "depths",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("daily", Boolean, primary_key=True),
    Column("day", Integer, nullable=False),  # its ordinal, or 0 for all time
    Column("name", String(200), nullable=False),
    Column("depth", Integer, nullable=False),
    Column("level", Integer, nullable=False),
    Column("reached", BigInteger, nullable=False),  # ms
    Column("tier", Integer, nullable=False, server_default="0"),
    Column("hearts", Integer, nullable=False, server_default="0"),
)
_BEST_LAST = *depths.c["tier", "depth", "hearts"], depths.c.reached.desc(), depths.c.player.desc()
Index("ix_depths_board", depths.c.day, *_BEST_LAST)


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
    row, listing = depths.c, rankings.c
    board = (
        select(row.player, func.coalesce(listing.alias, row.name), row.depth, row.level, row.tier, row.hearts)
        .join_from(depths, rankings, listing.player == row.player)
        .where(row.day == _ordinal(day), listing.hidden.is_not(True))  # as NOT, SQLite would start from every ranking
    )
    best = board.order_by(row.tier.desc(), row.depth.desc(), row.hearts.desc(), row.reached, row.player).limit(most)
    theirs = board.add_columns(row.reached).where(row.player == viewer, row.daily == (day is not None))
    with engine.connect() as connection:
        placed = [(place, WildsScore(*found)) for place, found in enumerate(connection.execute(best), 1)]
        if (
            viewer
            and all(score.player != viewer for _, score in placed)
            and (own := connection.execute(theirs).first())
        ):
            score = WildsScore(*own[:-1])
            placed.append((_count_ahead(connection, day, score, own.reached) + 1, score))
    return placed


def _count_ahead(connection: Connection, day: date | None, score: WildsScore, reached: int) -> int:
    """Counts ranges of the index, and then takes off the hidden, who are few."""
    row = depths.c
    figures, own = tuple_(row.tier, row.depth, row.hearts), (score.tier, score.depth, score.hearts)
    level = (row.tier == score.tier) & (row.depth == score.depth) & (row.hearts == score.hearts)
    ahead = (
        figures > own,
        level & (row.reached < reached),
        level & (row.reached == reached) & (row.player < score.player),
    )
    counts = [select(func.count()).where(row.day == _ordinal(day), part) for part in ahead]
    hidden = row.player.in_(select(rankings.c.player).where(rankings.c.hidden)) & (row.daily == (day is not None))
    hidden_ahead = select(func.count().filter(row.day == _ordinal(day), or_(*ahead))).where(hidden)
    return (
        sum(connection.execute(count).scalar_one() for count in counts) - connection.execute(hidden_ahead).scalar_one()
    )
