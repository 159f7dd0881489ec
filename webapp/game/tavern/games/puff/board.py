"""The grid: distances and walks. Figures step along rows and columns, and reach is counted the same way."""

from collections.abc import Container

from webapp.game.tavern.games.puff.config import BLOCKED, MAT
from webapp.game.tavern.games.puff.messages import PuffBoard


class Board:
    def __init__(self, rows: tuple[str, ...]) -> None:
        self.signs = "".join(rows)
        self.view = PuffBoard(columns=len(rows[0]), rows=len(rows), blocked=self.marked(BLOCKED), mat=self.marked(MAT))
        self._places = [divmod(square, len(rows[0])) for square in range(len(self.signs))]
        self.distance = [[abs(y - row) + abs(x - column) for y, x in self._places] for row, column in self._places]
        self.neighbours = [
            [square for square, steps in enumerate(distances) if steps == 1 and self.signs[square] != BLOCKED]
            for distances in self.distance
        ]
        self.to_mat = [min(distances[square] for square in self.view.mat) for distances in self.distance]

    def marked(self, sign: str) -> tuple[int, ...]:
        return tuple(square for square, each in enumerate(self.signs) if each == sign)

    def walks(self, start: int, steps: int, enemies: Container[int]) -> dict[int, tuple[int, ...]]:
        """A shortest path to each square within so many steps. Enemies bar the way, but friends do not."""
        paths: dict[int, tuple[int, ...]] = {start: ()}
        queue = [start]
        for square in queue:
            if len(paths[square]) < steps:
                for step in self.neighbours[square]:
                    if step not in paths and step not in enemies:
                        paths[step] = (*paths[square], step)
                        queue.append(step)
        return paths

    def behind(self, square: int, seen_from: int) -> int | None:
        """The open square that lies straight on from a neighbour, if there is one."""
        beyond = 2 * square - seen_from
        return beyond if beyond in self.neighbours[square] else None
