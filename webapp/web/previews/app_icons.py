"""Cuts the home screen's icons from one picture. It follows docs/designers/art.md."""

from io import BytesIO

from PIL import Image, ImageDraw, ImageOps

from webapp.catalog.default_assets import APP_ICON
from webapp.web.previews.render import Art, picture

SIDE = 1024  # every icon is shrunk from this, which smooths its edges
BLEED = 72  # the margin that a launcher's mask would hide, and that is cut off where there is none
LOGO = 600  # nearly all of a square this large is in the circle that every mask spares


def paint_icons(arguments: tuple[Art, tuple[str, str]]) -> list[dict[str, bytes]]:
    """Returns PNGs, by the names in their addresses. It takes the app's icon or else the logo, and two colours."""
    art, colours = arguments
    whole = _sunburst(*colours)
    if file := art.get(f"ui/{APP_ICON}"):
        whole.alpha_composite(ImageOps.fit(picture(file, SIDE), whole.size))
    elif file := art.get("ui/logo"):
        logo = ImageOps.contain(picture(file, LOGO), (LOGO, LOGO))
        whole.alpha_composite(logo, ((SIDE - logo.width) // 2, (SIDE - logo.height) // 2))
    square = ImageOps.crop(whole, BLEED)
    tile = _rounded(square)
    # iOS rounds the corners itself, and would fill clear ones with black.
    return [{"192": _png(tile, 192), "512": _png(tile, 512), "maskable": _png(whole, 512), "apple": _png(square, 180)}]


def _sunburst(colour: str, rays: str) -> Image.Image:
    ground = Image.new("RGBA", (SIDE, SIDE), colour)
    for angle in range(0, 360, 30):
        ImageDraw.Draw(ground).pieslice((-SIDE, -SIDE, 2 * SIDE, 2 * SIDE), angle - 7.5, angle + 7.5, rays)
    return ground


def _rounded(square: Image.Image) -> Image.Image:
    tile, mask = square.copy(), Image.new("L", square.size)
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *square.size), square.width * 0.22, 255)
    tile.putalpha(mask)
    return tile


def _png(icon: Image.Image, side: int) -> bytes:
    """Encodes with a palette, at a quarter of the size, since every browser fetches an icon."""
    icon.resize((side, side), Image.Resampling.HAMMING).quantize().save(png := BytesIO(), "PNG", optimize=True)
    return png.getvalue()
