"""Names whatever will make a picture look other than it does in its own file."""

import re
from collections.abc import Iterator
from io import BytesIO
from xml.etree.ElementTree import Element, SubElement

from webapp.catalog.art.bitmaps import is_damaged
from webapp.catalog.art.drawings import Drawing, parse_svg, write_svg
from webapp.catalog.art.flaws import Flaw
from webapp.catalog.art.geometry import Box
from webapp.catalog.art.puppet_rigs import parts_of, pivot_of
from webapp.catalog.loading.binaries import Binary
from webapp.catalog.loading.file_listing import BITMAPS, ending_of, kind_and_id
from webapp.catalog.loading.loader import Catalog
from webapp.catalog.loading.source_files import SourceFile
from webapp.catalog.problems import Problem, problem_at

_GRID = 300  # pixels across the three pages' width that is searched for shapes
_SLACK = 0.03  # of the page, which is three such pixels
_PIVOT_REACH = 50  # how far from its shapes a part may turn, in a puppet's units
_PIVOTED_AT_THE_FEET = ("root", "shadow", "body", "legs")


def oversized_pictures(catalog: Catalog) -> Iterator[Problem]:
    for file, source in catalog.sources.items():
        if isinstance(source.data, Drawing | Binary) and source.data.excess:
            yield Problem(file, 1, 1, source.data.excess)


def flawed_pictures(catalog: Catalog) -> Iterator[Problem]:
    for file, source in catalog.sources.items():
        if ending_of(file) in BITMAPS and not source.data.excess and is_damaged(source.data.path):
            yield Problem(file, 1, 1, "is damaged, and cannot be shown; export it again")
        elif isinstance(drawing := source.data, Drawing):
            measured = _measured_flaws(drawing, kind_and_id(file)[0]) if drawing.exported else ()
            yield from (_placed(source, flaw) for flaw in (*drawing.flaws, *measured))


def _placed(source: SourceFile, flaw: Flaw) -> Problem:
    before = source.text[: max(source.text.find(flaw.near), 0)].split("\n")
    return problem_at(source.file, source.text.split("\n"), len(before), len(before[-1]) + 1, flaw.message)


def _measured_flaws(drawing: Drawing, kind: str) -> Iterator[Flaw]:
    """Those that show only once shapes are painted. A drawing program moves shapes, and not the game's marks."""
    root = parse_svg(drawing.markup)
    if not (page := Box.parse(root.get("viewBox", ""))):
        return
    is_uncropped = drawing.posed or (kind == "gear" and "data-fit" not in root.attrib)
    if is_uncropped and root.get("overflow") != "visible" and _spills(_bounds(root, list(root), page), page, page):
        advice = 'delete them, or give the <svg> overflow="visible"'
        yield Flaw("<svg", f"shapes beyond the edge of the page will show in the game; {advice}")
    for part in parts_of(root) if kind == "puppet" else ():
        name, pivot = part.attrib["data-part"], pivot_of(part)
        bounds = _bounds(root, [part], page) if pivot and name not in _PIVOTED_AT_THE_FEET else None
        if pivot and bounds and not _holds(bounds, Box(*pivot, 0, 0), _PIVOT_REACH):
            advice = "move its whole group and not the shapes in it, or correct its transform-origin"
            yield Flaw(f'data-part="{name}"', f"the part {name!r} is far from its pivot; {advice}")
    for layer in root if kind == "stage" else ():
        if (box := Box.parse(layer.get("data-box", ""))) and _spills(_bounds(root, [layer], page), box, page):
            life = layer.get("data-life", "")
            yield Flaw(f'data-life="{life}"', "this layer lies outside its data-box, and is cut off; correct the box")


def _spills(bounds: Box | None, room: Box, page: Box) -> bool:
    return bounds is not None and not _holds(room, bounds, page.width * _SLACK)


def _holds(outer: Box, inner: Box, slack: float) -> bool:
    across = outer.x - slack <= inner.x and inner.x + inner.width <= outer.x + outer.width + slack
    return across and outer.y - slack <= inner.y and inner.y + inner.height <= outer.y + outer.height + slack


def _bounds(root: Element, shown: list[Element], page: Box) -> Box | None:
    """The box round what these elements of a drawing paint, on the page or near it."""
    from PIL import Image  # with resvg, which a game of plain drawings never needs
    from resvg_py import svg_to_bytes

    side = 3 * max(page.width, page.height)
    field = Box(page.x - side / 3, page.y - side / 3, side, side)
    alone = Element("svg", root.attrib, viewBox=str(field))
    SubElement(alone, "defs").extend(root)
    alone.extend(shown)
    markup = re.sub(r"var\(--[\w-]+(?:,(?:[^()]|\([^()]*\))*)?\)", "#000", write_svg(alone))  # resvg lacks variables
    try:
        png = svg_to_bytes(markup, width=_GRID, height=_GRID, dpi=96, skip_system_fonts=True)
    except ValueError:
        return None
    if not (found := Image.open(BytesIO(png)).getbbox()):
        return None
    left, top, right, bottom = (pixel * side / _GRID for pixel in found)
    return Box(field.x + left, field.y + top, right - left, bottom - top)
