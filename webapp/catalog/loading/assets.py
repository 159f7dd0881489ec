"""The files that browsers fetch: art, sound and scenery, each under the hash of its bytes."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from pathlib import PurePosixPath

from msgspec import Raw, json

from webapp.catalog.art.drawings import Drawing
from webapp.catalog.loading.binaries import FORMATS, Binary
from webapp.catalog.loading.file_listing import flat_path, kind_and_id
from webapp.catalog.loading.source_files import SourceFile, once_per_source, without
from webapp.catalog.schemas.fields import is_note
from webapp.game.world.maps import Map
from webapp.offloading import taking_turns

# The standard library's `mimetypes` would ask the Windows registry, where any program may have changed them.
MEDIA_TYPES = {".svg": "image/svg+xml", ".json": "application/json"} | {
    ending: media for ending, (media, _) in FORMATS.items()
}
GZIP_FORMAT, GZIP_PIECE = 16 + zlib.MAX_WBITS, 32 * 1024


def media_type(path: str) -> str:
    return MEDIA_TYPES[PurePosixPath(path).suffix]


def digest(data: bytes) -> str:
    return blake2b(data, digest_size=4).hexdigest()


def gzip_in_turns(data: bytes) -> bytes:
    """Compresses a piece at a time, since a drawing may be megabytes."""
    packer = zlib.compressobj(zlib.Z_BEST_COMPRESSION, wbits=GZIP_FORMAT)
    starts = taking_turns(range(0, len(data), GZIP_PIECE))
    return b"".join(packer.compress(data[start : start + GZIP_PIECE]) for start in starts) + packer.flush()


@dataclass(frozen=True)
class Asset:
    body: bytes
    excess: str = ""  # the limit that a drawing is over, if any

    @cached_property
    def hash(self) -> str:
        return digest(self.body)

    @cached_property
    def gzipped(self) -> bytes:
        return gzip_in_turns(self.body)


def gather_assets(sources: Iterable[SourceFile], maps: dict[str, Map]) -> dict[str, Asset | Binary]:
    assets: dict[str, Asset | Binary] = {}
    sounds = {}
    for source in sources:
        path = flat_path(source.file)
        match kind_and_id(source.file):
            case _ if isinstance(source.data, Binary):
                assets[path] = source.data
            case "sound", name:
                sounds[name] = Raw(_served(source).body)
            case "scenery", name if name in maps:
                layout = {"scenery": Raw(_served_scenery(source)), **_roads(maps[name])}
                assets[path] = Asset(json.encode(layout))
            case kind, _ if kind == "tune" or isinstance(source.data, Drawing):
                assets[path] = _served(source)
    return assets | {"sounds.json": Asset(json.encode(sounds))}


@once_per_source
def _served(source: SourceFile) -> Asset:
    if isinstance(source.data, Drawing):
        return Asset(source.data.markup.encode(), source.data.excess)
    # A browser would take a note among a tune's sections or a map's ribbons for one of them.
    return Asset(json.encode(without(source.meaning, is_note)))


@once_per_source
def _served_scenery(source: SourceFile) -> bytes:
    """A scenery file in which each `if` is only `true`, since a condition tells of the story."""
    scenery = without(source.meaning, is_note)
    if props := scenery.get("props"):
        scenery = scenery | {"props": [prop | {"if": True} if "if" in prop else prop for prop in props]}
    return json.encode(scenery)


@once_per_source
def fingerprint(source: SourceFile) -> bytes:
    """Hashes what a file means, so that line endings, spacing and key order make no difference."""
    meaning = source.meaning if source.file.endswith(".json") else source.text or getattr(source.data, "hash", "")
    return blake2b(json.encode([source.file, meaning], order="sorted"), digest_size=8).digest()


def _roads(area: Map) -> dict[str, object]:
    """A map's node positions and roads, which are public. What a node holds is not."""
    return {
        "spots": {node_id: node.at for node_id, node in area.nodes.items()},
        "roads": [(start, end) for start, node in area.nodes.items() for end in node.links if start < end],
    }
