"""Where players lose, and where they stop."""

from collections import Counter

from msgspec import Struct
from sqlalchemy import ColumnElement, func, select

from webapp.game.story.milestones import END
from webapp.store.playtest.analytics_tables import fights, runs
from webapp.studio.reports.filters import ReportFilter, gone_before


class PlaceRecord(Struct):
    map: str
    node: str
    name: str
    losses: int
    stops: int


def stopped(sieve: ReportFilter) -> list[ColumnElement[bool]]:
    """The runs that count, and were left short of the ending."""
    counts = runs.c.origin.in_(("own", "start"))
    return [counts, runs.c.milestone != END, runs.c.seen < gone_before(), *sieve.passes(runs)]


def place_records(sieve: ReportFilter) -> list[PlaceRecord]:
    """The worst come first."""
    losses: Counter[tuple[str, str]] = Counter()
    stops = losses.copy()
    lost = select(fights.c.place, func.count()).where(fights.c.ending == "lost", *sieve.passes(fights))
    for names in sieve.subjects(fights.c.enemy, "enemy").values():
        for place, count in sieve.ask(lost.where(fights.c.enemy.in_(names)).group_by(fights.c.place)):
            losses[sieve.spot(place)] += count
    for place, count in sieve.ask(select(runs.c.place, func.count()).where(*stopped(sieve)).group_by(runs.c.place)):
        stops[sieve.spot(place)] += count
    spots = sorted(losses | stops, key=lambda spot: (-stops[spot], -losses[spot], spot))
    return [PlaceRecord(*spot, sieve.node_name(*spot), losses[spot], stops[spot]) for spot in spots]
