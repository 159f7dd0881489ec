"""The coast of an island, drawn round all that must be on dry land."""

from math import dist, sqrt

from webapp.game.dice import Dice
from webapp.game.wilds.plane import Point, between
from webapp.game.wilds.trails import HEIGHT

Disc = tuple[Point, int]

CLIFF, STEP, FLATNESS = 40, 70, 0.8


class Shore:
    def __init__(self, discs: list[Disc]) -> None:
        self._discs = discs
        west, east = min(x - reach for (x, _), reach in discs), max(x + reach for (x, _), reach in discs)
        count = (east - west) // STEP
        self._columns = [west + 20 + (east - west - 40) * index // count for index in range(count + 1)]

    def _latitudes(self, x: int) -> list[int]:
        spans = ((y, reach**2 - (x - at) ** 2) for (at, y), reach in self._discs)
        return [round(y + side * sqrt(span) * FLATNESS) for y, span in spans if span > 0 for side in (-1, 1)]

    def south(self, x: int) -> int:
        """Where the outline runs, which is straight between its columns."""
        west = max(column for column in self._columns if column <= x)
        east = min(column for column in self._columns if column > x)
        near, far = max(self._latitudes(west)), max(self._latitudes(east))
        return near + (far - near) * (x - west) // (east - west)

    def outline(self, dice: Dice) -> list[tuple[int, int, int]]:
        north = [(x, min(self._latitudes(x)) - between(dice, 0, 30), CLIFF) for x in self._columns]
        south = [(x, max(self._latitudes(x)), CLIFF + between(dice, -8, 8)) for x in reversed(self._columns)]
        return north + south

    def coves(self, dice: Dice, river: int) -> list[Point]:
        """Places for sand, away from the river's mouth."""
        columns = sorted((x for x in self._columns[1:-1] if abs(x - river) > 260), key=lambda _: dice.roll())
        return [(x, self.south(x) + CLIFF) for x in columns[:2]]

    def islets(self, dice: Dice, width: int) -> list[Point]:
        found: list[Point] = []
        for _ in range(30):
            x, y = between(dice, 40, width - 40), between(dice, 220, HEIGHT - 40)
            land = [latitude for near in (x - 130, x, x + 130) for latitude in self._latitudes(near)]
            at_sea = not land or not min(land) - 150 < y < max(land) + 150
            if at_sea and all(dist((x, y), other) > 420 for other in found):
                found.append((x, y))
        return found
