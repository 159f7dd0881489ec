"""A pond's hexes, read from its chart, and the ways between them."""

from collections import deque
from functools import lru_cache
from typing import Literal

HexKind = Literal["water", "buoy", "gate", "berth", "island"]
Hex = int  # an index into `Pond.places`

# A chart's letters, with the seat that each belongs to.
LEGEND: dict[str, tuple[HexKind, int | None]] = {
    "~": ("water", None),
    "o": ("buoy", None),
    "#": ("island", None),
    "A": ("gate", 0),
    "a": ("berth", 0),
    "B": ("gate", 1),
    "b": ("berth", 1),
}
# A row's hexes are two columns apart, and the next row's lie between them.
DIRECTIONS = ((-1, -1), (1, -1), (-2, 0), (2, 0), (-1, 1), (1, 1))


class Pond:
    """The geometry of one chart. Raises `ValueError` if it cannot be played on."""

    def __init__(self, chart: tuple[str, ...]) -> None:
        letters = {(x, y): letter for y, row in enumerate(chart) for x, letter in enumerate(row) if letter != " "}
        if unknown := set(letters.values()) - set(LEGEND):
            raise ValueError(f"a chart has {min(unknown)!r}, but may have only spaces and {' '.join(LEGEND)}")
        if len({(x + y) % 2 for x, y in letters}) > 1:
            raise ValueError("a chart needs a space between hexes, and each row set one column off the last")
        self.places = tuple(letters)
        self.letters = "".join(letters.values())
        if any(self.letters.count(gate) != 1 for gate in "AB") or not set("abo") <= set(self.letters):
            raise ValueError("a chart needs one A, one B, and at least one each of a, b and o")

        self.gates = (self.letters.index("A"), self.letters.index("B"))
        self.berths = (self._marked("a"), self._marked("b"))
        self.buoys = self._marked("o")
        self._water = {place: hex_ for hex_, place in enumerate(self.places) if self.letters[hex_] != "#"}
        self.neighbours = {hex_: self._round(*place) for place, hex_ in self._water.items()}
        self.distances = {hex_: self._distances_from(hex_) for hex_ in self.neighbours}
        if len(self.distances[self.gates[0]]) < len(self._water):
            raise ValueError("a chart has water that no boat can reach")

    def round_behind(self, at: Hex, facing: Hex) -> tuple[Hex, ...]:
        """The hexes round the one behind a fleet that faces a neighbour. The one behind may be dry land."""
        (x, y), (front_x, front_y) = self.places[at], self.places[facing]
        return self._round(2 * x - front_x, 2 * y - front_y)

    def _marked(self, wanted: str) -> tuple[Hex, ...]:
        return tuple(hex_ for hex_, letter in enumerate(self.letters) if letter == wanted)

    def _round(self, x: int, y: int) -> tuple[Hex, ...]:
        return tuple(self._water[x + dx, y + dy] for dx, dy in DIRECTIONS if (x + dx, y + dy) in self._water)

    def _distances_from(self, start: Hex) -> dict[Hex, int]:
        distances = {start: 0}
        queue = deque([start])
        while queue:
            here = queue.popleft()
            for there in self.neighbours[here]:
                if there not in distances:
                    distances[there] = distances[here] + 1
                    queue.append(there)
        return distances


pond_of = lru_cache(maxsize=64)(Pond)
