"""The files that browsers fetch: art, sound and scenery, each under the hash of its bytes."""

import gzip
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b

from msgspec import json

from webapp.catalog.fields import is_note
from webapp.catalog.ids import kind_and_id
from webapp.catalog.sources import Source, without
from webapp.game.places import Map


def digest(data: bytes) -> str:
    return blake2b(data, digest_size=4).hexdigest()


@dataclass(frozen=True)
class Asset:
    body: bytes

    @cached_property
    def hash(self) -> str:
        return digest(self.body)

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.body)


def gather_assets(sources: Iterable[Source], maps: dict[str, Map]) -> dict[str, Asset]:
    bodies, sounds = {}, {}
    for source in sources:
        match kind_and_id(source.file):
            case "sound", name:
                sounds[name] = _unannotated(source)
            case "tune", _:
                bodies[source.file] = json.encode(_unannotated(source))
            case "scenery", name if name in maps:
                bodies[source.file] = json.encode({"scenery": _unannotated(source), **_roads(maps[name])})
            case _ if source.file.endswith(".svg"):
                bodies[source.file] = source.text.encode()
    bodies["sounds.json"] = json.encode(sounds)
    return {path: Asset(body) for path, body in bodies.items()}


def _unannotated(source: Source) -> object:
    """A browser would take a note among a tune's sections or a map's ribbons for one of them."""
    return without(source.data, is_note)


def _roads(area: Map) -> dict[str, object]:
    """The shape of the roads is public. What a node holds is not."""
    return {
        "spots": {node_id: node.at for node_id, node in area.nodes.items()},
        "roads": [(start, end) for start, node in area.nodes.items() for end in node.links if start < end],
    }
