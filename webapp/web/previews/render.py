"""Paints a stage and its actors into one picture, for a link's preview."""

import re
from base64 import b64encode
from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from io import BytesIO
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

from PIL import Image, ImageDraw, ImageFont, ImageOps
from resvg_py import svg_to_bytes

from webapp.catalog.art.geometry import Box
from webapp.catalog.theme.palette import Palette
from webapp.folders import BUILT_CLIENT
from webapp.game.views.types import ActorView, Look, StageView
from webapp.web.previews.render_process import FONT

WIDTH, HEIGHT = 1200, 630
GROUND = 565  # where feet stand in the picture
SPAN = 900  # pixels that actors are spread across
SVG = "{http://www.w3.org/2000/svg}"
VARIABLE = re.compile(r"var\(--([\w-]+),? *((?:[^()]|\([^()]*\))*)\)")
POSED = re.compile(rb"data-(part|face)=")
CHANGEABLE = re.compile(rb"data-(part|face|phase|grip)=|var\(--")
# The room in each grip and how far down a picture its origin is, as in static/src/pictures/gear.ts.
IN_THE_HAND = 110, 120, 0.5
HOLDS = {
    "sword": (120, 180, 0.86),
    "sorcery": (80, 80, 0.5),
    "hat": (190, 150, 0.85),
    "charm": (48, 56, 0.0),
    "pack": (170, 170, 0.5),
}
# What gear would otherwise inherit from its wearer, as in static/src/puppets/puppet.css.
FRESH_PAINT = {
    "color": "#000", "fill": "#000", "fill-opacity": "1", "fill-rule": "nonzero", "clip-rule": "nonzero",
    "stroke": "none", "stroke-width": "1", "stroke-opacity": "1", "stroke-linecap": "butt", "stroke-linejoin": "miter",
    "stroke-miterlimit": "4", "stroke-dasharray": "none", "paint-order": "normal",
}  # fmt: skip
FONT_COVERS = re.compile(r"[ -~\xa0-\xff\u2013\u2014\u2018\u2019\u201c\u201d\u2026]+")

Art = Mapping[str, bytes]  # SVG or a bitmap, by an id such as `puppets/hero`


def paint_job(arguments: tuple[StageView, str, Art, Palette]) -> list[bytes]:
    """`paint`, in the shape that `render_in_child` takes."""
    return [paint(*arguments)]


def paint(stage: StageView, title: str, art: Art, palette: Palette) -> bytes:
    """Draws a stage as a PNG. Whatever `art` lacks is left out."""
    canvas = Image.new("RGBA", (WIDTH, HEIGHT), palette.outline)
    if backdrop := art.get(f"stages/{stage.art}"):
        canvas.alpha_composite(_backdrop(backdrop))
    for actor in sorted(stage.actors.values(), key=lambda actor: -actor.depth):
        if f"puppets/{actor.look.art}" in art:
            _draw_actor(canvas, actor, art)
    if logo := art.get("ui/logo"):
        canvas.alpha_composite(ImageOps.contain(picture(logo, 110), (110, 110)), (28, HEIGHT - 134))
    if FONT_COVERS.fullmatch(title):
        _draw_title(canvas, title, _font(art.get(FONT)), palette)
    canvas.convert("RGB").save(png := BytesIO(), "PNG")
    return png.getvalue()


def _backdrop(file: bytes) -> Image.Image:
    if _is_svg(file) and (drawing := fromstring(file)).get("viewBox") == "0 0 1600 1600":
        return _rasterise(drawing, WIDTH, HEIGHT, f"200 {1040 - GROUND} {WIDTH} {HEIGHT}")
    return ImageOps.fit(picture(file, WIDTH), (WIDTH, HEIGHT), centering=(0.5, 0.4))


def _draw_actor(canvas: Image.Image, actor: ActorView, art: Art) -> None:
    scale = min(actor.look.size * (1 - actor.depth / 200), 1.3)
    file, drawn_facing = art[f"puppets/{actor.look.art}"], "left"
    if not (_is_svg(file) and POSED.search(file)):
        file = art.get(f"puppets/{actor.look.art}-{actor.face}", file)
    drawing = fromstring(file) if _is_svg(file) else None
    if drawing is not None:
        _dress(drawing, actor, art)
        drawn_facing = "right" if re.search(r"--dir: *1", drawing.get("style", "")) else "left"
    if drawing is not None and drawing.get("viewBox") == "0 0 400 420" and CHANGEABLE.search(file):
        # Gear reaches beyond the view box.
        side = round(600 * scale)
        figure, feet = _rasterise(drawing, side, side, "-100 -150 600 600", actor.look), round(550 * scale)
    elif drawing is not None and drawing.get("viewBox") == "0 0 400 420":
        figure, feet = _rasterise(drawing, round(400 * scale)), round(400 * scale)
    else:
        whole = picture(file, 800) if drawing is None else _rasterise(drawing, 800, look=actor.look)
        figure = ImageOps.contain(whole.crop(whole.getbbox()), (round(380 * scale), round(330 * scale)))
        feet = figure.height
    figure = figure if actor.facing == drawn_facing else ImageOps.mirror(figure)
    left = (WIDTH - figure.width) // 2 + (actor.x - 50) * SPAN // 100
    canvas.alpha_composite(figure, (left, GROUND - round(actor.depth * 1.3) - feet))


def _dress(puppet: Element, actor: ActorView, art: Art) -> None:
    groups = list(puppet.iter())
    has_face = any(actor.face in group.get("data-face", "").split() for group in groups)
    wanted = {"data-face": actor.face if has_face else "idle", "data-phase": str(actor.phase)}
    held = {grip: gear for grip, gear in actor.look.gear.items() if grip != "shield" or "prop" not in actor.look.gear}
    gear_files = {str(grip): art.get(f"gear/{gear}") for grip, gear in held.items()}
    for group in groups:
        for kind in wanted.keys() & group.keys():
            group.set("display", "inline" if wanted[kind] in group.attrib[kind].split() else "none")
        if file := gear_files.get(grip := group.get("data-grip", "")):
            SubElement(group, f"{SVG}g", FRESH_PAINT).append(_gear(file, grip, actor.look))


def _gear(file: bytes, grip: str, look: Look) -> Element:
    if not _is_svg(file):
        return _fitted(picture(file, 400), grip)
    if "data-fit" in (drawing := fromstring(file)).attrib:
        return _fitted(_rasterise(drawing, 800, look=look), grip)
    # Its ids must not meet the puppet's.
    gear = fromstring(re.sub(rb'(\sid="|href="#|url\(#)', rb"\1" + grip.encode() + b"-", file))
    gear.tag = f"{SVG}g"
    return gear


def _fitted(whole: Image.Image, grip: str) -> Element:
    across, down, origin = HOLDS.get(grip, IN_THE_HAND)
    gear = ImageOps.contain(whole.crop(whole.getbbox()), (across * 2, down * 2))
    gear.save(png := BytesIO(), "PNG")
    width, height = gear.width / 2, gear.height / 2
    box = {"x": str(-width / 2), "y": str(-height * origin), "width": str(width), "height": str(height)}
    return Element(f"{SVG}image", box, href=f"data:image/png;base64,{b64encode(png.getvalue()).decode()}")


def _font(own: bytes | None) -> ImageFont.FreeTypeFont:
    """The theme's font, or else the usual one, as in a browser that cannot read the file."""
    with suppress(OSError):
        if own:
            return ImageFont.truetype(BytesIO(own), 68)
    return ImageFont.truetype(next(BUILT_CLIENT.glob("fredoka-latin-600-*")), 68)


def _draw_title(canvas: Image.Image, title: str, font: ImageFont.FreeTypeFont, palette: Palette) -> None:
    font = font.font_variant(size=max(24, min(68, 68 * (WIDTH - 100) / font.getlength(title))))
    pen = ImageDraw.Draw(canvas)
    for top, colour in (73, palette.outline), (66, palette.light):
        pen.text((WIDTH / 2, top), title, colour, font, "mm", stroke_width=8, stroke_fill=palette.outline)


def _is_svg(file: bytes) -> bool:
    return not file.startswith((b"\x89PNG", b"RIFF", b"\xff\xd8"))


def picture(file: bytes, width: int) -> Image.Image:
    return _rasterise(fromstring(file), width) if _is_svg(file) else _decode(file)


def _decode(file: bytes) -> Image.Image:
    """A bitmap as a browser shows it, or a clear one if it is damaged."""
    try:
        bitmap = ImageOps.exif_transpose(Image.open(BytesIO(file)))
    except (OSError, SyntaxError, ValueError):
        return Image.new("RGBA", (1, 1))
    if bitmap.mode == "I;16":  # whose greys Pillow would clip to white
        bitmap = bitmap.point(lambda grey: grey / 257).convert("L")
    return bitmap.convert("RGBA")


def _rasterise(
    drawing: Element, width: int, height: int | None = None, view_box: str = "", look: Look | None = None
) -> Image.Image:
    if view_box:
        drawing.attrib.update(viewBox=view_box, width=str(width), height=str(height))
    _resolve_colours(drawing, look.colours if look else {})
    if not view_box and (page := Box.parse(drawing.get("viewBox", ""))):  # a tall, thin page must not grow vast
        width = max(round(width * min(1, 4 * page.width / page.height)), 1)
    png = svg_to_bytes(tostring(drawing, "unicode"), width=width, height=height, dpi=96, skip_system_fonts=True)
    return Image.open(BytesIO(png)).convert("RGBA")


def _resolve_colours(drawing: Element, chosen: dict[str, str]) -> None:
    """Replaces CSS variables, which resvg lacks. They reach through a `<use>`, so each gets a copy of its shape."""
    shapes = {f"#{shape.get('id')}": deepcopy(shape) for shape in drawing.iterfind(".//*[@id]")}
    copies = Element(f"{SVG}defs")

    def resolve(element: Element, inherited: dict[str, str]) -> None:
        colours = inherited | dict(re.findall(r"--([\w-]+): *([^;]+)", element.get("style", ""))) | chosen
        for name, value in element.items():
            for _ in range(value.count("var(")):  # the innermost first
                value = VARIABLE.sub(lambda found: colours.get(found[1], found[2]), value)
            element.set(name, value)
        if element.tag == f"{SVG}use" and (shape := shapes.get(element.get("href", ""))) is not None:
            copies.append(copy := deepcopy(shape))
            copy.set("id", f"copy-{len(copies)}")
            element.set("href", f"#copy-{len(copies)}")
            resolve(copy, colours)
        for child in element:
            resolve(child, colours)

    resolve(drawing, {})
    drawing.append(copies)
