"""The copy that the rules change shares nothing changeable with the original."""

from msgspec import Struct
from msgspec.structs import astuple

from tests.support.shipped import story
from webapp.game.state import BestiaryEntry
from webapp.game.state_copy import working_copy


def changeable_parts(value):
    is_struct = isinstance(value, Struct)
    if isinstance(value, BestiaryEntry):
        return
    if isinstance(value, list | dict | set) or (is_struct and not value.__struct_config__.frozen):
        yield id(value)
    if is_struct or isinstance(value, list | dict | tuple):
        for part in astuple(value) if is_struct else value.values() if isinstance(value, dict) else value:
            yield from changeable_parts(part)


def test_a_working_copy_is_equal_and_apart():
    for state in story():
        copy = working_copy(state)
        assert copy == state
        assert set(changeable_parts(copy)).isdisjoint(changeable_parts(state))
