"""The exact odds of a battle that is fought to the end."""

from functools import lru_cache
from math import comb
from typing import NamedTuple


class Forecast(NamedTuple):
    """A battle as the side that strikes next sees it. The boats left are means over every way that it can go."""

    win: float
    own_left: float
    other_left: float

    def reversed(self) -> "Forecast":
        return Forecast(1 - self.win, self.other_left, self.own_left)


@lru_cache(maxsize=4096)
def forecast(own: int, other: int, hit_percent: int) -> Forecast:
    """Forecasts a battle in which the sides strike by turns, `own` first."""
    miss = 1 - hit_percent / 100
    own_misses, other_misses = miss**own, miss**other
    if_own_hits = _share_with_a_hit(own, other, hit_percent)
    reply = _share_with_a_hit(other, own, hit_percent)
    if_other_hits = (1 - other_misses - reply.win, reply.other_left, reply.own_left)
    # When both miss altogether the battle starts again, so that case is divided out.
    anyone_hits = 1 - own_misses * other_misses
    return Forecast(*((a + own_misses * b) / anyone_hits for a, b in zip(if_own_hits, if_other_hits, strict=True)))


def _share_with_a_hit(own: int, other: int, hit_percent: int) -> Forecast:
    """Sums the forecasts after each strike that hits, weighted by its chance."""
    hit = hit_percent / 100
    win = own_left = other_left = 0.0
    for hits in range(1, own + 1):
        chance = comb(own, hits) * hit**hits * (1 - hit) ** (own - hits)
        after = forecast(other - hits, own, hit_percent).reversed() if hits < other else Forecast(1, own, 0)
        win += chance * after.win
        own_left += chance * after.own_left
        other_left += chance * after.other_left
    return Forecast(win, own_left, other_left)


def as_percent(chance: float) -> int:
    """Rounds a chance for players. No battle is certain, so it is never 0 or 100."""
    return min(99, max(1, round(chance * 100)))
