"""The interface's own texts, and the catalogues in interface/ that translate them for every game."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from webapp.catalog.loading.file_listing import GAME_FILE
from webapp.catalog.loading.source_files import parse, read_json, read_text
from webapp.catalog.translation.phrases import Phrase, interface_phrase
from webapp.catalog.translation.tags import INTERFACE_LANGUAGES, SAME_LANGUAGE, nearest
from webapp.catalog.translation.translator import Translator
from webapp.folders import SHIPPED_CONTENT

CATALOGUES = Path(__file__).parent / "interface"
ENGLISH = "en"  # which the interface is written in, and so has no file
# For each key of game.json that says whose game it is, the key of the interface's text that shows it.
IDENTITY_KEYS = {"title": "title", "short_title": "title.short", "description": "description", "credits": "credit"}


def identity_text(game: Mapping[str, Any]) -> dict[str, str]:
    """The texts that a game.json gives to the interface."""
    given = {text: game[key] for key, text in IDENTITY_KEYS.items() if key in game}
    return {key: words if isinstance(words, str) else "\n".join(words) for key, words in given.items()}


def shipped_text() -> dict[str, str]:
    return dict(read_json(SHIPPED_CONTENT, "text.json").meaning)


def interface_phrases() -> list[Phrase]:
    """What the catalogues translate: the interface, and the shipped game's title, description and credits."""
    text = shipped_text() | identity_text(read_json(SHIPPED_CONTENT, GAME_FILE).meaning)
    return [interface_phrase(key, words) for key, words in text.items() if words]


def catalogue_for(tag: str) -> str | None:
    """The interface language that serves a game in this one: pt-BR for pt."""
    return nearest(tag, tuple(INTERFACE_LANGUAGES), SAME_LANGUAGE)


@cache
def interface_translator(tag: str) -> Translator | None:
    """The catalogue for a language, unless it has none or needs none."""
    if (catalogue := catalogue_for(tag)) in (None, ENGLISH):
        return None
    file = f"{catalogue}.po"
    return Translator(parse(CATALOGUES, file, read_text(CATALOGUES, file)))
