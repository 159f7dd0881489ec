"""A spoken line, as styled spans."""

import re
from unicodedata import bidirectional

from msgspec import Struct

from webapp.game.vocabulary import Style, Timbre

HERO = "hero"
NO_SPEAKER = ""  # of narration
HERO_NAME = "{hero}"
NUMBER = r"coins|(?:count|item):[^{}|]+"  # the names of the numbers that any text can show
NUMBERED_ID = re.compile(r"\{(count|item):([^{}|]+)[|}]")
ID_KINDS = {"count": "counter", "item": "item"}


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
    """A line whose words depend on a number. Its `spans` are those of the category `other`."""

    written: str
    number: str
    forms: dict[str, tuple[Span, ...]]  # by plural category
    language: str = ""  # if it is not the game's own


def isolated(name: str, sentence: str) -> str:
    """Wraps a name in Unicode isolates if it or its sentence runs right to left, so that neither reorders the other."""
    words = name + sentence
    turns = not words.isascii() and any(bidirectional(letter) in ("R", "AL") for letter in words)
    return f"\u2068{name}\u2069" if turns else name
