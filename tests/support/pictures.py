"""Drawings as art programs export them, bitmaps, and a way to tell whether two pictures look alike."""

from io import BytesIO
from pathlib import Path

from PIL import Image, ImageChops

# Each has all that it shows in one group, with the id "art". Several share class names and the ids of gradients.
EXPORTS = {
    path.stem: path.read_text(encoding="utf-8") for path in sorted(Path(__file__).with_name("exports").glob("*"))
}


def drawing(shapes: str, attributes: str = 'viewBox="0 0 400 420"') -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg" {attributes}>{shapes}</svg>'


def encoded(picture: Image.Image, kind: str = "PNG", **options: object) -> bytes:
    picture.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def cropped(picture: Image.Image) -> Image.Image:
    """What stands out from a white background."""
    picture = picture.convert("RGB")
    return picture.crop(ImageChops.invert(picture).point(lambda ink: 255 * (ink > 40)).getbbox())


def unlikeness(one: Image.Image, other: Image.Image) -> float:
    """The share of pixels that clearly differ, once both are cropped and made one size. It is 1 for other shapes."""
    one, other = cropped(one), cropped(other)
    if abs(one.width / one.height / (other.width / other.height) - 1) > 0.04:
        return 1
    difference = ImageChops.difference(*(each.resize((32, 32), Image.Resampling.BOX) for each in (one, other)))
    red, green, blue = difference.split()
    return sum(ImageChops.lighter(ImageChops.lighter(red, green), blue).histogram()[64:]) / 32**2
