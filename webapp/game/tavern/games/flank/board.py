"""The board's geometry. Cells are numbered in rows from the top left, with seat 0 at the bottom."""

from functools import cache

# A direction is an index into these steps of (column, row): clockwise from up.
STEPS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
FORWARD = (0, 4)  # for each seat


def from_behind(facing: int, direction: int) -> bool:
    """Whether a blow that travels in `direction` comes from one of the three squares at a pawn's back."""
    return (direction - facing) % 8 in (7, 0, 1)


class Board:
    """Tables by cell, made once because the bots read them in their inner loops."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.cells = range(size * size)
        points = [(cell % size, cell // size) for cell in self.cells]
        self.distance = [[max(abs(x - u), abs(y - v)) for u, v in points] for x, y in points]
        self.ring = [min(x, y, size - 1 - x, size - 1 - y) for x, y in points]  # 0 at the edge
        self.rays = [[self._ray(x, y, *step) for step in STEPS] for x, y in points]
        self.direction = [{to: way for way, ray in enumerate(rays) for to in ray} for rays in self.rays]
        self.neighbours = [{ray[0]: way for way, ray in enumerate(rays) if ray} for rays in self.rays]
        self.sides = [[to for to, way in around.items() if way % 2 == 0] for around in self.neighbours]
        self.front = [
            [{to: way for to, way in around.items() if (way - facing) % 8 in (7, 0, 1)} for facing in range(8)]
            for around in self.neighbours
        ]

    def _ray(self, x: int, y: int, across: int, down: int) -> list[int]:
        points = ((x + across * steps, y + down * steps) for steps in range(1, self.size))
        return [v * self.size + u for u, v in points if 0 <= u < self.size and 0 <= v < self.size]

    def lines(self, cell: int, reach: int) -> list[int]:
        """The cells within reach along rows, columns and diagonals."""
        return [to for ray in self.rays[cell] for to in ray[:reach]]

    def path(self, start: int, end: int) -> list[int]:
        """The cells after `start`, up to and including `end`, which is in line with it."""
        return self.rays[start][self.direction[start][end]][: self.distance[start][end]]

    def as_seen_by(self, seat: int, cell: int) -> int:
        """Turns a cell half round for seat 1. Doing it twice undoes it."""
        return len(self.cells) - 1 - cell if seat else cell

    def home(self, seat: int, rows: int) -> list[int]:
        """A seat's nearest rows, from its front left."""
        return [self.as_seen_by(seat, cell) for cell in self.cells[-rows * self.size :]]


@cache
def board_of(size: int) -> Board:
    return Board(size)
