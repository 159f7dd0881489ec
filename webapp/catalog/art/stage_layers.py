"""Puts a layered stage in the order that the browser cuts it up in: one `<defs>`, and then only groups."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from webapp.catalog.art.flaws import Flaw
from webapp.catalog.art.geometry import Box, Matrix, placing
from webapp.catalog.art.svg_cleaning import PAINTED

STAGE_PAGE = Box(0, 0, 1600, 1600)
_FEET = 0.65  # of the way down
_MARKS = ("data-layer", "data-life", "data-box", "data-cabinet")


def is_layered(root: Element) -> bool:
    return "--trim" in root.get("style", "") or any(map(_is_layer, root.iter()))


def needs_layering(root: Element) -> bool:
    tags = [child.tag for child in root if child.tag not in ("title", "g")]
    return tags not in ([], ["defs"]) or Box.parse(root.get("viewBox", "")) != STAGE_PAGE


def buried_layers(root: Element) -> Iterator[Flaw]:
    for inner in (inner for top in root for inner in top.iterfind(".//*") if _is_layer(inner)):
        mark = "data-life" if "data-life" in inner.attrib else "data-layer"
        yield Flaw(f'{mark}="{inner.get(mark)}"', f"{mark} does nothing inside another group; move it to the top level")


def arrange_layers(root: Element) -> None:
    """Also scales the page to cover a stage's."""
    page = Box.parse(root.get("viewBox", "")) or STAGE_PAGE
    fit = placing(page, STAGE_PAGE, STAGE_PAGE.width / min(page.width, page.height), _FEET)
    definitions, layers = Element("defs"), list[Element]()
    for child in root:
        if child.tag not in PAINTED:
            definitions.append(child)
            continue
        marks = {name: child.attrib.pop(name) for name in _MARKS if name in child.attrib}
        if box := Box.parse(marks.get("data-box", "")):
            marks["data-box"] = str(fit.box(box))
        # Still neighbours share a layer, since each costs a phone memory.
        if marks or not layers or "data-box" in layers[-1].attrib or "data-life" in layers[-1].attrib:
            layers.append(Element("g", marks | ({} if fit == Matrix() else {"transform": str(fit)})))
        layers[-1].append(child)
    root[:] = [definitions, *layers]
    root.set("viewBox", str(STAGE_PAGE))


def _is_layer(element: Element) -> bool:
    return "data-layer" in element.attrib or "data-life" in element.attrib
