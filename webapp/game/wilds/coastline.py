"""The coast of an island, drawn round all that must be on dry land."""

from itertools import takewhile
from math import dist, sqrt

from webapp.game.dice import Dice
from webapp.game.wilds.geometry import Point, between, shifted

Disc = tuple[Point, int]

CLIFF, STEP, FLATNESS = 40, 70, 0.8


class Shore:
    def __init__(self, discs: list[Disc]) -> None:
        self._discs = discs
        west, east = min(x - reach for (x, _), reach in discs), max(x + reach for (x, _), reach in discs)
        count = (east - west) // STEP
        columns = [west + 20 + (east - west - 40) * index // count for index in range(count + 1)]
        spans = {x: self._latitudes(x) for x in columns}
        # A bay may be no steeper than this, or it would be a crack.
        self._north = [(x, min(min(ys) + abs(x - at) for at, ys in spans.items())) for x in columns]
        self._south = [(x, max(max(ys) - abs(x - at) for at, ys in spans.items())) for x in columns]

    def _latitudes(self, x: int) -> list[int]:
        spans = ((y, reach**2 - (x - at) ** 2) for (at, y), reach in self._discs)
        return [round(y + side * sqrt(span) * FLATNESS) for y, span in spans if span > 0 for side in (-1, 1)]

    def outline(self, dice: Dice) -> list[tuple[int, int, int]]:
        north = [(x, y - between(dice, 0, 30), CLIFF) for x, y in self._north]
        return north + [(x, y, CLIFF + between(dice, -8, 8)) for x, y in reversed(self._south)]

    def down_to_the_sea(self, river: list[Point]) -> list[Point]:
        """As much of a river as is on land, and then its mouth."""

        def coast(point: Point) -> Point:
            return min(self._south, key=lambda shore: abs(shore[0] - point[0]))

        course = list(takewhile(lambda point: point[1] < coast(point)[1] - 40, river))
        return [*course, coast(course[-1])]

    def coves(self, dice: Dice, mouth: Point) -> list[Point]:
        """Places for sand, away from a river's mouth."""
        coast = sorted((shore for shore in self._south[3:-3] if dist(shore, mouth) > 260), key=lambda _: dice.roll())
        return [shifted(shore, 0, CLIFF // 2) for shore in coast[:2]]

    def islets(self, dice: Dice, width: int, height: int) -> list[Point]:
        found: list[Point] = []
        for _ in range(30):
            x, y = between(dice, 40, width - 40), between(dice, 220, height - 40)
            land = [latitude for near in (x - 130, x, x + 130) for latitude in self._latitudes(near)]
            at_sea = not land or not min(land) - 190 < y < max(land) + 190
            if at_sea and all(dist((x, y), other) > 420 for other in found):
                found.append((x, y))
        return found
