"""The roads of one map: columns of stops joined by one-way forks, then the guardian, its bridge and the way deeper.

They come from a key alone. No edit to the content can move them, and they tell nothing of what lies on them.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import count, pairwise

from webapp.game.dice import Dice
from webapp.game.wilds.geometry import Point, Segment, between, midway, shifted

ENTRY, GUARDIAN, DEEPER = "entry", "guardian", "deeper"
TOP, MIDDLE, MARGIN = 370, 640, 260
HEIGHT = 1400  # as much as an upright phone shows
STEP, LANE, BRIDGE = 180, 156, 290  # between columns, between the stops of one, and from the guardian to the exit
SHAPES = ((2, 3, 3), (3, 3, 2), (3, 2, 3))  # the stops in each column
# The roads between two columns, by their sizes. None cross, and some choices close others further on.
JOINS = {
    (2, 3): ("00 01 11 12",),
    (3, 2): ("00 10 11 21",),
    (3, 3): ("00 01 11 12 22", "00 10 11 21 22", "00 01 11 21 22", "00 10 11 12 22"),
}


@dataclass(frozen=True)
class RoadLayout:
    width: int
    spots: dict[str, Point]
    roads: list[tuple[str, str]]  # each from the nearer end
    stops: list[str]
    ford: Segment  # the one road that a river may pass under
    river: list[Point]  # from north to south

    @property
    def segments(self) -> list[Segment]:
        return [(self.spots[a], self.spots[b]) for a, b in self.roads]

    def onward(self, node: str) -> tuple[str, ...]:
        return tuple(end for start, end in self.roads if start == node)


@lru_cache(maxsize=256)
def road_layout_of(key: int) -> RoadLayout:
    dice, numbers = Dice(key), count()
    stops = [[f"s{next(numbers)}" for _ in range(size)] for size in dice.one_of(SHAPES)]
    columns = [[ENTRY], *stops, [GUARDIAN]]
    spots, middle = {}, MIDDLE
    for index, column in enumerate(columns):
        middle = min(max(middle + between(dice, -35, 35), MIDDLE - 50), MIDDLE + 50)
        for lane, name in enumerate(column):
            y = middle + round((lane - (len(column) - 1) / 2) * LANE)
            spots[name] = MARGIN + index * STEP + between(dice, -16, 16), y + between(dice, -8, 8)
    spots[DEEPER] = shifted(spots[GUARDIAN], BRIDGE, 0)
    roads = [road for near, far in pairwise([*columns, [DEEPER]]) for road in _join(dice, near, far)]
    ford = spots[GUARDIAN], spots[DEEPER]
    names = [name for column in stops for name in column]
    return RoadLayout(spots[DEEPER][0] + MARGIN, spots, roads, names, ford, _river(dice, ford))


def _join(dice: Dice, near: list[str], far: list[str]) -> list[tuple[str, str]]:
    if not (joins := JOINS.get((len(near), len(far)))):
        return [(start, end) for start in near for end in far]
    return [(near[int(pair[0])], far[int(pair[1])]) for pair in dice.one_of(joins).split()]


def _river(dice: Dice, ford: Segment) -> list[Point]:
    def course(step: int) -> list[Point]:
        line = [shifted(midway(*ford), 0, step // 2)]
        while TOP - 100 < line[-1][1] + step < HEIGHT + 200:
            sway = 15 * len(line)  # it keeps clear of the guardian and the gate
            line.append(shifted(line[-1], between(dice, -sway, sway), step))
        return line

    return [*reversed(course(-100)), *course(100)]
