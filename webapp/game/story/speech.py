"""A spoken line, as styled spans."""

import re
from collections.abc import Mapping
from unicodedata import bidirectional

from msgspec import Struct
from msgspec.structs import replace

from webapp.game.story.plurals import plural_rule
from webapp.game.vocabulary import Style, Timbre

HERO = "hero"
NO_SPEAKER = ""  # of narration
HERO_NAME = "{hero}"
COUNT = re.compile(r"\{count:([^{}|]+)[|}]")


class Voice(Struct, frozen=True):
    pitch: int  # Hz
    pace: int  # letters a second
    timbre: Timbre


PLAIN_VOICE = Voice(pitch=260, pace=38, timbre="round")


class Span(Struct, frozen=True, omit_defaults=True):
    text: str
    styles: tuple[Style, ...] = ()
    pause: bool = False  # a beat of silence before the text


class Line(Struct, frozen=True):
    speaker: str
    spans: tuple[Span, ...]
    mood: str | None = None


class PluralLine(Line, frozen=True, kw_only=True):
    """A line whose words depend on a counter. Its `spans` are those of the category `other`."""

    written: str
    counter: str
    forms: dict[str, tuple[Span, ...]]  # by plural category
    language: str = ""  # if it is not the game's own


def isolated(name: str, sentence: str) -> str:
    """Wraps a name in Unicode isolates if it or its sentence runs right to left, so that neither reorders the other."""
    words = name + sentence
    turns = not words.isascii() and any(bidirectional(letter) in ("R", "AL") for letter in words)
    return f"\u2068{name}\u2069" if turns else name


def with_name(words: str, name: str) -> str:
    """Fills in the hero's name in words without markup."""
    return words.replace(HERO_NAME, isolated(name, words))


def addressed(spans: tuple[Span, ...], name: str) -> tuple[Span, ...]:
    """Fills in the hero's name. Markup was parsed at load time, so a name can never be read as markup."""
    name = isolated(name, "".join(span.text for span in spans))
    return tuple(replace(span, text=span.text.replace(HERO_NAME, name)) for span in spans)


def counted(line: Line, counters: Mapping[str, int], language: str) -> tuple[Span, ...]:
    """A line in the right plural form, with the value of each counter that it speaks of. `language` is the game's."""
    spans = line.spans
    if isinstance(line, PluralLine):
        spans = line.forms[plural_rule(line.language or language)(counters.get(line.counter, 0))]
    return tuple(replace(span, text=COUNT.sub(lambda of: str(counters.get(of[1], 0)), span.text)) for span in spans)
