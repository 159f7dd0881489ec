"""Matches gettext's numbered plural forms to the CLDR categories that the game uses."""

import re
from contextlib import suppress
from functools import lru_cache
from gettext import c2py

from babel import UnknownLocaleError
from babel.messages.plurals import get_plural

from webapp.game.story.plurals import plural_rule

_SAMPLES = (0, *range(200, 0, -1))  # the last of each category stands for it


@lru_cache(64)
def form_places(language: str, header: str) -> dict[str, int]:
    """The n of `msgstr[n]` for each category, by the header's Plural-Forms, or else by the language's usual ones."""
    samples = {plural_rule(language)(number): number for number in _SAMPLES}

    def places(formula: str) -> dict[str, int]:
        place = c2py(formula)
        return {category: max(place(number), 0) for category, number in samples.items()}

    if stated := re.search(r"(?im)^Plural-Forms:.*?\bplural\s*=([^;\n]+)", header):
        with suppress(ValueError, ZeroDivisionError):
            return places(stated[1])
    try:
        return places(get_plural(language.replace("-", "_")).plural_expr)
    except (UnknownLocaleError, ValueError):
        return places("n != 1")


def form_count(language: str, header: str) -> int:
    """How many `msgstr[n]` a plural entry has."""
    stated = re.search(r"\bnplurals *= *([1-9])\b", header)
    return int(stated[1]) if stated else min(max(form_places(language, header).values()), 9) + 1
