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
from webapp.studio.reports.filters import ReportFilter, gone_before, moment

PAGE, BATCH = 25, 200
MOST_ERRORS = 200

# A game knows its time to the last command. Its run outlives it, if it is pruned.
_TESTERS = (
    select(
        *runs.c["id", "label", "origin", "place", "scene", "enemy", "device", "content"],
        testers.c.nickname,
        func.coalesce(games.c.active, runs.c.active),
        func.coalesce(games.c.ticked, runs.c.seen),
        *(select(func.count()).where(service.c.game == runs.c.game).scalar_subquery() for service in (errors, replays)),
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


def roster(sieve: ReportFilter, page: int) -> Roster:
    numbers = _numbers(sieve)
    pages = max(1, -(-len(numbers) // PAGE))
    page = min(max(page, 1), pages)
    return Roster(list(_testers(sieve, numbers[(page - 1) * PAGE : page * PAGE])), page, pages, browser_errors(sieve))


def everyone(sieve: ReportFilter) -> Iterator[Tester]:
    numbers = _numbers(sieve)
    for start in range(0, len(numbers), BATCH):
        yield from _testers(sieve, numbers[start : start + BATCH])


def browser_errors(sieve: ReportFilter, game: str | None = None) -> list[BrowserError]:
    """The most widespread come first."""
    chosen = [errors.c.game == game] if game else sieve.passes(errors)
    sums = select(errors.c.message, func.sum(errors.c.times), func.count(), func.max(errors.c.seen)).where(*chosen)
    ranked = sums.group_by(errors.c.message).order_by(func.count().desc(), errors.c.message).limit(MOST_ERRORS)
    return [BrowserError(message, times, count, moment(seen)) for message, times, count, seen in sieve.ask(ranked)]


def dossier(sieve: ReportFilter, number: int) -> TesterDetails | None:
    with sieve.engine.connect() as connection:
        game = connection.scalar(select(runs.c.game).where(runs.c.id == number))
        listed = recent_replays(connection, game=game) if game else []
    return TesterDetails(browser_errors(sieve, game), listed) if game else None


def _numbers(sieve: ReportFilter) -> list[int]:
    """Whoever played last comes first."""
    latest = select(runs.c.id).where(*sieve.passes(runs)).order_by(runs.c.seen.desc(), runs.c.id)
    return [number for [number] in sieve.ask(latest)]


def _testers(sieve: ReportFilter, numbers: list[int]) -> Iterator[Tester]:
    lately = gone_before()
    for row in sieve.ask(_TESTERS, numbers=numbers):
        number, label, origin, place, scene, enemy, device, version, nickname, active, seen, mishaps, tapes = row
        map_id, node = sieve.spot(place)
        reading = f"in the scene {sieve.renamed('scene', scene)}" if scene else ""
        yield Tester(
            number=number,
            nickname=nickname or "",
            label=label,
            origin=origin,
            place=f"{sieve.map_name(map_id)}: {sieve.node_name(map_id, node)}",
            doing=f"fighting {sieve.enemy_name(enemy)}" if enemy else reading,
            device=device or "",
            active_minutes=round(active / 60_000, 1),
            last_played=moment(seen),
            playing=seen >= lately,
            version=version,
            errors=mishaps,
            replays=tapes,
        )
