"""Paints a stage and its actors into one picture, for a link's preview."""

import re
from base64 import b64encode
from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from io import BytesIO
from xml.etree.ElementTree import Element, fromstring, tostring

from PIL import Image, ImageDraw, ImageFont, ImageOps
from resvg_py import svg_to_bytes

from webapp.catalog.theme.palette import Palette
from webapp.folders import BUILT_CLIENT
from webapp.game.views.types import ActorView, Look, StageView
from webapp.web.previews.render_process import FONT

WIDTH, HEIGHT = 1200, 630
GROUND = 565  # where feet stand in the picture
SPAN = 900  # pixels that actors are spread across
SVG = "{http://www.w3.org/2000/svg}"
VARIABLE = re.compile(r"var\(--([\w-]+),? *([^()]*)\)")
FONT_COVERS = re.compile(r"[ -~\xa0-\xff\u2013\u2014\u2018\u2019\u201c\u201d\u2026]+")

Art = Mapping[str, bytes]  # SVG, PNG or WebP, by an id such as `puppets/hero`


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
    if _is_svg(file) and (drawing := fromstring(file)).get("viewBox") == "0 0 400 420":
        _dress(drawing, actor, art)
        drawn_facing = "right" if re.search(r"--dir: *1", drawing.get("style", "")) else "left"
        # Gear reaches beyond the view box.
        side = round(600 * scale)
        figure, feet = _rasterise(drawing, side, side, "-100 -150 600 600", actor.look), round(550 * scale)
    else:
        whole = picture(file, 800)
        figure = ImageOps.contain(whole.crop(whole.getbbox()), (round(380 * scale), round(330 * scale)))
        feet = figure.height
    figure = figure if actor.facing == drawn_facing else ImageOps.mirror(figure)
    left = (WIDTH - figure.width) // 2 + (actor.x - 50) * SPAN // 100
    canvas.alpha_composite(figure, (left, GROUND - round(actor.depth * 1.3) - feet))


def _dress(puppet: Element, actor: ActorView, art: Art) -> None:
    groups = list(puppet.iter(f"{SVG}g"))
    has_face = any(actor.face in group.get("data-face", "").split() for group in groups)
    wanted = {"data-face": actor.face if has_face else "idle", "data-phase": str(actor.phase)}
    held = {grip: gear for grip, gear in actor.look.gear.items() if grip != "shield" or "prop" not in actor.look.gear}
    gear_files = {str(grip): art.get(f"gear/{gear}") for grip, gear in held.items()}
    for group in groups:
        for kind in wanted.keys() & group.keys():
            group.set("display", "inline" if wanted[kind] in group.attrib[kind].split() else "none")
        if file := gear_files.get(grip := group.get("data-grip", "")):
            group.append(_gear(file, grip))


def _gear(file: bytes, grip: str) -> Element:
    if not _is_svg(file):
        box = {"x": "-75", "y": "-135"} if grip == "sword" else {"x": "-55", "y": "-55"}
        side = "150" if grip == "sword" else "110"
        return Element(f"{SVG}image", box, width=side, height=side, href=f"data:;base64,{b64encode(file).decode()}")
    # Its ids must not meet the puppet's.
    gear = fromstring(re.sub(rb'(\sid="|href="#|url\(#)', rb"\1" + grip.encode() + b"-", file))
    gear.tag = f"{SVG}g"
    return gear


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
    return not file.startswith((b"\x89PNG", b"RIFF"))


def picture(file: bytes, width: int) -> Image.Image:
    return _rasterise(fromstring(file), width) if _is_svg(file) else Image.open(BytesIO(file)).convert("RGBA")


def _rasterise(
    drawing: Element, width: int, height: int | None = None, view_box: str = "", look: Look | None = None
) -> Image.Image:
    if view_box:
        drawing.attrib.update(viewBox=view_box, width=str(width), height=str(height))
    _resolve_colours(drawing, look.colours if look else {})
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
