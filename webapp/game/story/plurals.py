"""Plural forms within a text, by their CLDR names: `{coins} {coins|one:coin|other:coins}`."""

import re
from collections.abc import Callable
from functools import cache

from babel import Locale, UnknownLocaleError

CATEGORIES = ("zero", "one", "two", "few", "many", "other")
LANGUAGE = "language"  # a mock form, by which a translated text says whose plural rules it follows
# The number's name, then its forms, which may hold placeholders. static/src/core/content.ts reads the same.
FORMS = re.compile(r"\{([^{}|]+)((?:\|\w+:(?:[^{}|]|\{[^{}|]*\})*)+)\}")


def forms_of(block: re.Match[str]) -> dict[str, str]:
    """The words for each category, in a match of `FORMS`."""
    return dict(re.findall(r"\|(\w+):([^|]*)", block[2]))


def in_category(text: str, category: str) -> str:
    """The text as it reads for numbers of this category. `other` stands in for a form that is not given."""
    return FORMS.sub(lambda block: forms_of(block).get(category, forms_of(block).get("other", "")), text)


def deciding_number(text: str) -> str | None:
    """The name of the number that picks the text's forms, if it has any."""
    return block[1] if (block := FORMS.search(text)) else None


@cache
def plural_rule(language: str) -> Callable[[int], str]:
    """A function from a number to its category. A language that CLDR lacks counts as English does."""
    try:
        return Locale.parse(language.replace("-", "_")).plural_form
    except (UnknownLocaleError, ValueError):
        return Locale("en").plural_form
