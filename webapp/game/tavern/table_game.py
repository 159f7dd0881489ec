"""What a table game declares, beyond the rules that every match has."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from webapp.game.matches.rules import MatchRules
from webapp.game.views.base_types import WireStruct


class Cue(WireStruct, frozen=True, tag="cue"):
    """An event of any table game: a moment at which a regular in that seat says one of their lines for `name`."""

    seat: int
    name: str
    about: int | None = None  # the seat whose name fills `{other}`


@dataclass(frozen=True)
class TableGame:
    """A table game's rules and types. The loader, the store and the client's types are all made from these."""

    rules: Callable[[Any], MatchRules[Any, Any, Any, Any]]  # given a `config`
    seats: int
    config: type[Struct]  # the `rules` key of its content file
    state: type[Struct]
    view: type[Struct]
    moves: tuple[type[Struct], ...]  # tagged
    events: tuple[type[Struct], ...]  # tagged, apart from `Cue`
    strategies: tuple[str, ...]  # that `bot_move` knows
    cues: tuple[str, ...]
    feats: tuple[str, ...] = ()  # that `feats_of` can give
    feats_of: Callable[[Any, int], frozenset[str]] = lambda _state, _seat: frozenset()  # of a seat, at the end
