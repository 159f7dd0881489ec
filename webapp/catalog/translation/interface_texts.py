"""The interface's own texts, and the catalogues in interface/ that translate them for every game."""

from functools import cache
from pathlib import Path

from webapp.catalog.loading.source_files import parse, read_json, read_text
from webapp.catalog.translation.phrases import Phrase, interface_phrase
from webapp.catalog.translation.tags import INTERFACE_LANGUAGES, SAME_LANGUAGE, nearest
from webapp.catalog.translation.translator import Translator
from webapp.folders import SHIPPED_CONTENT

CATALOGUES = Path(__file__).parent / "interface"
ENGLISH = "en"  # which the interface is written in, and so has no file


def shipped_text() -> dict[str, str]:
    return dict(read_json(SHIPPED_CONTENT, "text.json").meaning)


def interface_phrases() -> list[Phrase]:
    return [interface_phrase(key, words) for key, words in shipped_text().items() if words]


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
