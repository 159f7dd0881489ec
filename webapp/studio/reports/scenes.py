"""How long players spend on each scene."""

from collections import Counter

from msgspec import Struct
from sqlalchemy import func, select

from webapp.store.playtest.analytics_tables import readings, runs
from webapp.studio.reports.filters import ReportFilter
from webapp.studio.reports.places import stopped


class SceneRecord(Struct):
    scene: str
    times_played: int
    median_seconds: float | None
    mean_seconds: float | None
    stops: int


def scene_records(filters: ReportFilter) -> list[SceneRecord]:
    """The time spent on each scene and the stops in it, the longest first."""
    stops: Counter[str] = Counter()
    reading = runs.c.scene.is_not(None), runs.c.enemy.is_(None), *stopped(filters)
    for scene, count in filters.fetch(select(runs.c.scene, func.count()).where(*reading).group_by(runs.c.scene)):
        stops[filters.renamed("scene", scene)] += count
    names = {scene: [scene] for scene in stops} | filters.ids_in(readings.c.scene, "scene")
    records = (_record(filters, scene, names[scene], stops[scene]) for scene in sorted(names))
    return sorted(
        (each for each in records if each.times_played or each.stops), key=lambda each: -(each.median_seconds or 0)
    )


def _record(filters: ReportFilter, scene: str, names: list[str], stops: int) -> SceneRecord:
    chosen = readings.c.scene.in_(names), *filters.conditions(readings)
    [(count, total)] = filters.fetch(select(func.count(), func.sum(readings.c.active)).where(*chosen))
    in_order = select(readings.c.active).where(*chosen).order_by(readings.c.active)
    middle = [ms for [ms] in filters.fetch(in_order.offset((count - 1) // 2).limit(2 - count % 2))] if count else []
    if not middle:
        return SceneRecord(scene, 0, None, None, stops)
    return SceneRecord(
        scene, count, round(sum(middle) / len(middle) / 1000, 1), round(int(total) / count / 1000, 1), stops
    )
