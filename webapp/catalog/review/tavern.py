"""Checks the tavern against what its client asks for, which is whatever the shipped game's files have."""

from collections.abc import Iterator
from typing import Any

from marshmallow import ValidationError

from webapp.catalog.loading.file_listing import entries_under, kind_and_id
from webapp.catalog.loading.loader import Catalog
from webapp.catalog.loading.source_files import Finding, read_json, without
from webapp.catalog.schemas.fields import is_note, unknown
from webapp.catalog.translation.placeholders import check_placeholders, placeholders
from webapp.folders import SHIPPED_CONTENT

ROOM_FILE, ROOM_ART = "tavern.json", "room"
ASKED_FOR = ("words", "lessons", "sounds")  # the keys whose entries the client asks for by name


def broken_tables(catalog: Catalog) -> Iterator[Finding]:
    files = _files(catalog)
    lacking = _shipped_pieces() - _pieces(catalog).keys() if files else set()
    for owner, file in files.items():
        for key, own, shipped in _entries(catalog, owner):
            if missing := sorted(shipped.keys() - own.keys()):
                yield file, (key,), f"lacks {', '.join(missing)}; copy them from the shipped game"
            for name in own.keys() & shipped.keys() if key == "words" else ():
                try:
                    check_placeholders(own[name], placeholders(shipped[name]))
                except ValidationError as error:
                    yield file, (key, name), str(error)
        if missing := sorted(piece for piece in lacking if piece.startswith(f"{owner}/")):
            yield file, (), f"art/tavern lacks {', '.join(missing)}; copy them from the shipped game, or draw your own"
        for who in catalog.sources[file].meaning["regulars"]:
            if who in catalog.content.characters and not catalog.content.characters[who].look:
                yield file, ("regulars", who), 'this character cannot be seen at a table; give it "art"'


def idle_parts(catalog: Catalog) -> Iterator[Finding]:
    content, files = catalog.content, _files(catalog)
    for owner, file in files.items():
        if not (content.tavern and content.tables):
            yield file, (), f"there is no tavern without both {ROOM_FILE} and a file in tavern/"
        for key, own, shipped in _entries(catalog, owner):
            for name in own.keys() - shipped.keys():
                yield file, (key, name), f"{unknown('key', name, shipped)} (nothing asks for it)"
    for name, table in content.tables.items():
        for who in table.regulars.keys() - content.tavern.regulars.keys() if content.tavern else ():
            yield files[name], ("regulars", who), f'is not in the room; add them to the "regulars" of {ROOM_FILE}'


def unused_pieces(catalog: Catalog) -> Iterator[Finding]:
    owners, tables = _files(catalog), catalog.content.tables
    in_help = {f"{name}/{page.picture}" for name, table in tables.items() for page in table.help}
    drawn = {piece for piece in _shipped_pieces() if piece.partition("/")[0] in owners} if owners else set()
    for piece, file in _pieces(catalog).items():
        if piece not in in_help | drawn:
            yield file, (), f'the picture {piece!r} is unused; show it in a table game\'s "help", or run `sss tidy`'


def _files(catalog: Catalog) -> dict[str, str]:
    """The room's file and each game's, by the name of its folder of art."""
    room = {ROOM_ART: ROOM_FILE} if catalog.content.tavern else {}
    return room | {name: catalog.source_of("table", name).file for name in catalog.content.tables}


def _entries(catalog: Catalog, owner: str) -> Iterator[tuple[str, dict[str, str], dict[str, str]]]:
    own = without(catalog.sources[_files(catalog)[owner]].meaning, is_note)
    shipped = _shipped(owner)
    return ((key, own.get(key, {}), shipped.get(key, {})) for key in ASKED_FOR)


def _pieces(catalog: Catalog) -> dict[str, str]:
    return {name: file for file in catalog.sources for kind, name in [kind_and_id(file)] if kind == "piece"}


def _shipped(owner: str) -> Any:
    return without(read_json(SHIPPED_CONTENT, ROOM_FILE if owner == ROOM_ART else f"tavern/{owner}.json").data, is_note)


def _shipped_pieces() -> set[str]:
    return {kind_and_id(file)[1] for file, _ in entries_under(SHIPPED_CONTENT, "art/tavern")}
