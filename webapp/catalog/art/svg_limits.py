"""Tells when a drawing could exhaust a browser or the renderer of previews."""

import re
from xml.etree.ElementTree import Element

from webapp.catalog.art.flaws import TooLargeError

LARGEST_SVG = 4 * 1024 * 1024
DEEPEST = 100
MOST_ELEMENTS = 100_000
_TOO_MANY = f"has over the limit of {MOST_ELEMENTS:,} elements, counting each clone; simplify it, or export a PNG"
_REFERENCE = re.compile(r"url\(#([^)]+)\)")


def check_length(text: str) -> None:
    """Counts tags before any memory is spent on parsing them."""
    if text.count("<") - text.count("</") > MOST_ELEMENTS:
        raise TooLargeError(_TOO_MANY)


def check_depth(root: Element) -> None:
    level = [root]
    for _ in range(DEEPEST):
        if not (level := [child for parent in level for child in parent]):
            return
    raise TooLargeError(f"is nested deeper than the limit of {DEEPEST}; ungroup some of it")


def by_id(root: Element) -> dict[str, Element]:
    """Of two elements with one id, the first counts."""
    return {name: element for element in reversed(list(root.iter())) if (name := element.get("id"))}


def check_clones(root: Element) -> None:
    """Measures the drawing as it is painted, with each `<use>`, clip, mask and pattern replaced by what it names."""
    named = by_id(root)
    sizes: dict[Element, tuple[int, int]] = {}  # the count of elements, and how deep they go

    def measure(element: Element, depth: int) -> tuple[int, int]:
        if (size := sizes.get(element)) is None and depth < DEEPEST:
            count, height = 1, 0
            for inner in _painted_by(element, named):
                inner_count, inner_height = measure(inner, depth + 1)
                count, height = count + inner_count, max(height, inner_height)
            size = sizes[element] = count, height + 1
        if size is None or depth + size[1] > DEEPEST:
            raise TooLargeError(f"has a clone of itself, or clones nested deeper than the limit of {DEEPEST}")
        if size[0] > MOST_ELEMENTS:
            raise TooLargeError(_TOO_MANY)
        return size

    measure(root, 0)


def _painted_by(element: Element, named: dict[str, Element]) -> list[Element]:
    names = _REFERENCE.findall(" ".join(element.attrib.values()))
    if href := element.get("href"):
        names.append(href[1:])
    return [*element, *(named[name] for name in names if name in named)] if names else list(element)
