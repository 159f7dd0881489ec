"""Each fight's real win rate, beside the computed ones."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import sqrt

from msgspec import Struct
from sqlalchemy import func, select

from webapp.store.playtest.analytics_tables import fights
from webapp.studio.balance.cache import BalanceEntry
from webapp.studio.reports.filters import ReportFilter

Z = 1.96  # for 95%


class FightRecord(Struct):
    enemy: str
    name: str
    map: str
    fought: int  # to the end
    won: int
    lost: int
    escaped: int
    ran: int
    win_rate: float | None
    low: float | None
    high: float | None
    reader: float | None
    masher: float | None
    rounds: float | None
    level: float
    reference_level: int | None
    map_id: str


def wilson(won: int, fought: int) -> tuple[float, float]:
    """The Wilson interval of a win rate, which stays accurate for a handful of fights."""
    middle, spread = won + Z**2 / 2, Z * sqrt(won * (fought - won) / fought + Z**2 / 4)
    return round(abs(middle - spread) / (fought + Z**2), 3), round((middle + spread) / (fought + Z**2), 3)


def fight_records(filters: ReportFilter, computed: list[BalanceEntry]) -> list[FightRecord]:
    """A record for each enemy on each map, in the order of the campaign."""
    order = {(entry.meeting.enemy, entry.meeting.map): index for index, entry in enumerate(computed)}
    tallies = sorted(_tallies(filters), key=lambda each: order.get(each[:2], len(computed)))
    return [_record(filters, computed, *each) for each in tallies]


def _tallies(filters: ReportFilter) -> Iterator[tuple[str, str, Counter[str]]]:
    parts = fights.c["enemy", "place", "ending"]
    sums = select(*parts, func.count(), func.sum(fights.c.rounds), func.sum(fights.c.level)).group_by(*parts)
    for enemy, names in filters.ids_in(fights.c.enemy, "enemy").items():
        maps: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for _, place, ending, count, rounds, levels in filters.fetch(
            sums.where(fights.c.enemy.in_(names), *filters.conditions(fights))
        ):
            maps[filters.current_place(place)[0]].update(
                {ending: count, "levels": levels, "rounds": rounds * (ending != "ran")}
            )
        yield from ((enemy, map_id, tally) for map_id, tally in maps.items())


def _record(
    filters: ReportFilter, computed: list[BalanceEntry], enemy: str, map_id: str, tally: Counter[str]
) -> FightRecord:
    """Builds one enemy's record. The model players never run away, so running is left out of the rate."""
    fought = tally["won"] + tally["lost"] + tally["escaped"]
    level = tally["levels"] / (fought + tally["ran"])
    nearest = min(
        (entry for entry in computed if entry.meeting.enemy == enemy),
        key=lambda entry: (entry.meeting.map != map_id, abs(entry.meeting.hero.level - level)),
        default=None,
    )
    figures = nearest.now if nearest else None
    low, high = wilson(tally["won"], fought) if fought else (None, None)
    return FightRecord(
        enemy=enemy,
        name=filters.enemy_name(enemy),
        map=filters.map_name(map_id),
        fought=fought,
        won=tally["won"],
        lost=tally["lost"],
        escaped=tally["escaped"],
        ran=tally["ran"],
        win_rate=round(tally["won"] / fought, 3) if fought else None,
        low=low,
        high=high,
        reader=round(figures.reader.win, 3) if figures else None,
        masher=round(figures.masher.win, 3) if figures else None,
        rounds=round(tally["rounds"] / fought, 1) if fought else None,
        level=round(level, 1),
        reference_level=nearest.meeting.hero.level if nearest else None,
        map_id=map_id,
    )
