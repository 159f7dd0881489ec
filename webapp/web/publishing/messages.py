"""What `sss publish --to` and the server say to each other.

Everything travels as blobs, which are known by their SHA-256. A file is one blob, or several in a row.
"""

from hashlib import sha256
from typing import Annotated

from msgspec import Meta, Struct

from webapp.catalog.problems import Problem

PATH = "/studio/api/publications"
BYTES_AT_ONCE = 512 * 1024  # of blobs in one request, which stays within a proxy's usual limit of 1 MB
BLOBS_AT_ONCE = 100
HASHES_AT_ONCE = 500

Hash = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
Hashes = Annotated[list[Hash], Meta(max_length=HASHES_AT_ONCE)]
Listing = dict[str, Hashes]  # each file's blobs, by its path


class Offer(Struct, forbid_unknown_fields=True):
    """Asks which of these blobs the server lacks."""

    game_ids: list[str]  # the folder's id, and any that it had before
    hashes: Hashes


class Upload(Struct, forbid_unknown_fields=True):
    blobs: Annotated[list[Annotated[bytes, Meta(max_length=BYTES_AT_ONCE)]], Meta(max_length=BLOBS_AT_ONCE)]


class Commit(Struct, forbid_unknown_fields=True):
    """Asks the server to check a folder and put it live."""

    game_ids: list[str]
    listing: Hashes  # the blobs of a `Listing`, as JSON
    message: str = ""


class Published(Struct, tag=True):
    number: int
    content: str  # its hash
    is_new: bool = True  # or else it was live already, with the same files


class Refused(Struct, tag=True):
    reason: str
    problems: list[Problem] = []


def hash_of(blob: bytes) -> str:
    return sha256(blob).hexdigest()
