"""The theme in game.json, as it is written. The rules never read it."""

from typing import Literal

from msgspec import Struct

Corners = Literal["wobbly", "round", "square"]


class Bubbles(Struct, frozen=True):
    fill: str | None = None
    text_colour: str | None = None
    corners: Corners | None = None


class Buttons(Struct, frozen=True):
    corners: Corners | None = None
    gloss: bool = True


class Theme(Struct, frozen=True):
    colours: dict[str, str] = {}
    font: str | None = None
    corners: Corners = "wobbly"
    bubbles: Bubbles = Bubbles()
    buttons: Buttons = Buttons()
