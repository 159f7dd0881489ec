"""Where players lose, and where they stop."""

from collections import Counter

from msgspec import Struct
from sqlalchemy import ColumnElement, func, select

from webapp.game.story.milestones import END
from webapp.store.playtest.analytics_tables import fights, runs
from webapp.studio.reports.filters import COUNTED, ReportFilter, active_since


class PlaceRecord(Struct):
    map: str
    node: str
    name: str
    losses: int
    stops: int


def stopped(filters: ReportFilter) -> list[ColumnElement[bool]]:
    """Conditions for the runs that count and were left short of the ending."""
    return [COUNTED, runs.c.milestone != END, runs.c.seen < active_since(), *filters.conditions(runs)]


def place_records(filters: ReportFilter) -> list[PlaceRecord]:
    """Losses and stops at each node, the worst first."""
    losses: Counter[tuple[str, str]] = Counter()
    stops = losses.copy()
    lost = select(fights.c.place, func.count()).where(fights.c.ending == "lost", *filters.conditions(fights))
    for names in filters.ids_in(fights.c.enemy, "enemy").values():
        for place, count in filters.fetch(lost.where(fights.c.enemy.in_(names)).group_by(fights.c.place)):
            losses[filters.current_place(place)] += count
    for place, count in filters.fetch(
        select(runs.c.place, func.count()).where(*stopped(filters)).group_by(runs.c.place)
    ):
        stops[filters.current_place(place)] += count
    spots = sorted(losses | stops, key=lambda spot: (-stops[spot], -losses[spot], spot))
    return [PlaceRecord(*spot, filters.node_name(*spot), losses[spot], stops[spot]) for spot in spots]
