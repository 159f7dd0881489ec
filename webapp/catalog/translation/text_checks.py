"""Checks that every placeholder and every piece of markup in a text can be shown where that text is."""

import re

from marshmallow import ValidationError

from webapp.catalog.loading.markup import STYLES, parse_spans
from webapp.catalog.translation.phrases import Phrase
from webapp.catalog.translation.placeholders import FORMS_NEED_A_NUMBER, check_forms, placeholders, unknown_value
from webapp.game.story.plurals import CATEGORIES, FORMS, deciding_number, in_category
from webapp.game.story.speech import HERO_NAME, NUMBER
from webapp.game.story.values import DEPTH

# Outside spoken lines, brackets are markup only round small letters, so that a choice may read "[Leave]".
_BRACKET = re.compile(r"\[\[|(\[(?:/[^\[\]]*|[a-z]+(?: [a-z]+)*)\])|\[")
_NO_NAMES = "a replay keeps this text and may be shown without the player's name, so it cannot hold {hero}"


def check_text(phrase: Phrase, words: str) -> None:
    """Raises `ValidationError` if these words, which are the phrase or its translation, would be shown raw."""
    if html := re.search(r"</[a-z]+>", words):
        raise ValidationError(f"{html[0]} is HTML, which is shown as written; markup looks like [italic]this[/]")
    if not phrase.is_sentence:
        _check_no_markup(words)
    elif not phrase.marked:
        for form in dict.fromkeys(in_category(words, category) for category in CATEGORIES):
            _check_markup(form)
    if not phrase.is_template:  # whose placeholders are checked against the shipped texts
        _check_values(phrase, words)


def _check_no_markup(words: str) -> None:
    for tag in filter(None, _BRACKET.findall(words)):
        if tag[1] == "/" or {*tag[1:-1].split()} <= {*STYLES, "pause"}:
            raise ValidationError(
                f"{tag} would be shown as written, since names and the interface's texts take no markup"
            )


def _check_markup(words: str) -> None:
    markup = _BRACKET.sub(lambda found: found[1] or "[[", re.sub(r"[{}]", "", words))
    if "[pause]" in _BRACKET.findall(words):
        raise ValidationError("[pause] works only in a spoken line, since this text is not typed out")
    parse_spans(markup)


def _check_values(phrase: Phrase, words: str) -> None:
    check_forms(words)
    if (number := deciding_number(words)) and not (re.fullmatch(NUMBER, number) or number == phrase.own_value == DEPTH):
        raise ValidationError(FORMS_NEED_A_NUMBER)
    for placeholder in sorted(each for each in placeholders(words) if each[1:-1] != phrase.own_value):
        if not phrase.is_sentence:
            raise ValidationError(f"{placeholder} would be shown as written, since this text takes no values")
        if placeholder == HERO_NAME and not phrase.addressed:
            raise ValidationError(_NO_NAMES)
        if placeholder != HERO_NAME and not re.fullmatch(NUMBER, placeholder[1:-1]):
            raise ValidationError(unknown_value(placeholder))
    if opened := re.search(r"\{[\w:-]+", re.sub(r"\{[^{}]*\}", "", FORMS.sub("", words))):
        raise ValidationError(f"{opened[0]} is never closed with }}")
