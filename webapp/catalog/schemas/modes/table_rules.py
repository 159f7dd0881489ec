"""Loads a table game's `rules` into the struct that the game declares, and places any error in the file."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
from marshmallow import ValidationError

from webapp.catalog.loading.source_files import Where, without
from webapp.catalog.schemas.fields import is_note, unknown

_PATH = re.compile(r" - at `(?:key` in `)?\$(.*)`$")
_PATH_PART = re.compile(r"\.([^.\[]+)|\[(\d+)\]|\[\.\.\.\].*")  # msgspec does not name a dictionary's key


def errors_at(where: Where, messages: Any) -> ValidationError:
    for part in reversed(where):
        messages = {part: messages}
    return ValidationError(messages)


def load_rules(written: Any, config: type[msgspec.Struct]) -> msgspec.Struct:
    written = without(written, is_note)
    try:
        rules = msgspec.convert(written, config, str_keys=True)
    except msgspec.ValidationError as error:
        path = _PATH.search(str(error))
        where = [name or int(index) for name, index in _PATH_PART.findall(path[1] if path else "") if name or index]
        raise errors_at(("rules", *where), str(error).replace("`$", "`rules")) from error
    for stray, message in _unknown_keys(written, rules, ("rules",)):
        raise errors_at(stray, message)
    return rules


def _unknown_keys(written: Any, built: Any, where: Where) -> Iterator[tuple[Where, str]]:
    """msgspec passes over a misspelt key, whose default would then be used without a word."""
    if isinstance(built, msgspec.Struct) and isinstance(written, dict):
        names = dict(zip(built.__struct_encode_fields__, built.__struct_fields__, strict=True))
        for key, value in written.items():
            if key in names:
                yield from _unknown_keys(value, getattr(built, names[key]), (*where, key))
            elif key != built.__struct_config__.tag_field:
                yield (*where, key), unknown("key", key, names)
    elif isinstance(built, dict):
        for (key, value), entry in zip(written.items(), built.values(), strict=False):
            yield from _unknown_keys(value, entry, (*where, key))
    elif isinstance(built, list | tuple):
        for index, (value, entry) in enumerate(zip(written, built, strict=False)):
            yield from _unknown_keys(value, entry, (*where, index))
