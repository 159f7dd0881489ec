"""A designer's changes to a save's flags, counters, items and nodes."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

from webapp.catalog.schemas.fields import unknown
from webapp.game.content import Content
from webapp.game.state import State
from webapp.game.world.maps import place

Ids = Annotated[tuple[str, ...], Meta(max_length=1000)]
Amount = Annotated[int, Meta(ge=0, le=999_999)]
Amounts = Annotated[dict[str, Amount], Meta(max_length=1000)]


class JumpError(Exception):
    """A start or a change that cannot be made. Its message is one line for the designer."""


class StoryEdit(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    flags: Ids = ()  # to set
    clear: Ids = ()
    counters: Amounts = {}
    items: Amounts = {}  # how many the hero has, where 0 takes one away
    done: Ids = ()  # as `map/node`


class StoryFacts(Struct):
    """What a `StoryEdit` can change, as it stands."""

    flags: list[str]
    counters: dict[str, int]
    items: dict[str, int]
    done: list[str]


def story_facts(state: State) -> StoryFacts:
    items = {item: state.hero.count(item) for item in state.hero.items}
    return StoryFacts(sorted(state.flags), state.counters.copy(), items, sorted(state.done))


def require_known(kind: str, given: Iterable[str | None], known: Iterable[str]) -> None:
    ids = set(known)
    for name in given:
        if name is not None and name not in ids:
            raise JumpError(unknown(kind, name, ids))


def places_of(content: Content) -> list[str]:
    return [place(name, node) for name, area in content.maps.items() for node in area.nodes]


def check_edit(content: Content, edit: StoryEdit) -> None:
    """Raises `JumpError` for an item or a node that cannot be. Only the catalog knows the flags and counters."""
    require_known("item", edit.items, content.items)
    require_known("node", edit.done, places_of(content))
    for item, count in edit.items.items():
        if count > (most := content.items[item].most):
            raise JumpError(f"the bag holds at most {most} of {item!r}")


def apply_edit(state: State, edit: StoryEdit) -> None:
    state.flags = (state.flags | {*edit.flags}) - {*edit.clear}
    state.counters |= edit.counters
    state.done = state.done.union(edit.done)
    for item, count in edit.items.items():
        state.hero.set_count(item, count)
