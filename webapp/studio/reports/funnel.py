"""How far through the story players get."""

from msgspec import Struct, convert
from sqlalchemy import Integer, cast, func, select

from webapp.game.story.milestones import END, Milestone, former_keys, milestones_of
from webapp.store.playtest.analytics_tables import editions, milestones
from webapp.studio.reports.filters import ReportFilter


class FunnelStep(Struct):
    goal: str
    reached: int
    began_here: int
    passed: int
    got_no_further: int


def funnel(filters: ReportFilter) -> list[FunnelStep]:
    """Counts the players at each goal of the chosen version, or else of today's content."""
    kept = filters.fetch(select(editions.c.milestones).where(editions.c.content == filters.version))
    steps = convert(kept[0][0], list[Milestone]) if kept else milestones_of(filters.content.game)
    return [_count(filters, step) for step in steps]


def _count(filters: ReportFilter, step: Milestone) -> FunnelStep:
    marks = (func.max(cast(mark, Integer)).label(mark.name) for mark in milestones.c["joined", "passed"])
    keys = [step.key, *(old for old, new in former_keys(filters.content).items() if new == step.key)]
    here = select(*marks).where(milestones.c.milestone.in_(keys), *filters.conditions(milestones))
    runs = here.group_by(milestones.c.run).subquery()
    [(reached, joined, passed)] = filters.fetch(
        select(func.count(), *(func.coalesce(func.sum(mark), 0) for mark in runs.c))
    )
    if step.key == END:
        return FunnelStep("The ending", reached, joined, reached, 0)
    return FunnelStep(step.text, reached, joined, passed, reached - passed)
