"""Reads an SVG file into what browsers and previews are given."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring, tostring

from msgspec import Struct

from webapp.catalog.art import prop_sheets, puppet_rigs, stage_layers, svg_limits
from webapp.catalog.art.flaws import Flaw, TooLargeError
from webapp.catalog.art.geometry import Box
from webapp.catalog.art.svg_cleaning import SHAPES, clean, is_plain

NAMESPACE = "http://www.w3.org/2000/svg"
_NO_SIZE = Flaw("<svg", "this drawing states no size, so it may be cut off; give its <svg> a viewBox")
_LOOSE_CAST = Flaw("data-cast", "data-cast flies askew unless the gear is drawn round the origin of its view box")


class Drawing(Struct, frozen=True):
    markup: str  # plain SVG, which is the file's own text if that was plain already
    exported: bool = False  # it was not
    posed: bool = False  # a puppet with parts or faces of its own
    names: frozenset[str] = frozenset()  # of a puppet's faces, or of all that a sheet gives an id
    props: frozenset[str] = frozenset()  # those of a sheet's names that are drawn
    whole: bool = False  # a sheet whose page is a prop, named after the file
    flaws: tuple[Flaw, ...] = ()
    excess: str = ""  # the limit that it is over, if any. It is then served as written.


def parse_svg(text: str) -> Element:
    """Parses a drawing, and takes SVG's namespace off its tags. Raises `ParseError`."""
    root, prefix = fromstring(text), f"{{{NAMESPACE}}}"
    for element in root.iter():
        element.tag = element.tag.removeprefix(prefix)
    return root


def write_svg(root: Element) -> str:
    root.set("xmlns", NAMESPACE)
    return tostring(root, "unicode")


def read_drawing(text: str, kind: str, name: str) -> Drawing:
    """`kind` and `name` are the file's. Raises `ParseError`, or `TooLargeError` if it is too long to parse."""
    svg_limits.check_length(text)
    try:
        return _normalised(text, kind, name)
    except TooLargeError as error:
        root = parse_svg(text)
        names = frozenset(_words(root, "data-face" if kind == "puppet" else "id"))
        return Drawing(text, posed=bool(names), names=names, props=names, excess=str(error))


def _normalised(text: str, kind: str, name: str) -> Drawing:
    root = parse_svg(text)
    svg_limits.check_depth(root)
    is_vector_sheet = kind == "sheet" and prop_sheets.is_vector_sheet(root)
    exported = not is_plain(root, text)
    flaws = clean(root) if exported else []
    svg_limits.check_clones(root)

    changed, names, props = exported, set[str](), set[str]()
    match kind:
        case "puppet":
            names = _words(root, "data-face")
            flaws += puppet_rigs.missing_pivots(root)
            if changed := exported or puppet_rigs.needs_rigging(root):
                puppet_rigs.show_first_face(root)
                if puppet_rigs.parts_of(root):
                    puppet_rigs.rig(root, by_inkscape="inkscape.org/namespaces" in text)
        case "gear" if _is_drawn_from_a_corner(root):
            changed = True
            root.set("data-fit", "")
            flaws += [_LOOSE_CAST] if "data-cast" in text else []
        case "stage" if stage_layers.is_layered(root):
            flaws += stage_layers.buried_layers(root)
            if changed := exported or stage_layers.needs_layering(root):
                stage_layers.arrange_layers(root)
        case "sheet":
            props = names = _words(root, "id")
            if not is_vector_sheet:
                changed, props = True, prop_sheets.mark_props(root, name)

    return Drawing(
        markup=write_svg(root) if changed else text,
        exported=exported,
        posed=kind == "puppet" and bool(names or puppet_rigs.parts_of(root)),
        names=frozenset(names | props),
        props=frozenset(props),
        whole="data-whole" in root.attrib,
        flaws=tuple(dict.fromkeys([*flaws, *(() if is_vector_sheet else _page_flaws(root))])),
    )


def _words(root: Element, attribute: str) -> set[str]:
    return {word for element in root.iter() for word in element.get(attribute, "").split()}


def _is_drawn_from_a_corner(gear: Element) -> bool:
    """Whether the origin is at or beyond the page's edge, and so cannot be where the gear is held."""
    page = Box.parse(gear.get("viewBox", ""))
    return page is not None and (page.x > -page.width / 10 or page.y > 0)


def _page_flaws(root: Element) -> Iterator[Flaw]:
    if root.tag != "svg":
        yield Flaw("<", "is not SVG, whatever its name says; export it as SVG")
    elif "viewBox" not in root.attrib and any(element.tag in SHAPES for element in root.iter()):
        yield _NO_SIZE
