"""The pictures and sounds that the interface itself uses. A folder that lacks one borrows the shipped game's."""

from functools import cache, lru_cache
from pathlib import Path
from typing import get_args

from webapp.catalog.loading.file_listing import kind_and_id, list_files
from webapp.catalog.loading.source_files import SourceFile, parse, read_text
from webapp.catalog.theme.palette import Palette
from webapp.folders import SHIPPED_CONTENT
from webapp.game.combat.rounds.rulebook import USUAL_ELEMENTS
from webapp.game.vocabulary import NodeKind

PLAIN = Path(__file__).parent / "defaults"  # stand-ins for pictures that tell of the shipped story
MARKERS = "markers"
APP_ICON = "app-icon"  # never borrowed, or every game would install as the shipped one
SOUNDS = {
    *("tap", "refuse", "page", "rustle", "whoosh", "reveal", "equip", "buy", "coin", "clang"),
    *("hit", "big-hit", "draw", "block", "heal", "effect", "gong", "tell", "flee"),
    *("victory", "defeat", "item", "level-up", "bell", "bubble", "whistle", "challenge", "tick"),
    *("boss-looms", "boss-card", "last-blow", "rosette", "ding", "scribble"),
    *(f"impact-{element}" for element in USUAL_ELEMENTS),
    *(f"step-{kind}" for kind in get_args(NodeKind)),
}


def belongs_to_interface(kind: str, name: str) -> bool:
    return kind == "icon" or (kind, name) == ("sheet", MARKERS) or (kind == "sound" and name in SOUNDS)


@cache
def default_files() -> list[str]:
    ids = {file: kind_and_id(file) for file in list_files(SHIPPED_CONTENT)}
    return [file for file, (kind, name) in ids.items() if belongs_to_interface(kind, name) and name != APP_ICON]


@cache
def default_icons() -> set[str]:
    return {name for kind, name in map(kind_and_id, default_files()) if kind == "icon"}


@lru_cache(maxsize=1024)
def read_default(file: str, outline: str = Palette.outline) -> SourceFile:
    """A borrowed file. A drawing is outlined in the theme's colour."""
    folder = PLAIN if (PLAIN / file).exists() else SHIPPED_CONTENT
    return parse(folder, file, read_text(folder, file).replace(Palette.outline, outline))
