"""The id types by which aliases and validation find their way through a save."""

from typing import Annotated, Literal, get_args, get_origin, get_type_hints

from msgspec import Struct

from webapp.game.ids import ItemId, MapId, NodeId, Text, ids_in, map_ids
from webapp.game.state import State


def untyped_strings(hint, path):
    if hint is str:
        yield path
    elif isinstance(hint, type) and issubclass(hint, Struct):
        hints = get_type_hints(hint, include_extras=True)
        for name in hint.__struct_fields__:
            yield from untyped_strings(hints[name], f"{hint.__name__}.{name}")
    elif get_origin(hint) not in (Annotated, Literal):
        for part in get_args(hint):
            yield from untyped_strings(part, path)


def test_every_string_in_a_save_says_which_kind_of_id_it_is():
    assert list(untyped_strings(State, "")) == [], "give these a type from webapp/game/ids.py"


class Pouch(Struct):
    items: tuple[ItemId, ...]


class Camp(Struct):
    name: Text
    map: MapId
    node: NodeId | None
    upgrades: dict[ItemId, int]
    pouches: list[Pouch | None]
    snack: tuple[ItemId, Text] | None = None


def test_ids_are_found_and_renamed_at_any_depth_and_text_is_left_alone():
    camp = Camp("axe", "wood", "gate", {"axe": 2}, [Pouch(("pie",)), None], ("bun", "bun"))
    renamed = map_ids(camp, lambda kind, name, scope: scope + name.upper())
    assert renamed == Camp("axe", "WOOD", "woodGATE", {"AXE": 2}, [Pouch(("PIE",)), None], ("BUN", "bun"))
    assert ids_in(camp) == {("map", "wood"), ("node", "gate"), ("item", "axe"), ("item", "pie"), ("item", "bun")}
