"""Copies a state for the rules to change. How to copy each field is worked out from its annotation.

With `engine.copy_of` instead, which also copies every string, a command takes a quarter longer.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, cast

from msgspec import Struct, inspect
from msgspec.structs import replace

from webapp.game.state import BestiaryEntry, State

Copier = Callable[[Any], Any]

# The rules replace these instead of changing them, so copies share them.
_SHARED = (BestiaryEntry,)


def _copier(kind: inspect.Type) -> Copier | None:
    """Returns the function that copies a value of this type, or None if such values never change."""
    match kind:
        case inspect.StructType(cls=cls) if not cls.__struct_config__.frozen and cls not in _SHARED:
            fields = [(field.name, copy) for field in kind.fields if (copy := _copier(field.type))]
            return partial(_copy_struct, fields) if fields else replace
        case inspect.ListType():
            item = _copier(kind.item_type)
            return (lambda items: [*map(item, items)]) if item else list.copy
        case inspect.DictType():
            value = _copier(kind.value_type)
            return (lambda mapping: {key: value(each) for key, each in mapping.items()}) if value else dict.copy
        case inspect.UnionType():
            by_class = {_class_of(member): copy for member in kind.types if (copy := _copier(member))}
            return (lambda one: by_class[type(one)](one) if type(one) in by_class else one) if by_class else None
    return None


def _copy_struct(fields: list[tuple[str, Copier]], struct: Struct) -> Struct:
    duplicate = replace(struct)
    for name, copy in fields:
        setattr(duplicate, name, copy(getattr(struct, name)))
    return duplicate


def _class_of(kind: inspect.Type) -> type:
    containers: dict[type, type] = {inspect.ListType: list, inspect.DictType: dict}
    return kind.cls if isinstance(kind, inspect.StructType) else containers[type(kind)]


working_copy = cast(Callable[[State], State], _copier(inspect.type_info(State)))
