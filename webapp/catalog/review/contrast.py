"""Finds colours in the theme that would be hard to read on one another."""

from collections.abc import Iterator
from math import floor

from webapp.catalog.loading.file_listing import GAME_FILE
from webapp.catalog.loading.loader import Catalog
from webapp.catalog.loading.source_files import Finding, Where
from webapp.catalog.theme.colours import LEGIBLE, contrast
from webapp.catalog.theme.palette import bubble_palette_of, palette_of

# Each colour of lettering, and the colour that it is written on.
PAIRS = ("text", "panel"), ("text", "card"), ("light", "outline"), ("outline", "accent")


def poor_contrast(catalog: Catalog) -> Iterator[Finding]:
    theme = catalog.content.game.theme
    palette, bubbles = palette_of(theme), bubble_palette_of(theme)
    for words, ground in PAIRS:
        where = "colours", words if words in theme.colours else ground
        yield from _judge(where, f'"{words}" on "{ground}"', getattr(palette, words), getattr(palette, ground))
    if bubbles != palette:
        yield from _judge(("bubbles",), "the text on the fill", bubbles.text, bubbles.card)


def _judge(where: Where, pair: str, words: str, ground: str) -> Iterator[Finding]:
    if (ratio := contrast(words, ground)) < LEGIBLE:
        found = f"{words} on {ground} has a contrast of {floor(ratio * 10) / 10}, and needs {LEGIBLE}"
        yield GAME_FILE, ("theme", *where), f"{pair} is hard to read: {found}; make one darker or the other lighter"
