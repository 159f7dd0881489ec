"""Reduces any SVG to plain SVG: one namespace, no style rules, a view box, and nothing that is fetched or run."""

import re
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from webapp.catalog.art.bitmaps import checked_media_type
from webapp.catalog.art.flaws import Flaw, TooLargeError
from webapp.catalog.art.geometry import Box, numbers, pixels

XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
SHAPES = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "use", "image", "text"}
PAINTED = {*SHAPES, "g", "svg"}  # the rest are painted only where something names them
_DEFINITIONS = {"defs", "clipPath", "linearGradient", "radialGradient", "stop", "pattern", "mask", "marker", "symbol"}
_MOTIONS = {"animate", "animateTransform", "animateMotion", "mpath", "set"}
_KEPT = PAINTED | _DEFINITIONS | _MOTIONS | {"filter", "tspan", "textPath"}
_UNSEEN = {"title", "desc", "metadata", "style", "script"}

_PLAIN_TAGS = (PAINTED | _DEFINITIONS | {"title"}) - {"image", "text"}
_ODD_ATTRIBUTE = re.compile(r"\{.*|class|on.*")
_PLAIN_STYLE = re.compile(
    r"(?:(?:--[\w-]+|fill|stroke|color|stop-color|transform-origin|transform-box):[^;]*(?:; ?|$))*"
)
_URL = re.compile(r"""url\(\s*(?:"([^"]*)"|'([^']*)'|([^()\s]*))\s*\)""")

_TEXT = "text is drawn in whatever font a player has, and not in link previews; convert it to outlines"
_LINKED = "this links to another file, which players will not get; embed it when you export"


def is_plain(root: Element, text: str) -> bool:
    """Whether `clean` has nothing to do, as in a drawing written by hand. It is much quicker to ask."""
    elements = list(root.iter())
    return (
        text.count("xmlns") == text.count('<svg xmlns="http://www.w3.org/2000/svg"') == 1
        and text.count("url(") == text.count("url(#")
        and text.count("href") == text.count(' href="#')
        and not any(odd in text for odd in ("='", "<!DOCTYPE"))
        and not ('%"' in text and re.search(r'="[-.\d]+%"', text))
        and root.attrib.keys().isdisjoint({"width", "height"})
        and {element.tag for element in elements} <= _PLAIN_TAGS
        and not any(map(_ODD_ATTRIBUTE.fullmatch, {name for element in elements for name in element.attrib}))
        and all(map(_PLAIN_STYLE.fullmatch, {element.get("style", "") for element in elements}))
    )


def clean(root: Element) -> list[Flaw]:
    """Rewrites a drawing in place, and returns what it could not keep as it was."""
    flaws: list[Flaw] = []
    if root.find(".//style") is not None or any(element.get("style") for element in root.iter()):
        from webapp.catalog.art.svg_styles import inline_styles  # with two libraries that plain art never needs

        try:
            flaws += inline_styles(root)
        except RecursionError as error:
            raise TooLargeError("has styles that are nested too deeply to read") from error
    flaws += _clean_children(root)
    for element in root.iter():
        flaws += _clean_attributes(element)
    _clean_root(root)
    return flaws


def _clean_children(parent: Element) -> Iterator[Flaw]:
    kept = []
    for child in parent:
        if child.tag == "switch":  # Illustrator offers its private data first, and then the drawing
            child[:] = [option for option in child if "requiredExtensions" not in option.attrib][:1]
        if child.tag in ("a", "switch"):
            child.tag = "g"
            for name in "href", XLINK_HREF:
                child.attrib.pop(name, None)
        if child.tag in ("text", "flowRoot") and "".join(child.itertext()).strip():
            yield Flaw(f"<{child.tag}", _TEXT)
        if child.tag in _KEPT or child.tag.startswith("fe") or (child.tag == "style" and child.text):
            kept.append(child)
            yield from _clean_children(child)
        elif child.tag not in (*_UNSEEN, "flowRoot") and not child.tag.startswith("{"):
            yield Flaw(f"<{child.tag}", f"<{child.tag}> is left out; flatten that effect, or export a PNG")
    parent[:] = kept


def _clean_attributes(element: Element) -> Iterator[Flaw]:
    if XLINK_HREF in element.attrib:
        element.attrib.setdefault("href", element.attrib[XLINK_HREF])
    for name, value in list(element.items()):
        if _ODD_ATTRIBUTE.fullmatch(name):
            del element.attrib[name]
        elif name == "id":
            element.set(name, _plain_id(value))
        elif name == "href" and value.startswith("#"):
            element.set(name, f"#{_plain_id(unquote(value[1:]))}")
        elif name == "href":
            yield from _keep_embedded_bitmap(element, value)
        elif "url(" in value:
            element.set(name, _URL.sub(_plain_url, value))
            if element.attrib[name].count("url(#") < value.count("url("):
                yield Flaw(value[:40], _LINKED)


def _plain_id(name: str) -> str:
    """An id that needs no quotes in `url()`."""
    return re.sub(r"""[\s'"()]""", "_", name)


def _plain_url(found: re.Match[str]) -> str:
    address = found[found.lastindex or 0]
    return f"url(#{_plain_id(unquote(address[1:]))})" if address.startswith("#") else "none"


def _keep_embedded_bitmap(element: Element, address: str) -> Iterator[Flaw]:
    """Writes it again under its true media type, which Photoshop gets wrong. Any other address is dropped."""
    del element.attrib["href"]
    with suppress(ValueError):
        bitmap = b64decode(unquote(address.partition(";base64,")[2]))
        if address.startswith("data:") and (media := checked_media_type(BytesIO(bitmap))):
            element.set("href", f"data:{media};base64,{b64encode(bitmap).decode()}")
            return
    embedded = "this embedded picture is left out, since it is not a PNG, JPEG, WebP or GIF"
    yield Flaw(address[:40], embedded if address.startswith("data:") else _LINKED)


def _clean_root(root: Element) -> None:
    width, height = (pixels(root.get(side, "")) or 0 for side in ("width", "height"))
    page = Box.parse(root.get("viewBox", "")) or Box.parse(f"0 0 {width} {height}")
    for name in "width", "height", "viewBox", "x", "y", "id", "version", "baseProfile":
        root.attrib.pop(name, None)
    if page:
        root.set("viewBox", str(page))
        _settle_percentages(root, page)
    # Inside the game's page, these would take its colour and blend with what is behind them.
    values = [value for element in root.iter() for value in element.attrib.values()]
    if any(value.lower() == "currentcolor" for value in values):
        root.attrib.setdefault("color", "#000")
    if any("mix-blend-mode" in value for value in values):
        root.set("style", f"isolation:isolate;{root.get('style', '')}")


def _settle_percentages(parent: Element, page: Box) -> None:
    """Turns shares of the page into lengths, since the game changes a drawing's view box."""
    sides = dict.fromkeys(("x", "cx", "rx", "width"), page.width) | dict.fromkeys(
        ("y", "cy", "ry", "height"), page.height
    )
    for child in (child for child in parent if child.tag in PAINTED):
        for name in sides.keys() & child.attrib.keys():
            if child.attrib[name].endswith("%"):
                child.set(name, f"{sum(numbers(child.attrib[name])) * sides[name] / 100:.7g}")
        if child.tag == "g":
            _settle_percentages(child, page)
