"""A spoken line, as styled spans."""

import re
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from webapp.game.vocabulary import Style, Timbre

HERO = "hero"
HERO_NAME = "{hero}"
COUNT = re.compile(r"\{count:([^{}]+)\}")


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


def addressed(spans: tuple[Span, ...], name: str) -> tuple[Span, ...]:
    """Fills in the hero's name. Markup was parsed at load time, so a name can never be read as markup."""
    return tuple(replace(span, text=span.text.replace(HERO_NAME, name)) for span in spans)


def counted(spans: tuple[Span, ...], counters: Mapping[str, int]) -> tuple[Span, ...]:
    """Fills in the value of each counter that is spoken of."""
    return tuple(replace(span, text=COUNT.sub(lambda of: str(counters.get(of[1], 0)), span.text)) for span in spans)
