"""Who is playing, where they are, and what went wrong in their browsers."""

from collections.abc import Iterator
from datetime import datetime

from msgspec import Struct
from sqlalchemy import bindparam, func, select

from webapp.store.db.tables import games
from webapp.store.playtest.analytics_tables import errors, runs
from webapp.store.playtest.start_links import testers
from webapp.store.playtest.telemetry import Origin
from webapp.store.replays import ReplaySummary, recent_replays, replays
from webapp.studio.reports.filters import ReportFilter, active_since, as_datetime

PAGE, BATCH = 25, 200
MOST_ERRORS = 200

# A game knows its time to the last command. Its run outlives it, if it is pruned.
_TESTERS = (
    select(
        *runs.c["id", "label", "origin", "place", "scene", "enemy", "device", "content"],
        testers.c.nickname,
        func.coalesce(games.c.active, runs.c.active),
        func.coalesce(games.c.ticked, runs.c.seen),
        *(select(func.count()).where(table.c.game == runs.c.game).scalar_subquery() for table in (errors, replays)),
    )
    .outerjoin(testers, testers.c.game == runs.c.game)
    .outerjoin(games, games.c.id == runs.c.game)
    .where(runs.c.id.in_(bindparam("numbers")))
    .order_by(runs.c.seen.desc(), runs.c.id)
)


class Tester(Struct):
    number: int
    nickname: str
    label: str
    origin: Origin
    place: str
    doing: str
    device: str
    active_minutes: float
    last_played: datetime
    playing: bool
    version: str
    errors: int
    replays: int


class BrowserError(Struct):
    message: str
    times: int
    games: int
    last_seen: datetime


class Roster(Struct):
    testers: list[Tester]
    page: int  # from 1
    pages: int
    errors: list[BrowserError]


class TesterDetails(Struct):
    errors: list[BrowserError]
    replays: list[ReplaySummary]


def roster(filters: ReportFilter, page: int) -> Roster:
    numbers = _numbers(filters)
    pages = max(1, -(-len(numbers) // PAGE))
    page = min(max(page, 1), pages)
    return Roster(
        list(_testers(filters, numbers[(page - 1) * PAGE : page * PAGE])), page, pages, browser_errors(filters)
    )


def all_testers(filters: ReportFilter) -> Iterator[Tester]:
    numbers = _numbers(filters)
    for start in range(0, len(numbers), BATCH):
        yield from _testers(filters, numbers[start : start + BATCH])


def browser_errors(filters: ReportFilter, game: str | None = None) -> list[BrowserError]:
    """Browser errors by message, the most widespread first."""
    chosen = [errors.c.game == game] if game else filters.conditions(errors)
    sums = select(errors.c.message, func.sum(errors.c.times), func.count(), func.max(errors.c.seen)).where(*chosen)
    ranked = sums.group_by(errors.c.message).order_by(func.count().desc(), errors.c.message).limit(MOST_ERRORS)
    return [
        BrowserError(message, times, count, as_datetime(seen)) for message, times, count, seen in filters.fetch(ranked)
    ]


def tester_details(filters: ReportFilter, number: int) -> TesterDetails | None:
    with filters.engine.connect() as connection:
        game = connection.scalar(select(runs.c.game).where(runs.c.id == number))
        listed = recent_replays(connection, game=game) if game else []
    return TesterDetails(browser_errors(filters, game), listed) if game else None


def _numbers(filters: ReportFilter) -> list[int]:
    """The ids of the filtered runs, the latest played first."""
    latest = select(runs.c.id).where(*filters.players()).order_by(runs.c.seen.desc(), runs.c.id)
    return [number for [number] in filters.fetch(latest)]


def _testers(filters: ReportFilter, numbers: list[int]) -> Iterator[Tester]:
    lately = active_since()
    for row in filters.fetch(_TESTERS, numbers=numbers):
        number, label, origin, place, scene, enemy, device, version, nickname, active, seen, failures, recorded = row
        map_id, node = filters.current_place(place)
        reading = f"in the scene {filters.renamed('scene', scene)}" if scene else ""
        yield Tester(
            number=number,
            nickname=nickname or "",
            label=label,
            origin=origin,
            place=f"{filters.map_name(map_id)}: {filters.node_name(map_id, node)}",
            doing=f"fighting {filters.enemy_name(enemy)}" if enemy else reading,
            device=device or "",
            active_minutes=round(active / 60_000, 1),
            last_played=as_datetime(seen),
            playing=seen >= lately,
            version=version,
            errors=failures,
            replays=recorded,
        )
