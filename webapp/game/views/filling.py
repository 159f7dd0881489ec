"""Fills in the values in the sentences of views and events, so that what builds them can cache by content alone.

A scene and a map's goal are built afresh for each view, and fill in their own.
"""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any, cast

from msgspec import Struct, inspect, json
from msgspec.structs import astuple, replace

from webapp.game.content import Content
from webapp.game.content_cache import cached_per_content
from webapp.game.events import Balked, Event
from webapp.game.state import State
from webapp.game.story.speech import NUMBER
from webapp.game.story.values import fill, number
from webapp.game.turn import Situation
from webapp.game.views.types import View

# A field with one of these names holds sentences, whatever type it is on.
SENTENCES = {
    "about", "effects", "entries", "epithet", "greeting", "hint", "mirrored", "opening", "quip", "says", "text",
    "tiers",
}  # fmt: skip


@cached_per_content
def values_used(content: Content) -> list[str]:
    """The values that sentences outside scenes name. It reads a field at a time, so that other threads can run."""
    written = (json.encode(part).decode() for part in astuple(replace(content, scenes={})))
    return sorted({name for text in written for name in re.findall(rf"\{{(hero|{NUMBER})[|}}]", text)})


def values_shown(content: Content, state: State) -> list[object]:
    """All that the sentences outside scenes depend on."""
    return [state.hero.name if name == "hero" else number(state, name) for name in values_used(content)]


def filled_view(now: Situation, view: View, shown: View | None = None) -> View:
    """Any part that the view shares with `shown` was filled in before."""
    if not values_used(now.content):
        return view
    rest = _filled(partial(fill, now), replace(view, scene=None, fight=None), shown)
    return cast(View, replace(rest, scene=view.scene, fight=_filled(_for_replays(now), view.fight)))


def filled_events(now: Situation, events: list[Event]) -> list[Event]:
    if not values_used(now.content):
        return events
    return [_filled(partial(fill, now) if isinstance(event, Balked) else _for_replays(now), event) for event in events]


def _for_replays(now: Situation) -> Callable[[str], str]:
    """Keeps the player's name out of a fight's sentences, where a replay could neither hide nor delete it."""
    return partial(fill, now, name=now.content.game.hero.name)


def _filled(change: Callable[[str], str], value: Any, done: Any = None, is_sentence: bool = False) -> Any:
    """Returns the value itself if nothing in it changes, since patches are cheap for parts that are shared."""
    match value:
        case _ if value is done or not value:
            return value
        case str() if is_sentence:
            changed: Any = change(value)
        case Struct():
            parts = {
                name: _filled(change, getattr(value, name), getattr(done, name, None), name in SENTENCES)
                for name in _fields_with_sentences(type(value))
            }
            changed = replace(value, **parts)
        case dict():
            changed = {key: _filled(change, part, (done or {}).get(key), is_sentence) for key, part in value.items()}
        case tuple():
            changed = tuple(_filled(change, part, None, is_sentence) for part in value)
        case _:
            return value
    return value if changed == value else changed


@cache
def _fields_with_sentences(kind: type[Struct]) -> list[str]:
    fields = cast(inspect.StructType, inspect.type_info(kind)).fields
    return [field.name for field in fields if field.name in SENTENCES or _holds_sentences(field.type)]


def _holds_sentences(kind: inspect.Type) -> bool:
    match kind:
        case inspect.StructType():
            return bool(_fields_with_sentences(kind.cls))
        case inspect.UnionType():
            return any(map(_holds_sentences, kind.types))
        case inspect.VarTupleType():
            return _holds_sentences(kind.item_type)
        case inspect.DictType():
            return _holds_sentences(kind.value_type)
    return False
