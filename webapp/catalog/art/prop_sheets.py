"""Marks the props of a sheet that holds more than the map's painter can draw as paths.

The browser draws each `data-picture` as an image, and each `data-vector` as it does the props of a plain sheet.
"""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement

from webapp.catalog.art.svg_cleaning import PAINTED
from webapp.catalog.art.svg_limits import by_id

_VECTOR_ATTRIBUTES = {"id", "d", "href", "fill", "stroke", "stroke-width", "opacity", "transform", "style", "data-flat"}
_VECTOR_ATTRIBUTES |= {"stroke-linecap", "stroke-linejoin", "paint-order", "data-vector"}  # which the painter ignores
_VECTOR_STYLE = re.compile(r"(?:(?:fill|stroke|stroke-width|opacity):[^;]*(?:; *|$))*")
_GENERATED_ID = re.compile(
    r"(g|layer|group|frame|vector|path|rect|rectangle|circle|ellipse|line|polyline|polygon|use|image|text|xmlid|svgid)"
    r"[\W_\d]*",
    re.IGNORECASE,
)


def is_vector_sheet(root: Element) -> bool:
    """Whether it is written as the manual's sheets are, of paths in groups with ids."""
    inner = [element for element in root.iterfind(".//*") if element.tag not in ("defs", "title")]
    return (
        root.attrib.keys() <= {"viewBox", "width", "height", "version"}
        and any(element.get("id") for element in inner)
        and all(map(_is_vector, inner))
    )


def mark_props(root: Element, sheet: str) -> set[str]:
    """Returns the props' names. The whole page is one, named after the file, unless a group has that name."""
    named, pictures, names = by_id(root), Element("defs"), set()
    for element, groups, on_page in _painted_elements(root, (), True):
        if named.get(name := element.get("id", "")) is not element:
            continue
        is_top_group = element.tag == "g" and len(groups) < 2
        if on_page and _GENERATED_ID.fullmatch(name) and not is_top_group:
            continue
        names.add(name)
        pieces = list(_with_clones(element, named))
        is_tinted = any("var(--" in piece.get("style", "") for piece in pieces)
        if all(map(_is_vector, pieces)) and (is_tinted or not on_page):
            for piece in (piece for piece in pieces if piece.get("id")):
                piece.set("data-vector", "")
        else:
            pictures.append(_picture_of(element, groups))
    if sheet not in names and any(child.tag in PAINTED for child in root):
        root.set("data-whole", "")
        names.add(sheet)
    root.set("data-exported", "")
    root.append(pictures)
    return names


def _is_vector(element: Element) -> bool:
    return (
        element.tag in ("g", "path", "use")
        and element.attrib.keys() <= _VECTOR_ATTRIBUTES
        and not any("url(" in value for value in element.attrib.values())
        and bool(_VECTOR_STYLE.fullmatch(element.get("style", "")))
    )


def _painted_elements(
    parent: Element, groups: tuple[Element, ...], on_page: bool
) -> Iterator[tuple[Element, tuple[Element, ...], bool]]:
    """Each group or shape, with the groups round it and whether it is outside `<defs>`."""
    for child in parent:
        if child.tag == "defs":
            yield from _painted_elements(child, (), False)
        # Beside its props, <defs> holds the shapes of clips and the bitmaps of patterns.
        elif child.tag in (PAINTED if on_page else ("g", "path", "use")):
            yield child, groups, on_page
            if child.tag == "g":
                yield from _painted_elements(child, (*groups, child), on_page)


def _with_clones(element: Element, named: dict[str, Element]) -> Iterator[Element]:
    for piece in element.iter():
        yield piece
        if (original := named.get(piece.get("href", "")[1:])) is not None:
            yield from _with_clones(original, named)


def _picture_of(prop: Element, groups: tuple[Element, ...]) -> Element:
    """A clone of a prop, inside copies of its groups, whose paint and transforms it takes."""
    picture = inner = Element("g", {"data-picture": prop.attrib["id"]})
    if "data-flat" in prop.attrib:
        picture.set("data-flat", "")
    for group in groups:
        inner = SubElement(inner, "g", {name: value for name, value in group.items() if name not in ("id", "display")})
    SubElement(inner, "use", href=f"#{prop.attrib['id']}")
    return picture
