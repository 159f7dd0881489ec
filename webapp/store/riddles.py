"""Each day's riddle, and each player's scored try at it. A draft server's are kept apart from the live ones."""

from datetime import UTC, date, datetime

from msgspec import Struct, json
from sqlalchemy import Boolean, Column, ColumnElement, Connection, Integer, LargeBinary, String, Table, func, select

from webapp.game.combat.attacks import ATTACKS, Attack
from webapp.game.riddle.config import Riddle
from webapp.store.db.tables import metadata, players
from webapp.store.db.upsert import upsert

riddles = Table(
    "riddles",
    metadata,
    Column("day", Integer, primary_key=True),  # its ordinal
    Column("draft", Boolean, primary_key=True),
    Column("riddle", LargeBinary, nullable=False),
)

riddle_tries = Table(
    "riddle_tries",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("day", Integer, primary_key=True, index=True),
    Column("draft", Boolean, primary_key=True),
    Column("picks", String, nullable=False),  # a digit for each round
    Column("score", Integer),  # the hearts kept by a win, or 0; null until the try is over
    Column("lost", Integer),  # hearts
)


class TryKey(Struct, frozen=True):
    player: str
    day: date
    draft: bool = False


class RiddleTry(Struct, frozen=True):
    picks: tuple[Attack, ...]
    score: int | None = None
    lost: int | None = None


class RiddleRecord(Struct, frozen=True):
    """A player's finished tries."""

    solved: int
    streak: int  # days in a row up to today, or up to yesterday while today's is still to play
    best_streak: int
    flawless: int  # solved without losing a heart


def stored_riddle(connection: Connection, day: date, draft: bool) -> Riddle | None:
    row = riddles.c
    stored = connection.scalar(select(row.riddle).where(row.day == day.toordinal(), row.draft == draft))
    return json.decode(stored, type=Riddle) if stored else None


def begin_try(connection: Connection, key: TryKey, riddle: Riddle) -> None:
    """Starts a try unless there is one. The day's first try stores the riddle, so that no edit can change it."""
    day = {"day": key.day.toordinal(), "draft": key.draft}
    upsert(connection, players, {"id": key.player, "created": datetime.now(UTC)})
    upsert(connection, riddles, day | {"riddle": json.encode(riddle)})
    upsert(connection, riddle_tries, day | {"player": key.player, "picks": ""})


def find_try(connection: Connection, key: TryKey) -> RiddleTry | None:
    row = connection.execute(select(riddle_tries).where(*_is(key))).first()
    return RiddleTry(tuple(ATTACKS[int(digit)] for digit in row.picks), row.score, row.lost) if row else None


def store_round(connection: Connection, key: TryKey, after: RiddleTry) -> bool:
    """Stores a try that is one pick longer. Returns False if another pick for that round came first."""
    picks = "".join(str(ATTACKS.index(pick)) for pick in after.picks)
    unchanged = riddle_tries.update().where(*_is(key), riddle_tries.c.picks == picks[:-1])
    return connection.execute(unchanged.values(picks=picks, score=after.score, lost=after.lost)).rowcount == 1


def scores_on(connection: Connection, day: date, draft: bool) -> dict[int, int]:
    """How many players finished with each score."""
    row = riddle_tries.c
    finished = row.day == day.toordinal(), row.draft == draft, row.score.is_not(None)
    counted = connection.execute(select(row.score, func.count().label("players")).where(*finished).group_by(row.score))
    return {each.score: each.players for each in counted}


def scores_of(connection: Connection, player: str, since: date, draft: bool) -> dict[date, int | None]:
    row = riddle_tries.c
    wanted = select(row.day, row.score).where(row.player == player, row.day >= since.toordinal(), row.draft == draft)
    return {date.fromordinal(day): score for day, score in connection.execute(wanted)}


def riddle_record(connection: Connection, player: str, today: date, draft: bool = False) -> RiddleRecord:
    row = riddle_tries.c
    wanted = select(row.day, row.score, row.lost).where(row.player == player, row.draft == draft)
    tries = connection.execute(wanted.where(row.score.is_not(None)).order_by(row.day)).all()
    streaks: dict[int, int] = {}  # by their last day
    for each in tries:
        streaks[each.day] = streaks.get(each.day - 1, 0) + 1
    return RiddleRecord(
        solved=sum(each.score > 0 for each in tries),
        streak=streaks.get(today.toordinal()) or streaks.get(today.toordinal() - 1, 0),
        best_streak=max(streaks.values(), default=0),
        flawless=sum(each.score > 0 and not each.lost for each in tries),
    )


def _is(key: TryKey) -> tuple[ColumnElement[bool], ...]:
    row = riddle_tries.c
    return row.player == key.player, row.day == key.day.toordinal(), row.draft == key.draft
