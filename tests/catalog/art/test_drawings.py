"""What the loader makes of SVG files, and what `sss check` says of them."""

from base64 import b64encode
from io import BytesIO
from pathlib import Path
from xml.etree.ElementTree import fromstring, tostring

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops
from PIL.PngImagePlugin import putchunk

from tests.support.folders import sample, write
from tests.support.pictures import EXPORTS, drawing, encoded, unlikeness
from webapp.catalog.art.drawings import parse_svg, read_drawing
from webapp.catalog.art.geometry import Matrix
from webapp.catalog.art.puppet_rigs import parts_of, pivot_of
from webapp.catalog.loading.file_listing import kind_and_id, list_files
from webapp.catalog.loading.loader import load_catalog
from webapp.catalog.review import review
from webapp.catalog.review.pictures import flawed_pictures
from webapp.folders import SHIPPED_CONTENT
from webapp.web.previews.render import picture
from webapp.web.previews.render_process import art_files

INKSCAPE = 'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" '
PAGE = f'{INKSCAPE}viewBox="0 0 400 420"'
ARM = (
    '<g data-part="arm-front" style="transform-origin:100px 200px" {}><rect x="{}" y="190" width="60" height="20"/></g>'
)
SHIPPED = {file: (SHIPPED_CONTENT / file).read_text("utf-8") for file in list_files(SHIPPED_CONTENT) if ".svg" in file}


def flaws(folder: Path, files: dict[str, str | bytes]) -> list[str]:
    found = flawed_pictures(load_catalog(write(folder, sample() | files)))
    return [f"{flaw.file}:{flaw.line}: {flaw.message}" for flaw in found]


def test_the_shipped_art_is_served_as_it_is_written() -> None:
    read = {file: read_drawing(text, *kind_and_id(file)) for file, text in SHIPPED.items() if "/emblem-" not in file}
    assert [file for file, art in read.items() if art.markup != SHIPPED[file] or art.flaws] == []


@pytest.mark.parametrize(
    "files",
    [
        ["art/puppets/hero.svg", "art/stages/dock.svg", "art/gear/pot-lid.svg"],
        pytest.param([file for file in SHIPPED if "/props/" not in file], marks=pytest.mark.soak),
    ],
)
def test_shipped_art_that_inkscape_has_saved_looks_the_same_and_has_no_flaws(tmp_path: Path, files: list[str]) -> None:
    saved = {file: SHIPPED[file].replace("<svg ", f"<svg {INKSCAPE}").replace("/>", " />") for file in files}
    for file, text in saved.items():
        markup = read_drawing(text, *kind_and_id(file)).markup
        before, after = (picture(each.encode(), 200).convert("RGBa") for each in (SHIPPED[file], markup))
        assert max(high for _, high in ImageChops.difference(before, after).getextrema()) < 40, file
    assert flaws(tmp_path, saved) == []


def test_ordinary_exports_pass_without_a_word(tmp_path: Path) -> None:
    files = {f"art/{kind}/{name}.svg": text for name, text in EXPORTS.items() for kind in ("gear", "props", "stages")}
    assert flaws(tmp_path, files) == []


@pytest.mark.parametrize(
    ("attributes", "shapes", "pivot"),
    [
        (PAGE, ARM.format('transform="translate(30,-10)"', 90), (130, 190)),
        (PAGE, ARM.format('transform="rotate(90,100,100)"', 90), (0, 100)),
        ('viewBox="0 0 400 420"', ARM.format('transform="rotate(90)"', 90), (100, 200)),
        (PAGE, f'<g transform="matrix(-1,0,0,1,400,20)">{ARM.format("", 90)}</g>', (300, 220)),
        (f'{INKSCAPE}viewBox="0 0 200 210"', ARM.format("", 90), (200, 400)),
    ],
)
def test_a_moved_part_takes_its_pivot_along(attributes: str, shapes: str, pivot: tuple[int, int]) -> None:
    root = parse_svg(read_drawing(drawing(shapes, attributes), "puppet", "it").markup)
    [part], parents = parts_of(root), {child: parent for parent in root.iter() for child in parent}
    assert pivot_of(part) == pytest.approx(pivot, abs=0.01)
    space, group = Matrix(), part
    while group is not root:
        space, group = Matrix.parse(group.get("transform", "")) @ space, parents[group]
    assert ("transform" in part.attrib, space) == (False, pytest.approx(Matrix(), abs=1e-4)), "where motions are made"


def test_gear_keeps_its_size_in_a_puppet_drawn_in_millimetres() -> None:
    shapes = '<g data-part="root"><g data-grip="sword" transform="translate(25 70)"/></g>'
    root = parse_svg(read_drawing(drawing(shapes, 'viewBox="0 0 100 105" data-top="10"'), "puppet", "it").markup)
    grip = Matrix.parse(root.find(".//*[@data-grip]").get("transform"))
    assert (Matrix(4, 0, 0, 4) @ grip, root.get("data-top")) == (Matrix(e=100, f=280), "40")


@pytest.mark.parametrize("name", EXPORTS)
def test_a_layered_stage_is_only_definitions_and_groups_and_looks_the_same(name: str) -> None:
    plain, layered = (EXPORTS[name].replace('id="art"', f'id="art" {mark}') for mark in ("", 'data-layer="back"'))
    markups = [read_drawing(text, "stage", name).markup for text in (plain, layered)]
    root = parse_svg(markups[1])
    assert (root.get("viewBox"), [child.tag for child in root]) == ("0 0 1600 1600", ["defs", "g"])
    paper = Image.new("RGBA", (240, 240), "white")
    assert unlikeness(*(Image.alpha_composite(paper, picture(markup.encode(), 240)) for markup in markups)) < 0.01


def test_only_the_first_face_shows_and_the_game_can_change_it() -> None:
    faces = '<g data-face="idle" style="display:none"/><g data-face="cross" style="display:inline;opacity:1"/>'
    idle, cross = parse_svg(read_drawing(drawing(faces), "puppet", "it").markup)
    assert [(face.get("display"), face.get("style")) for face in (idle, cross)] == [("inline", None), ("none", None)]


def test_nothing_that_runs_or_fetches_is_served() -> None:
    shapes = """<script>x()</script><a href="https://example.org"><path onclick="x()" fill="url(other.svg#a)"/></a>
    <image href="../secret.png"/><style>@import url(other.css); path { mask: url("https://example.org/m") }</style>"""
    root = parse_svg(read_drawing(drawing(shapes), "puppet", "it").markup)
    kept = [(element.tag, element.attrib) for element in root.iterfind(".//*")]
    assert kept == [("g", {}), ("path", {"fill": "none", "mask": "none"}), ("image", {})]


@pytest.mark.parametrize(
    ("folder", "attributes", "shapes", "cause"),
    [
        ("ui", PAGE, "\n<text><tspan>Inn</tspan></text>", "2: text is drawn in whatever font"),
        ("ui", PAGE, '\n<image href="file:///C:/Users/me/sky.png"/>', "2: this links to another file"),
        ("ui", PAGE, '\n<image href="data:image/tiff;base64,SUkqAA=="/>', "2: this embedded picture is left out"),
        ("ui", PAGE, "\n<foreignObject/>", "2: <foreignObject> is left out"),
        ("ui", PAGE, '\n<meshgradient id="m"/>', "2: <meshgradient> is left out"),
        ("ui", PAGE, "<style>\n@keyframes a {to {fill:url(a.svg)}}</style>", "2: @keyframes is left out"),
        ("ui", PAGE, "<style>\n.a:wobbly {}</style>", "2: the style rule for '.a:wobbly' is left out"),
        ("ui", 'width="100%"', '<circle r="900"/>', "1: this drawing states no size"),
        ("puppets", PAGE, '\n<g data-part="head"/>', "2: the part 'head' would turn about the corner"),
        ("puppets", PAGE, "\n" + ARM.format("", 300), "2: the part 'arm-front' is far from its pivot"),
        ("puppets", PAGE, ARM.format("", 90) + '<circle cx="-90" r="30"/>', "1: shapes beyond the edge of the page"),
        ("gear", PAGE, '\n<g data-cast="" display="none"/>', "2: data-cast flies askew"),
        ("stages", PAGE, '<g>\n<g data-layer="front"/></g>', "2: data-layer does nothing inside another group"),
        ("stages", PAGE, '\n<g data-life="bob" data-box="0 0 9 9"><circle r="99"/></g>', "2: this layer lies outside"),
    ],
)
def test_what_cannot_look_as_it_does_is_named(
    tmp_path: Path, folder: str, attributes: str, shapes: str, cause: str
) -> None:
    [flaw] = flaws(tmp_path, {f"art/{folder}/it.svg": drawing(shapes, attributes)})
    assert flaw.startswith(f"art/{folder}/it.svg:{cause}")


def test_a_damaged_bitmap_is_named_and_left_out_of_previews(tmp_path: Path) -> None:
    whole = encoded(Image.new("RGB", (9, 9), "teal"))
    spoilt = whole[:45] + bytes(4) + whole[49:]
    assert flaws(tmp_path, {"art/ui/it.png": spoilt}) == [
        "art/ui/it.png:1: is damaged, and cannot be shown; export it again"
    ]
    assert picture(spoilt, 9).getbbox() is None


def test_a_sheet_that_inkscape_has_saved_keeps_its_tinted_props() -> None:
    lamp = '<g id="lamp"><circle id="path7" r="9"/></g></svg>'
    text = SHIPPED["art/props/lake.svg"].replace("<svg ", f"<svg {INKSCAPE}").replace("</svg>", lamp)
    root = parse_svg(read_drawing(text, "sheet", "lake").markup)
    vectors = {element.get("id") for element in root.iterfind(".//*[@data-vector]")}
    assert vectors == read_drawing(SHIPPED["art/props/lake.svg"], "sheet", "lake").props
    assert [element.get("data-picture") for element in root.iterfind(".//*[@data-picture]")] == ["lamp"]


@pytest.mark.parametrize(
    ("prop", "cause"), [("inkscape", None), ("rect1", "is not drawn, since"), ("art", "is in the sheets 'figma' and")]
)
def test_an_id_that_a_program_gave_is_no_safe_name_for_a_prop(tmp_path: Path, prop: str, cause: str | None) -> None:
    sheets = ["figma", "inkscape"]
    files = {f"art/props/{name}.svg": EXPORTS[name] for name in sheets}
    files["scenery/world.json"] = {"sheets": sheets, "props": [{"prop": prop, "at": [1, 1]}]}
    warnings = review(load_catalog(write(tmp_path, sample() | files))).warnings
    assert [cause in warning.message for warning in warnings] == ([True] if cause else [])


ODD_VALUES = ["", "0", "1e999", "0 0 1e-300 1e300", "scale(0)", "matrix(1)", "50%", "url(", "#art", "data:;base64,A"]
ODD_VALUES += ["fill:;;:}{!important", "transform-origin:1e999px 0", "transform:rotate(1turn)", "a:" + "(" * 2000]
ATTRIBUTES = ["viewBox", "width", "transform", "style", "href", "id", "fill", "data-part", "data-grip", "data-box"]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.sampled_from(sorted(EXPORTS)),
    st.sampled_from(["puppet", "gear", "stage", "sheet"]),
    st.lists(st.tuples(st.integers(0, 40), st.sampled_from(ATTRIBUTES), st.sampled_from(ODD_VALUES)), max_size=8),
)
def test_any_value_in_any_attribute_is_read_or_refused(name: str, kind: str, edits: list[tuple[int, str, str]]) -> None:
    root = fromstring(EXPORTS[name].replace('id="art"', 'id="art" data-part="root" data-layer="back"'))
    elements = list(root.iter())
    for index, attribute, value in edits:
        elements[index % len(elements)].set(attribute, value)
    read = read_drawing(tostring(root, "unicode"), kind, name)
    served = parse_svg(read.markup).iter()
    assert read.excess or not any(element.tag.startswith("{") or "class" in element.attrib for element in served)


def doubling(element: str) -> str:
    """Thirty definitions, each of which names the last one twice."""
    return drawing('<path id="n0"/>' + "".join(element.format(this=n + 1, last=n) for n in range(30)))


def png_header(width: int, height: int) -> bytes:
    """A PNG that claims this size, and has no pixels."""
    file = BytesIO()
    file.write(b"\x89PNG\r\n\x1a\n")
    for kind, data in (b"IHDR", width.to_bytes(4) + height.to_bytes(4) + b"\1\0\0\0\0"), (b"IDAT", b""), (b"IEND", b""):
        putchunk(file, kind, data)
    return file.getvalue()


@pytest.mark.parametrize(
    ("ending", "body", "cause"),
    [
        ("png", png_header(30_000, 30_000), "has a bitmap over the limit of 16,384 pixels a side and 50 million"),
        ("png", png_header(10_000, 10_000), "has a bitmap over the limit"),
        ("png", png_header(20_000, 2), "has a bitmap over the limit"),
        ("svg", drawing(f'<image href="data:;base64,{b64encode(png_header(9000, 9000)).decode()}"/>'), "has a bitmap"),
        ("svg", drawing("<g>" * 60_000 + "</g>" * 60_000), "is nested deeper than the limit of 100"),
        ("svg", drawing("<g/>" * 100_001), "has over the limit of 100,000 elements"),
        ("svg", doubling('<g id="n{this}"><use href="#n{last}"/><use href="#n{last}"/></g>'), "has over the limit of"),
        (
            "svg",
            doubling("""<mask id="n{this}"><g style='mask:url("#n{last}")'/><g mask="url(#n{last})"/></mask>"""),
            "has over",
        ),
        ("svg", drawing('<g id="a"><use href="#a"/></g>'), "has a clone of itself"),
        (
            "svg",
            drawing("".join(f'<use id="n{n + 1}" href="#n{n}"/>' for n in range(2000))),
            "has a clone of itself, or",
        ),
    ],
    ids=lambda value: value if len(value) < 40 and isinstance(value, str) else "",
)
def test_a_picture_that_would_exhaust_a_renderer_fails_the_check_and_is_kept_from_previews(
    tmp_path: Path, ending: str, body: str | bytes, cause: str
) -> None:
    catalog = load_catalog(write(tmp_path, sample() | {f"art/ui/it.{ending}": body}))
    [fault] = review(catalog).faults
    assert (fault.file, fault.message.startswith(cause)) == (f"art/ui/it.{ending}", True)
    assert [name for name, _ in art_files(catalog.assets, {"ui/it", "ui/logo"})] == ["ui/logo"]


def test_keyframes_stay_under_a_name_that_no_other_drawing_can_take() -> None:
    def animated(frames: str) -> tuple[str, str]:
        style = f"<style>@keyframes glow {{{frames}}} .a {{fill:red; animation:glow 2s infinite}}</style>"
        sheet, lamp = parse_svg(read_drawing(drawing(f'{style}<circle class="a" r="9"/>'), "icon", "it").markup)
        name = lamp.attrib["style"].removeprefix("animation:").removesuffix(" 2s infinite")
        return name, str(sheet.text)

    name, sheet = animated("to{opacity:0}")
    assert sheet == f"@keyframes {name}{{to{{opacity:0}}}}"
    assert name != animated("to{opacity:.5}")[0]
