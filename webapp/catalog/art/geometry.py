"""SVG's transforms, boxes and lengths."""

import math
import re
from typing import NamedTuple

NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_PIXELS_PER = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}


def numbers(text: str) -> list[float]:
    return [number for number in map(float, re.findall(NUMBER, text)) if math.isfinite(number)]


def pixels(length: str) -> float | None:
    """An absolute length, such as `210mm`, in pixels."""
    found = re.fullmatch(rf"\s*({NUMBER})([a-z]*)\s*", length)
    return float(found[1]) * _PIXELS_PER[found[2]] if found and found[2] in _PIXELS_PER else None


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @staticmethod
    def parse(text: str) -> "Box | None":
        found = numbers(text)
        return Box(*found) if len(found) == 4 and all(1e-6 < side < 1e9 for side in found[2:]) else None

    def __str__(self) -> str:
        return " ".join(f"{length:.7g}" for length in self)


class Matrix(NamedTuple):
    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    @staticmethod
    def parse(transform: str) -> "Matrix":
        """Reads a `transform` attribute. As in a browser, an invalid one does nothing."""
        matrix = Matrix()
        for name, arguments in re.findall(r"\b(\w+)\s*\(([^()]*)\)", transform):
            if (step := _step(name, numbers(arguments))) is None:
                return Matrix()
            matrix @= step
        return matrix

    def __matmul__(self, inner: "Matrix") -> "Matrix":
        linear = self._replace(e=0, f=0)
        return Matrix(*linear.point(inner.a, inner.b), *linear.point(inner.c, inner.d), *self.point(inner.e, inner.f))

    def __str__(self) -> str:
        return f"matrix({' '.join(f'{value:.7g}' for value in self)})"

    @property
    def scale(self) -> float:
        return math.sqrt(abs(self.a * self.d - self.b * self.c))

    def inverse(self) -> "Matrix":
        a, b, c, d, e, f = self
        return Matrix(*(value / (a * d - b * c) for value in (d, -b, -c, a, c * f - d * e, b * e - a * f)))

    def about(self, x: float, y: float) -> "Matrix":
        return Matrix(e=x, f=y) @ self @ Matrix(e=-x, f=-y)

    def point(self, x: float, y: float) -> tuple[float, float]:
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def box(self, box: Box) -> Box:
        """The upright box round a transformed one."""
        corners = [self.point(x, y) for x in (box.x, box.x + box.width) for y in (box.y, box.y + box.height)]
        xs, ys = zip(*corners, strict=True)
        return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def placing(page: Box, room: Box, scale: float, level: float) -> Matrix:
    """Scales a page and centres it across a room. The two meet at `level`, a share of the way down each."""
    x, y = page.x + page.width / 2, page.y + page.height * level
    return Matrix(scale, 0, 0, scale, room.width / 2 - x * scale, room.height * level - y * scale)


def _step(name: str, arguments: list[float]) -> Matrix | None:
    match name, arguments:
        case "matrix", [_, _, _, _, _, _]:
            return Matrix(*arguments)
        case "translate", [x] | [x, _]:
            return Matrix(e=x, f=sum(arguments[1:]))
        case "scale", [x] | [x, _]:
            return Matrix(a=x, d=arguments[-1])
        case "rotate", [degrees] | [degrees, _, _]:
            cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
            return Matrix(cos, sin, -sin, cos).about(*arguments[1:] or (0, 0))
        case "skewX", [degrees]:
            return Matrix(c=math.tan(math.radians(degrees)))
        case "skewY", [degrees]:
            return Matrix(b=math.tan(math.radians(degrees)))
    return None
