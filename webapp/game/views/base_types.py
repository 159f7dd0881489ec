"""The types that every kind of view is built from."""

from msgspec import Struct

from webapp.game.vocabulary import Grip


class WireStruct(Struct, frozen=True, omit_defaults=True, kw_only=True, gc=False):
    """The base of all that is sent to the browser. Fields at their default are omitted.

    None can be part of a cycle, so the garbage collector is spared the hundreds that each open game holds.
    """


class Look(WireStruct, frozen=True):
    art: str
    colours: dict[str, str] = {}
    gear: dict[Grip, str] = {}
    size: float = 1.0
    top: int | None = None  # replaces the drawing's own


class KeeperView(WireStruct, frozen=True):
    name: str
    look: Look
