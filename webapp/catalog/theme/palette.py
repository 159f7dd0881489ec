"""A theme's main colours, with those that it leaves out filled in."""

from dataclasses import dataclass, replace

from webapp.catalog.theme.colours import clearest, is_dark, mix
from webapp.game.theme import Theme


@dataclass(frozen=True)
class Palette:
    """The defaults are those of static/src/core/page.css."""

    outline: str = "#3a2433"
    light: str = "#fffaf0"
    panel: str = "#fbf0d9"
    card: str = "#fffaf0"
    text: str = "#3a2433"
    accent: str = "#f6b93b"
    banner: str = "#74ad55"
    confirm: str = "#6aa84c"
    sword: str = "#e2574c"
    shield: str = "#3f8fd2"
    sorcery: str = "#9b5fd0"


def palette_of(theme: Theme) -> Palette:
    """The colours of panels. Unless they are given, cards and text follow the panel."""
    palette = Palette(**theme.colours)
    if "panel" in theme.colours and "card" not in theme.colours:
        palette = replace(palette, card=mix(palette.panel, "#fff", 0.07 if is_dark(palette.panel) else 0.6))
    return replace(palette, text=theme.colours.get("text") or clearest((palette.outline, palette.light), palette.panel))


def bubble_palette_of(theme: Theme) -> Palette:
    """The colours inside a speech bubble, whose fill stands for both panel and card."""
    palette, bubbles = palette_of(theme), theme.bubbles
    if bubbles.fill:
        text = clearest((palette.text, palette.outline, palette.light), bubbles.fill)
        palette = replace(palette, panel=bubbles.fill, card=bubbles.fill, text=text)
    return replace(palette, text=bubbles.text_colour or palette.text)
