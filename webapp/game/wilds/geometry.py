"""A little geometry. It uses no sines, whose last digits differ between machines."""

from math import dist

from webapp.game.dice import Dice

Point = tuple[int, int]
Segment = tuple[Point, Point]

SQUASH = 0.62  # a circle on the ground, as the camera sees it
_QUARTER = ((1, 0), (0.87, 0.5), (0.5, 0.87))
_COMPASS = [*_QUARTER, *((-y, x) for x, y in _QUARTER)]
_COMPASS += [(-x, -y) for x, y in _COMPASS]


def between(dice: Dice, least: float, most: float) -> int:
    return round(least + dice.roll() * (most - least))


def shifted(point: Point, across: float, down: float) -> Point:
    return round(point[0] + across), round(point[1] + down)


def midway(a: Point, b: Point) -> Point:
    return (a[0] + b[0]) // 2, (a[1] + b[1]) // 2


def distance_to(point: Point, segment: Segment) -> float:
    (x, y), ((ax, ay), (bx, by)) = point, segment
    along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2 or 1)
    along = min(max(along, 0), 1)
    return dist(point, (ax + along * (bx - ax), ay + along * (by - ay)))


def cross(first: Segment, second: Segment) -> bool:
    """Whether two segments cross. Sharing an end does not count."""

    def parts(line: Segment, ends: Segment) -> bool:
        (ax, ay), (bx, by) = line
        left, right = ((bx - ax) * (y - ay) - (by - ay) * (x - ax) for x, y in ends)
        return left * right < 0

    return parts(first, second) and parts(second, first)


def blob(dice: Dice, middle: Point, radius: float) -> list[Point]:
    """A lumpy circle on the ground."""
    reaches = (radius * between(dice, 78, 108) / 100 for _ in _COMPASS)
    return [shifted(middle, x * reach, y * reach * SQUASH) for (x, y), reach in zip(_COMPASS, reaches, strict=True)]
