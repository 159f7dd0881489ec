"""Keeps a puppet's parts turning about their pivots, however a drawing program has moved them or sized the page."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement

from webapp.catalog.art.flaws import Flaw
from webapp.catalog.art.geometry import NUMBER, Box, Matrix, numbers, placing

PUPPET_PAGE = Box(0, 0, 400, 420)
_PIVOT = re.compile(rf"transform-origin: *({NUMBER})(?:px)? +({NUMBER})(?:px)? *(?:;|$)")
_PIVOT_STYLE = re.compile(r"transform-(?:origin|box):[^;]*;?")


def parts_of(root: Element) -> list[Element]:
    return [element for element in root.iter() if element.get("data-part")]


def pivot_of(part: Element) -> tuple[float, float] | None:
    """The pivot, if it is given as a point of the page."""
    style = part.get("style", "")
    found = "fill-box" not in style and _PIVOT.search(style)
    return (float(found[1]), float(found[2])) if found else None


def missing_pivots(root: Element) -> Iterator[Flaw]:
    for part in parts_of(root):
        if "transform-origin" not in part.get("style", ""):
            name, advice = part.attrib["data-part"], 'give it style="transform-origin:Xpx Ypx"'
            yield Flaw(f'data-part="{name}"', f"the part {name!r} would turn about the corner of the page; {advice}")


def needs_rigging(root: Element) -> bool:
    parts = parts_of(root)
    moved = any("transform" in part.attrib for part in parts)
    return bool(parts) and (moved or Box.parse(root.get("viewBox", "")) != PUPPET_PAGE)


def show_first_face(root: Element) -> None:
    """Hides the other moods and phases, which their artist may have left showing."""
    for element in root.iter():
        for kind, first in ("data-face", "idle"), ("data-phase", "1"):
            if kind in element.attrib:
                element.set("display", "inline" if first in element.attrib[kind].split() else "none")


def rig(root: Element, *, by_inkscape: bool) -> None:
    """Fits the page to a puppet's, and gives each part a group whose own space is that page.

    A motion replaces a part's transform, and is measured in the page's units.
    """
    page = Box.parse(root.get("viewBox", "")) or PUPPET_PAGE
    fit = placing(page, PUPPET_PAGE, min(PUPPET_PAGE.width / page.width, PUPPET_PAGE.height / page.height), 1)

    def rig_within(parent: Element, space: Matrix) -> None:
        for index, child in enumerate(parent):
            if child.get("data-part") and space.scale:
                parent[index] = _in_own_space(child, space, by_inkscape)
            inner = space @ Matrix.parse(child.get("transform", ""))
            # Gear is measured in a puppet's units too, unless the grip was already scaled to make up for the page.
            if "data-grip" in child.attrib and max(inner.scale, 1 / (inner.scale or 1)) > 1.5 and fit.scale != 1:
                child.set("transform", f"{child.get('transform', '')} scale({1 / fit.scale:.7g})".strip())
            if child.tag == "g":
                rig_within(child, inner)

    rig_within(root, fit)
    if page != PUPPET_PAGE:
        whole = Element("g", transform=str(fit))
        whole[:], root[:] = list(root), [whole]
        if portrait := Box.parse(root.get("data-portrait", "")):
            root.set("data-portrait", str(fit.box(portrait)))
        if top := numbers(root.get("data-top", "")):
            root.set("data-top", f"{fit.point(0, top[0])[1]:.7g}")
    root.set("viewBox", str(PUPPET_PAGE))


def _in_own_space(drawn: Element, space: Matrix, by_inkscape: bool) -> Element:
    """Hands a group's `data-part` and pivot to a new group round it. `space` maps its parent onto the page."""
    pivot, style, own = pivot_of(drawn), drawn.get("style", ""), Matrix.parse(drawn.get("transform", ""))
    if pivot and not by_inkscape:  # a browser applies the transform about the pivot, which Inkscape ignores
        own = own.about(*pivot)
    if space == own == Matrix():
        return drawn
    if pivot:
        pivot_style = "transform-origin:{:.7g}px {:.7g}px".format(*(space @ own).point(*pivot))
    else:
        pivot_style = "".join(_PIVOT_STYLE.findall(style))
    drawn.attrib.update(style=_PIVOT_STYLE.sub("", style), transform=str(own))
    outer = Element("g", transform=str(space.inverse()))
    part = SubElement(outer, "g", {"data-part": drawn.attrib.pop("data-part"), "style": pivot_style})
    SubElement(part, "g", transform=str(space)).append(drawn)
    return outer
