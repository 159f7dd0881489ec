"""Mixing and comparing colours that are written as `#abc` or `#aabbcc`."""

LEGIBLE = 4.5  # the least contrast that WCAG asks of ordinary text


def mix(colour: str, other: str, share: float) -> str:
    """`colour` with this share of `other` in it."""
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return "#" + bytes(round(own + (theirs - own) * share) for own, theirs in pairs).hex()


def contrast(first: str, second: str) -> float:
    """WCAG's ratio, from 1 to 21."""
    darker, lighter = sorted((_luminance(first), _luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def clearest(choices: tuple[str, ...], ground: str) -> str:
    return max(choices, key=lambda choice: contrast(choice, ground))


def is_dark(colour: str) -> bool:
    return clearest(("#000", "#fff"), colour) == "#fff"


def legible(colour: str, text: str, *grounds: str) -> str:
    """`colour`, moved only as far towards `text` as it takes to be read on each ground."""
    steps = (mix(colour, text, twentieths / 20) for twentieths in range(20))
    return next((step for step in steps if all(contrast(step, ground) >= LEGIBLE for ground in grounds)), text)


def _channels(colour: str) -> bytes:
    digits = colour.removeprefix("#")
    return bytes.fromhex("".join(2 * digit for digit in digits) if len(digits) == 3 else digits)


def _luminance(colour: str) -> float:
    shares = (channel / 255 for channel in _channels(colour))
    red, green, blue = (share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
