"""The roads of one map: a main road that winds from side to side, with loops and side branches.

They come from a key alone. No edit to the content can move them, and they tell nothing of what lies on them.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from math import dist

from webapp.game.dice import Dice
from webapp.game.wilds.geometry import Point, Segment, between, cross, distance_to, shifted

ENTRY, GUARDIAN, DEEPER = "entry", "guardian", "deeper"
TOP, BOTTOM, MARGIN = 370, 1270, 260
LEAST_HEIGHT = 1100  # more than a phone shows
NARROWEST, WIDEST = 90, 170  # between linked nodes, from left to right
NODE_ROOM, ROAD_ROOM, RIVER_ROOM = 125, 85, 95
TRIES = 40


@dataclass
class RoadLayout:
    width: int
    spots: dict[str, Point]
    roads: list[tuple[str, str]]
    main: list[str]  # from the entry to the way deeper
    ford: Segment  # the one road that a river may pass under
    river: list[Point] = field(default_factory=list)  # from north to south

    @property
    def height(self) -> int:
        return max(LEAST_HEIGHT, *(y + MARGIN for _, y in self.spots.values()))

    @property
    def segments(self) -> list[Segment]:
        return [(self.spots[a], self.spots[b]) for a, b in self.roads]

    def links(self, node: str) -> tuple[str, ...]:
        return tuple(sorted(b if a == node else a for a, b in self.roads if node in (a, b)))


@lru_cache(maxsize=256)
def trails_of(key: int) -> RoadLayout:
    dice = Dice(key)
    while True:
        trails = _main_road(dice)
        bank = next(index for index, node in enumerate(trails.main) if trails.spots[node] == trails.ford[1])
        stretches = trails.main[:bank], trails.main[bank:-2]
        loops = sum(_add_loop(dice, trails, stretch) for stretch in (*stretches, dice.one_of(stretches)))
        if loops >= 2 and sum(_add_branch(dice, trails) for _ in range(4)) >= 3:
            return _raised(trails)


def _raised(trails: RoadLayout) -> RoadLayout:
    """Moves the layout up to the horizon, and cuts its river to fit."""
    rise = TOP - min(y for _, y in trails.spots.values())
    trails.spots = {name: shifted(spot, 0, rise) for name, spot in trails.spots.items()}
    trails.ford = shifted(trails.ford[0], 0, rise), shifted(trails.ford[1], 0, rise)
    trails.river = [(x, y + rise) for x, y in trails.river if TOP - 100 < y + rise < trails.height + 200]
    return trails


def _main_road(dice: Dice) -> RoadLayout:
    count = between(dice, 13, 14)
    bank = between(dice, 4, count - 8)
    y, heading = between(dice, TOP + 150, BOTTOM - 150), dice.one_of((-1, 1))
    points = [(MARGIN, y)]
    for index in range(1, count):
        # It keeps its heading for a while, and turns back from the edges.
        climb = between(dice, 30, 140)
        if dice.chance(15) or not TOP + 120 < y + heading * climb < BOTTOM - 100:
            heading = -heading
        level = index == bank + 1
        climb = 0 if level else climb // 4 if index == count - 1 else climb
        y += heading * climb
        points.append((points[-1][0] + (WIDEST if level else between(dice, 155, 168) - climb // 3), y))
    width = points[-1][0] + MARGIN
    if dice.chance(40):
        points = [(width - x, y) for x, y in points]

    names = [ENTRY, *(f"p{index}" for index in range(1, count - 2)), GUARDIAN, DEEPER]
    ford = points[bank], points[bank + 1]
    spots = dict(zip(names, points, strict=True))
    return RoadLayout(width, spots, list(pairwise(names)), names, ford, _river(dice, ford))


def _river(dice: Dice, ford: Segment) -> list[Point]:
    def course(step: int) -> list[Point]:
        line = [((ford[0][0] + ford[1][0]) // 2, ford[0][1] + step // 2)]
        drift = between(dice, -30, 30)
        while 0 < line[-1][1] < 2 * BOTTOM:
            line.append(shifted(line[-1], drift + between(dice, -55, 55), step))
        return line

    return [*reversed(course(-100)), *course(100)]


def _add_loop(dice: Dice, trails: RoadLayout, stretch: list[str]) -> bool:
    for attempt in range(TRIES):
        span = len(stretch) - 1 - (len(stretch) - 3) * attempt // TRIES  # the widest loop that fits
        first = between(dice, 0, len(stretch) - 1 - span)
        start, end = stretch[first], stretch[first + span]
        (ax, ay), (bx, by) = trails.spots[start], trails.spots[end]
        steps, bulge = max(3, abs(bx - ax) // 105), dice.one_of((-1, 1)) * between(dice, 200, 400)
        shares = (step / steps for step in range(1, steps))
        arc = [(ax + (bx - ax) * t, ay + (by - ay) * t + bulge * 4 * t * (1 - t)) for t in shares]
        points = [(round(x) + between(dice, -10, 10), round(y) + between(dice, -25, 25)) for x, y in arc]
        if _lay(trails, start, points, end):
            return True
    return False


def _add_branch(dice: Dice, trails: RoadLayout) -> bool:
    for _ in range(TRIES):
        start = dice.one_of([node for node in trails.spots if node not in (GUARDIAN, DEEPER)])
        across, down = dice.one_of((-1, 1)), dice.one_of((-1, 1))
        points = [trails.spots[start]]
        for step in range(dice.one_of((2, 2, 3, 3, 1))):
            rise = between(dice, -40, 110) if step else between(dice, 60, 150)
            points.append(shifted(points[-1], across * between(dice, 100, 150), down * rise))
        if len(trails.links(start)) > 1 and _lay(trails, start, points[1:]):
            return True
    return False


def _lay(trails: RoadLayout, start: str, points: list[Point], end: str | None = None) -> bool:
    """Adds a road through these new nodes, if there is room for it."""
    new = {f"p{len(trails.spots) + index}": point for index, point in enumerate(points)}
    spots = trails.spots | new
    roads = list(pairwise([start, *new, *([end] if end else [])]))
    laid = [(spots[a], spots[b]) for a, b in roads]
    if not all(NARROWEST <= abs(a[0] - b[0]) <= WIDEST and NODE_ROOM <= dist(a, b) <= 240 for a, b in laid):
        return False
    if not all(MARGIN - 60 <= x <= trails.width - MARGIN + 60 and TOP <= y <= BOTTOM for x, y in points):
        return False
    old, river = trails.segments, list(pairwise(trails.river))
    lair = trails.spots[GUARDIAN], shifted(trails.spots[DEEPER], 0, -120)
    if (
        any(dist(point, spot) < NODE_ROOM for point in points for spot in trails.spots.values())
        or any(distance_to(point, lair) < 2 * ROAD_ROOM + 30 for point in points)
        or any(distance_to(point, reach) < RIVER_ROOM for point in points for reach in river)
        or any(cross(road, other) for road in laid for other in old + river)
        or any(distance_to(point, road) < ROAD_ROOM for point in points for road in old)
        or any(distance_to(spot, road) < ROAD_ROOM for spot in spots.values() for road in laid if spot not in road)
    ):
        return False
    trails.spots = spots
    trails.roads += roads
    return True
