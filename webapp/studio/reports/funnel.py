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


def funnel(sieve: ReportFilter) -> list[FunnelStep]:
    """By the goals of the chosen version, or else by today's."""
    kept = sieve.ask(select(editions.c.milestones).where(editions.c.content == sieve.version))
    steps = convert(kept[0][0], list[Milestone]) if kept else milestones_of(sieve.content.game)
    return [_count(sieve, step) for step in steps]


def _count(sieve: ReportFilter, step: Milestone) -> FunnelStep:
    marks = (func.max(cast(mark, Integer)).label(mark.name) for mark in milestones.c["joined", "passed"])
    keys = [step.key, *(old for old, new in former_keys(sieve.content).items() if new == step.key)]
    here = select(*marks).where(milestones.c.milestone.in_(keys), *sieve.passes(milestones))
    runs = here.group_by(milestones.c.run).subquery()
    [(reached, joined, passed)] = sieve.ask(
        select(func.count(), *(func.coalesce(func.sum(mark), 0) for mark in runs.c))
    )
    if step.key == END:
        return FunnelStep("The ending", reached, joined, reached, 0)
    return FunnelStep(step.text, reached, joined, passed, reached - passed)
