"""Types that mark a string as the id of a piece of content, and a walk over every id so marked.

Aliases and validation use the walk, so a new field of the save needs only the right type.
"""

from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin, get_type_hints

from msgspec import Struct, UnsetType
from msgspec.structs import replace

IdKind = Literal[
    "item", "gear", "enemy", "actor", "flag", "counter", "shop", "scene", "stage", "tune", "map",
    "place", "node", "world-node", "mark", "reached", "perk", "kit", "relic", "rosette", "picture",
    "element", "status",
]  # fmt: skip


class Id(NamedTuple):
    kind: IdKind
    scope: str | None = None  # the field beside it that holds the map or scene that it belongs to


ItemId = Annotated[str, Id("item")]
GearId = Annotated[str, Id("gear")]  # a picture in art/gear
PerkId = Annotated[str, Id("perk")]
KitId = Annotated[str, Id("kit")]
RelicId = Annotated[str, Id("relic")]
RosetteId = Annotated[str, Id("rosette")]
StatusId = Annotated[str, Id("status")]
EnemyId = Annotated[str, Id("enemy")]
ActorId = Annotated[str, Id("actor")]  # the hero, a character or an enemy
FlagId = Annotated[str, Id("flag")]
CounterId = Annotated[str, Id("counter")]
ShopId = Annotated[str, Id("shop")]
SceneId = Annotated[str, Id("scene")]
StageId = Annotated[str, Id("stage")]
PictureId = Annotated[str, Id("picture")]
TuneId = Annotated[str, Id("tune")]
MapId = Annotated[str, Id("map")]
PlaceId = Annotated[str, Id("place")]  # `map/node`
NodeId = Annotated[str, Id("node", scope="map")]
WorldNodeId = Annotated[str, Id("world-node")]
StepMark = Annotated[str, Id("mark", scope="scene")]
ReachedKey = Annotated[str, Id("reached")]  # `scene#mark`, `scene>label>choice`, `scene` or `map/node`
Text = Annotated[str, "no id"]  # a string that no rename affects

IdMapper = Callable[[IdKind, str, str], str]  # given the kind, the id and its scope
S = TypeVar("S", bound=Struct)


def map_ids(record: S, rename: IdMapper) -> S:
    """Returns a copy with every id, at any depth, passed through `rename`."""
    hints = _field_types(type(record))
    return replace(record, **{name: _mapped(getattr(record, name), hints[name], record, rename) for name in hints})


def ids_in(record: Struct) -> set[tuple[IdKind, str]]:
    found = set()

    def note(kind: IdKind, name: str, _scope: str) -> str:
        found.add((kind, name))
        return name

    map_ids(record, note)
    return found


@cache
def _field_types(kind: type[Struct]) -> dict[str, Any]:
    hints = get_type_hints(kind, include_extras=True)
    return {name: hints[name] for name in kind.__struct_fields__}


def _mapped(value: Any, hint: Any, owner: Struct, rename: IdMapper) -> Any:
    if isinstance(value, Struct):
        return map_ids(value, rename)
    if not isinstance(value, str | dict | list | set | frozenset | tuple):
        return value
    origin, args = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        [present] = (arg for arg in args if arg not in (NoneType, UnsetType))
        return _mapped(value, present, owner, rename)
    if origin is Annotated:
        if mark := next((arg for arg in args if isinstance(arg, Id)), None):
            return rename(mark.kind, str(value), getattr(owner, mark.scope) if mark.scope else "")
        return _mapped(value, args[0], owner, rename)
    if isinstance(value, str):
        return value
    if isinstance(value, dict):
        return {_mapped(k, args[0], owner, rename): _mapped(v, args[1], owner, rename) for k, v in value.items()}
    hints = args if origin is tuple and ... not in args else args[:1] * len(value)
    return type(value)(_mapped(item, each, owner, rename) for item, each in zip(value, hints, strict=True))
