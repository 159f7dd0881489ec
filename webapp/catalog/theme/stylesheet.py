"""Writes a theme as the CSS variables that the client's stylesheets read.

Nothing that a designer types can become CSS: colours are hex digits, shapes come from tables, and the font's address is
percent-encoded.
"""

from urllib.parse import quote

from webapp.catalog.theme.colours import is_dark, legible, mix
from webapp.catalog.theme.palette import Palette, bubble_palette_of, palette_of
from webapp.game.theme import Corners, Theme

Variables = dict[str, str]

# `initial` unsets a variable, so that each element has its own uneven corners.
_RADII: dict[str, dict[Corners, str]] = {
    "corners": {"wobbly": "initial", "round": "0.9rem", "square": "0.15rem"},
    "button-corners": {"wobbly": "initial", "round": "1.3rem", "square": "0.15rem"},
    "bubble-corners": {"wobbly": "initial", "round": "1.8rem", "square": "0.15rem"},
}
_READ_ON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 26">'
    '<path d="M4 4H26L15 22Z" fill="{}" stroke="{}" stroke-width="3" stroke-linejoin="round"/></svg>'
)


def stylesheet(theme: Theme, font_url: str | None) -> str:
    """The CSS that follows the client's own. It is empty for a game with no theme."""
    if theme == Theme():
        return ""
    palette, bubbles = palette_of(theme), bubble_palette_of(theme)
    root = _shapes(theme) | (_colours(palette) if theme.colours else {}) | ({"font": "Theme"} if font_url else {})
    css = _rule(":root", root)
    if "banner" in theme.colours:  # it must beat the trim that each stage sets on the body
        trim = {"area": palette.banner, "area-dark": mix(palette.banner, palette.outline, 0.45)}
        css += _rule("body", {name: f"{colour}!important" for name, colour in trim.items()})
    if bubbles != palette:
        css += _rule(".balloon,.map-bubble", _surface(bubbles) | {"well": mix(bubbles.card, bubbles.text, 0.08)})
    if font_url:
        css += f'@font-face{{font-family:Theme;font-weight:100 900;font-display:swap;src:url("{quote(font_url)}")}}'
    return css


def _rule(selector: str, variables: Variables) -> str:
    return f"{selector}{{{';'.join(f'--{name}:{value}' for name, value in variables.items())}}}"


def _shapes(theme: Theme) -> Variables:
    corners = theme.corners, theme.buttons.corners or theme.corners, theme.bubbles.corners or theme.corners
    shapes = {name: radii[chosen] for (name, radii), chosen in zip(_RADII.items(), corners, strict=True)}
    if theme.corners != "wobbly":
        shapes["tilt"] = "0deg"
    return shapes if theme.buttons.gloss else shapes | {"gloss": "transparent", "glint": "transparent"}


def _hues(palette: Palette) -> Variables:
    return {
        "gold": palette.accent,
        "red": palette.sword,
        "blue": palette.shield,
        "purple": palette.sorcery,
        "green": palette.confirm,
    }


def _colours(palette: Palette) -> Variables:
    outline, light = palette.outline, palette.light
    variables = _surface(palette) | {
        "ink": outline,
        "light": light,
        "grey": mix(outline, light, 0.42),
        "glow": mix(palette.accent, light, 0.2),
        "good": mix(palette.confirm, light, 0.55),
        "bad": mix(palette.sword, light, 0.45),
        "sky": mix(palette.panel, palette.shield, 0.35),
        "focus": palette.text,
        "wordmark": palette.accent,
        "haze": palette.panel,
        "read-on": f'url("data:image/svg+xml,{quote(_READ_ON.format(palette.accent, outline))}")',
    }
    for name, hue in _hues(palette).items():
        lip = "amber" if name == "gold" else f"{name}-lip"
        variables |= {name: hue, f"{name}-lit": mix(hue, light, 0.25), lip: mix(hue, outline, 0.35)}
    return variables | ({"tinting": "22%"} if is_dark(palette.card) else {})


def _surface(palette: Palette) -> Variables:
    """The colours of a panel, and of all that is written on it."""
    panel, card, text = palette.panel, palette.card, palette.text
    words = {f"{name}-text": legible(hue, text, panel, card) for name, hue in _hues(palette).items()}
    return words | {"parchment": panel, "cream": card, "text": text, "tan": mix(panel, text, 0.16)}
