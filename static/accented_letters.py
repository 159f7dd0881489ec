"""Builds the accented Latin letters that Fredoka lacks, such as Polish ę and Czech ř, from its own letters and marks.

`make font` runs it. The result is under the SIL Open Font License, as Fredoka is.
"""

import math
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from fontTools.fontBuilder import FontBuilder
from fontTools.misc.transform import Identity, Offset, Transform
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.recordingPen import DecomposingRecordingPen, RecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

HERE = Path(__file__).parent
SOURCES = HERE / "node_modules/@fontsource/fredoka/files"
TARGET = HERE / "src/fonts/fredoka-accented.woff2"
LETTERS = [*range(0x100, 0x180), *range(0x218, 0x21C)]  # Latin Extended-A, and Romanian's commas
OGONEK, BREVE, CARON, CEDILLA, COMMA_BELOW = "\u0328", "\u0306", "\u030c", "\u0327", "\u0326"
# The character whose glyph draws each mark above a letter.
ABOVE = {
    "\u0301": "\u0301", "\u0302": "\u02c6", "\u0303": "\u02dc", "\u0304": "\u0304", "\u0307": "\u0307",
    "\u0308": "\u0308", "\u030a": "\u02da", "\u030b": "\u02dd", CARON: "\u02c7",
}  # fmt: skip
GAP = 45  # between a letter and its mark, in thousandths of an em


@dataclass
class Shape:
    outline: RecordingPen
    advance: float = 0

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        self.outline.replay(pen := BoundsPen(None))
        return pen.bounds

    @property
    def middle(self) -> float:
        return (self.bounds[0] + self.bounds[2]) / 2

    def plus(self, mark: "Shape", place: Transform = Identity, wider: float = 0) -> "Shape":
        self.outline.replay(both := RecordingPen())
        mark.outline.replay(TransformPen(both, place))
        return Shape(both, self.advance + wider)


def shapes_of(font: TTFont) -> dict[str, Shape]:
    glyphs, shapes = font.getGlyphSet(), {}
    for code, name in font.getBestCmap().items():
        glyphs[name].draw(outline := DecomposingRecordingPen(glyphs))
        shapes[chr(code)] = Shape(outline, glyphs[name].width)
    return shapes


def arc(radius: float, weight: float, start: int, end: int) -> Shape:
    """A round-ended stroke about the origin, anticlockwise between two angles in degrees."""

    def at(distance: float, degrees: float, centre: complex = 0) -> complex:
        return centre + distance * complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))

    along, half = [start + (end - start) * step / 8 for step in range(9)], weight / 2
    points = [at(radius - half, angle) for angle in along]
    points += [at(half, end + turn, at(radius, end)) for turn in (135, 90, 45)]
    points += [at(radius + half, angle) for angle in reversed(along)]
    points += [at(half, start - turn, at(radius, start)) for turn in (45, 90, 135)]
    outline = RecordingPen()
    outline.qCurveTo(*((point.real, point.imag) for point in points), None)
    outline.closePath()
    return Shape(outline)


def accented(letter: str, mark: str, shapes: dict[str, Shape]) -> Shape:
    base = shapes[letter]
    _, bottom, right, _ = base.bounds
    if mark == OGONEK:
        stem = base.middle if letter in "IiU" else right - (150 if letter in "eE" else 80)
        return base.plus(arc(92, 104, 100, 300), Offset(stem + 10, -72))
    if mark == CEDILLA and letter in "SsTt":
        return base.plus(shapes["\xb8"], Offset(base.middle - shapes["\xb8"].middle, 0))
    comma = Shape(RecordingPen()).plus(shapes[","], Transform().scale(0.8))
    if mark in (CEDILLA, COMMA_BELOW) and letter != "g":
        return base.plus(comma, Offset(base.middle - comma.middle, bottom - GAP - comma.bounds[3]))
    if mark == CARON and letter in "dltL":  # a tall letter wears it as an apostrophe
        left = {"L": base.middle + 20, "t": right - 70}.get(letter, right + 25)
        return base.plus(comma, Offset(left - comma.bounds[0], 760 - comma.bounds[3]), 110 * (letter in "dl"))
    if mark == CEDILLA:
        accent = Shape(RecordingPen()).plus(comma, Transform().scale(-1))
    else:
        accent = arc(105, 100, 190, 350) if mark == BREVE else shapes[ABOVE[mark]]
    base = shapes["\u0131"] if letter == "i" else base
    lean = 35 if mark in "\u0301\u030b" else 0
    return base.plus(accent, Offset(base.middle + lean - accent.middle, base.bounds[3] + GAP - accent.bounds[1]))


def main() -> None:
    fonts = [TTFont(SOURCES / f"fredoka-{subset}-600-normal.woff2") for subset in ("hebrew", "latin-ext", "latin")]
    shapes = {letter: shape for font in fonts for letter, shape in shapes_of(font).items()}
    shapes["\u0110"] = shapes["\xd0"]
    made = {".notdef": Shape(RecordingPen())}
    for letter in map(chr, LETTERS):
        if letter in shapes:
            made[f"uni{ord(letter):04X}"] = shapes[letter]
        elif len(parts := normalize("NFD", letter)) == 2 and parts[0] != "j":  # Fredoka has no dotless j
            made[f"uni{ord(letter):04X}"] = accented(parts[0], parts[1], shapes)

    glyphs = {}
    for name, shape in made.items():
        shape.outline.replay(pen := TTGlyphPen(None))
        glyphs[name] = pen.glyph()
    latin, builder = fonts[-1], FontBuilder(fonts[-1]["head"].unitsPerEm)
    builder.setupGlyphOrder(list(made))
    builder.setupCharacterMap({int(name[3:], 16): name for name in made if name != ".notdef"})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics({name: (made[name].advance, getattr(glyphs[name], "xMin", 0)) for name in made})
    builder.setupHorizontalHeader(ascent=latin["hhea"].ascent, descent=latin["hhea"].descent)
    builder.setupPost(keepGlyphNames=False)
    builder.font["OS/2"], builder.font["name"] = latin["OS/2"], latin["name"]  # the metrics, copyright and licence
    builder.updateHead(created=latin["head"].created, modified=latin["head"].modified)
    builder.font.flavor, builder.font.recalcTimestamp = "woff2", False
    builder.save(TARGET)


if __name__ == "__main__":
    main()
