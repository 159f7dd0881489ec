"""Which ids may be renamed, and to what."""

import re
from dataclasses import dataclass
from itertools import chain
from unicodedata import normalize

from webapp.catalog.art.drawings import Drawing
from webapp.catalog.default_assets import MARKERS, belongs_to_interface, read_default
from webapp.catalog.editing.references import Mention
from webapp.catalog.loading.file_listing import kind_and_id
from webapp.catalog.loading.id_index import ids_within
from webapp.catalog.loading.loader import Catalog
from webapp.catalog.schemas.fields import unknown
from webapp.game.combat.rounds.rulebook import USUAL_ELEMENTS
from webapp.game.story.speech import HERO, ID_KINDS
from webapp.game.world.maps import place

_SAFE = re.compile(r"[^\W_][\w-]{0,63}")
_ACTORS = {"character", "enemy"}


class RenameError(Exception):
    pass


@dataclass(frozen=True)
class Rename:
    kind: str
    old: str
    new: str
    kinds: frozenset[str]  # whose ids must change with it
    files: tuple[str, ...]  # that are named after it

    def touches(self, mention: Mention) -> bool:
        if (self.kind, mention.kind) == ("map", "node"):
            return mention.id.startswith(place(self.old, ""))
        return mention.kind in self.kinds and mention.id == self.old

    def in_values(self, words: str) -> str:
        """The words, with the renamed id changed in `{count:id}` or `{item:id}`."""
        for prefix in (prefix for prefix, kind in ID_KINDS.items() if kind == self.kind):
            for end in "}|":  # plural forms follow a bar
                words = words.replace(f"{{{prefix}:{self.old}{end}", f"{{{prefix}:{self.new}{end}")
        return words


def checked(catalog: Catalog, kind: str, old: str, new: str) -> Rename:
    """Validates a rename, and finds the files named after the id. Raises `RenameError`."""
    old, new = normalize("NFC", old), normalize("NFC", new)
    if old not in (known := _ids(catalog, {kind})):
        raise RenameError(
            unknown(kind, old, known) + (" (write map/node)" if kind == "node" and "/" not in old else "")
        )
    prefix = old.partition("/")[0] + "/" if kind == "node" else ""
    if not _SAFE.fullmatch(new.removeprefix(prefix)):
        advice = "a node stays on its map" if prefix and "/" in new else "use up to 64 letters, digits, - and _"
        raise RenameError(f"{new!r} cannot be an id; {advice}")
    new = prefix + new.removeprefix(prefix)

    kinds = _kinds(catalog, kind, old)
    _refuse_fixed(kind, old)
    _refuse_fixed(kind, new)
    _refuse_taken(catalog, kind, kinds, old, new)
    names = {old, *(_mood_pictures(catalog, old, new) if kind == "puppet" else ())}
    files = tuple(file for file in catalog.sources for k, name in [kind_and_id(file)] if k in kinds and name in names)
    return Rename(kind, old, new, frozenset(kinds), files)


def _mood_pictures(catalog: Catalog, old: str, new: str) -> set[str]:
    """The pictures that go with a puppet. One that is used as a puppet in its own right stays."""
    used = {mention.id for mention in catalog.mentions if mention.kind == "puppet" and not mention.defines}
    pictures = set(catalog.mood_pictures.get(old, {}).values()) - used
    for picture in pictures:
        _refuse_taken(catalog, "puppet", {"puppet"}, picture, new + picture.removeprefix(old))
    return pictures


def _ids(catalog: Catalog, kinds: set[str]) -> set[str]:
    drawn = (entry for source in catalog.sources.values() for entry in ids_within(source))
    mentioned = ((mention.kind, mention.id) for mention in catalog.mentions)
    return {name for kind, name in chain(drawn, mentioned) if kind in kinds}


def _kinds(catalog: Catalog, kind: str, old: str) -> set[str]:
    sheets = (source.data for file, source in catalog.sources.items() if kind_and_id(file) == ("sheet", old))
    if kind in ("prop", "sheet") and any(not isinstance(sheet, Drawing) or sheet.whole for sheet in sheets):
        return {"prop", "sheet"}
    return {"map", "scenery"} if kind == "map" else {kind}


def _refuse_fixed(kind: str, name: str) -> None:
    marker = kind == "prop" and ("prop", name) in ids_within(read_default(f"art/props/{MARKERS}.svg"))
    usual_element = kind == "element" and name in USUAL_ELEMENTS
    if marker or usual_element or belongs_to_interface(kind, name):
        raise RenameError(f"the interface knows the {kind} {name!r} by that id")


def _refuse_taken(catalog: Catalog, kind: str, kinds: set[str], old: str, new: str) -> None:
    alias = catalog.content.aliases.get(kind, {}).get(new)
    if alias and alias != old:
        raise RenameError(
            f"saves may still hold {new!r}, which is now {alias!r}; choose another id, or delete that from aliases.json"
        )
    # Characters and enemies share a stage, but one that had a namesake may go back to it.
    rivals = _ids(catalog, _ACTORS) | {HERO} if kind in _ACTORS and not alias else _ids(catalog, kinds)
    # Some file systems ignore case.
    if new == old or new.casefold() in {rival.casefold() for rival in rivals - {old}}:
        raise RenameError(f"{new!r} is already taken")
