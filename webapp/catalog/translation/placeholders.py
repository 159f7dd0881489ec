"""Checks the placeholders and plural forms in a text."""

import re
from collections.abc import Collection
from difflib import get_close_matches

from marshmallow import ValidationError

from webapp.catalog.schemas.fields import unknown
from webapp.game.story.plurals import CATEGORIES, FORMS, forms_of

FORMS_NEED_A_NUMBER = "plural forms follow a counter, an item or coins, as in {count:oil|one:flask|other:flasks}"
_VALUES = ("{hero}", "{coins}", "{count:id}", "{item:id}")


def unknown_value(placeholder: str) -> str:
    message = unknown("placeholder", placeholder, get_close_matches(placeholder.lower(), _VALUES[:2], cutoff=0.75))
    return message if message.endswith("?") else f"{message}; the values are {', '.join(_VALUES)}"


def placeholders(words: str) -> set[str]:
    """Each placeholder, in its braces. The number that picks a plural form counts as one."""
    unfolded = FORMS.sub(lambda block: f"{{{block[1]}}}{block[2]}", words)
    return set(re.findall(r"\{[^{}]*\}", unfolded))


def check_placeholders(words: str, offered: Collection[str]) -> None:
    """Raises `ValidationError` for a placeholder that nothing would fill, or for faulty plural forms."""
    check_forms(words)
    if strays := placeholders(words).difference(offered):
        raise ValidationError(unknown("placeholder", min(strays), offered))


def check_forms(words: str) -> None:
    """Raises `ValidationError` for faulty plural forms."""
    if re.search(r"\{[^{}|]+\|", FORMS.sub("", words)):
        raise ValidationError("name each plural form, as in |one:flask|other:flasks")
    blocks = list(FORMS.finditer(words))
    if len({block[1] for block in blocks}) > 1:
        raise ValidationError("all the plural forms in one text must follow the same number")
    for forms in map(forms_of, blocks):
        if strays := forms.keys() - set(CATEGORIES):
            raise ValidationError(unknown("plural form", min(strays), CATEGORIES))
        if "other" not in forms:
            raise ValidationError("plural forms need one named 'other'")
