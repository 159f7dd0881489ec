"""Dialogue markup: `uncle cross: Mind the [gold]cabin[/],[pause] {hero}!`"""

import re
from difflib import get_close_matches
from typing import Any, cast, get_args

from marshmallow import ValidationError, fields

from webapp.catalog.schemas.fields import check_id, known_ids, unknown
from webapp.catalog.translation.placeholders import FORMS_NEED_A_NUMBER, check_forms, unknown_value
from webapp.game.story.plurals import CATEGORIES, deciding_number, in_category
from webapp.game.story.speech import HERO_NAME, NO_SPEAKER, NUMBER, NUMBERED_ID, Line, PluralLine, Span
from webapp.game.vocabulary import Style

STYLES = get_args(Style)
_TOKEN = re.compile(r"(\[\[|\[[^\[\]]*\]|\[)")
TIMED = r"(?:[^:{]*\s)?[0-9]{1,2}:[0-9]{2}"  # words whose first colon is in a time of day
# A speaker, a mood and the words. Narration has only words, after a colon if they hold one outside a time or a value.
LINE = re.compile(
    rf"\s*(?:(?={TIMED})|(?:([^\s:{{]+)(?:\s+([^\s:{{]+))?\s*)?:|(?![^{{]*:))\s*(\S.*?)\s*",
    re.DOTALL,
)
_NARRATION = "if this is narration, begin it with a colon"


def parse_spans(text: str) -> tuple[Span, ...]:
    for placeholder in re.findall(r"\{\w*\}", text):
        if placeholder not in (HERO_NAME, "{coins}"):
            raise ValidationError(unknown_value(placeholder))
    spans: list[Span] = []
    opened: list[list[Style]] = []
    pause = False
    for token in filter(None, _TOKEN.split(text)):
        if token == "[pause]":
            pause = True
        elif token == "[/]":
            if not opened:
                raise ValidationError("[/] closes nothing")
            opened.pop()
        elif token == "[[" or not token.startswith("["):
            styles = tuple(style for group in opened for style in group)
            spans.append(Span("[" if token == "[[" else token, styles, pause))
            pause = False
        else:
            opened.append(_styles(token))
    if opened:
        raise ValidationError(f"[{' '.join(opened[-1])}] is never closed with [/]")
    return tuple(spans)


def parse_line(speaker: str, words: str, mood: str | None, language: str = "") -> Line:
    """`language` is that of a translation, whose plural rules then apply."""
    if _counters_in(words):
        check_forms(words)
    if (number := deciding_number(words)) is None:
        return Line(speaker, parse_spans(words), mood)
    if not re.fullmatch(NUMBER, number):
        raise ValidationError(FORMS_NEED_A_NUMBER)
    forms = {category: parse_spans(in_category(words, category)) for category in CATEGORIES}
    return PluralLine(speaker, forms["other"], mood, written=words, number=number, forms=forms, language=language)


def _written_line(speaker: str, words: str, mood: str | None) -> Line:
    """Faulty plural forms are shown as written and do not stop a folder from loading. The review reports them."""
    try:
        return parse_line(speaker, words, mood)
    except ValidationError:
        return Line(speaker, parse_spans(words), mood)


def _counters_in(words: str) -> list[str]:
    return [name for kind, name in NUMBERED_ID.findall(words) if kind == "count"]


def _styles(tag: str) -> list[Style]:
    names = tag[1:-1].split()
    if not names:
        raise ValidationError("[ starts a style; write [[ for a bracket")
    for name in names:
        if name.startswith("/"):
            raise ValidationError(f"close a style with [/], not {tag}")
        if name not in STYLES:
            message = unknown("style", name, [*STYLES, "pause", "/"])
            advice = "" if message.endswith("?") else f" (one of {', '.join(STYLES)}); write [[ for a bracket"
            raise ValidationError(message + advice)
    return cast(list[Style], names)


class Marked(fields.Field[Line]):
    """A paragraph with markup, which nobody speaks."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Line:
        return _written_line(NO_SPEAKER, fields.String().deserialize(value), None)


def _check_speaker(line: str) -> None:
    """Explains a speaker who is written by name, or without the colon, since either could pass for something else."""
    actors = known_ids.get().get("actor")
    speaker, colon, _ = (line.partition(":")[0] if re.match(TIMED, line) else line).partition("{")[0].partition(":")
    words = speaker.split()
    if actors is None or not words:
        return
    if words[0] in actors:
        if not colon:
            raise ValidationError(f"the speaker {words[0]!r} needs a colon before the words; {_NARRATION}")
        if len(words) > 2:
            raise ValidationError(f"only a speaker and one mood may stand before the colon; {_NARRATION}")
    elif colon and (len(words) == 1 or words[1] not in known_ids.get().get("face", ())):
        spellings = ("-".join(words).lower(), *(word.lower() for word in reversed(words)))
        guess = next((found for each in spellings for found in get_close_matches(each, list(actors), 1, 0.7)), None)
        advice = f"did you mean {guess!r}?" if guess else f"add characters/{spellings[0]}.json, or {_NARRATION}"
        by_id = "; a speaker is written as the id of their file, with no spaces" if len(words) > 1 else ""
        raise ValidationError(f"unknown speaker {' '.join(words)!r}{by_id}; {advice}")


class Spoken(fields.Field[Line]):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Line:
        if isinstance(value, str):
            _check_speaker(value)
        if not isinstance(value, str) or not (parts := LINE.fullmatch(value)):
            raise ValidationError('expected a line such as "speaker: words", "speaker mood: words" or "Narration."')
        speaker, mood, words = parts.groups()
        for counter in _counters_in(words):
            check_id("counter", counter)
        speaker = check_id("actor", speaker) if speaker else NO_SPEAKER
        return _written_line(speaker, words, mood and check_id("face", mood))
