"""Puts uploaded blobs together as a folder, checks it and publishes it. This runs in a child process."""

from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

from msgspec import MsgspecError, json

from webapp.catalog.game_id import assigned_id, game_id
from webapp.catalog.loading.file_listing import HIDDEN, scan
from webapp.catalog.snapshots import LARGEST_SNAPSHOT, MOST_FILES, unpack
from webapp.play.hosting.publishing import publish_if_changed
from webapp.store.db.database import open_database
from webapp.store.playtest.publications import Publications
from webapp.studio.check import check_folder
from webapp.web.publishing.messages import Commit, Listing, Published, Refused

LARGEST_LISTING = 16 * 1024**2  # bytes
LONGEST_PATH = 400


class UploadError(Exception):
    """What was sent is not a game's folder. The message is one line for the designer."""


def publish_upload(job: tuple[str, str, str, Commit]) -> Iterator[Published | Refused]:
    """Publishes for a database's URL and a served folder's key, with a scratch folder. Yields the one outcome."""
    database, venue, scratch, commit = job
    publications = Publications(open_database(database, migrate=False))
    try:
        files = _files_of(commit, publications)
        content, found = check_folder(_unpacked(files, Path(scratch), commit.game_ids))
    except UploadError as error:
        yield Refused(str(error))
        return
    if found.faults or content is None:
        yield Refused("The server's own check found problems. It may run another release.", found.faults)
    else:
        outcome = publish_if_changed(publications, venue, commit.message, content.hash, files)
        yield Published(outcome.publication.id, content.hash, outcome.is_new)


def _files_of(commit: Commit, publications: Publications) -> dict[str, bytes]:
    try:
        listing = json.decode(_joined(commit.listing, publications, LARGEST_LISTING), type=Listing)
    except (MsgspecError, UnicodeError) as error:
        raise UploadError(f"The list of files cannot be read: {error}") from error
    if len(listing) > MOST_FILES:
        raise UploadError(f"A publication may have {MOST_FILES} files.")
    files, room = {}, LARGEST_SNAPSHOT
    for path, hashes in listing.items():
        files[path] = _joined(hashes, publications, room)
        room -= len(files[path])
    return files


def _joined(hashes: list[str], publications: Publications, room: int) -> bytes:
    joined = bytearray()
    for digest in hashes:
        if (blob := publications.blob(digest)) is None:
            raise UploadError("A part of the upload is missing. Publish again.")
        if len(joined) + len(blob) > room:
            raise UploadError("The upload is over a publication's limit of size.")
        joined += blob
    return bytes(joined)


def _unpacked(files: dict[str, bytes], folder: Path, game_ids: list[str]) -> Path:
    """Writes the files, which must all be content, and of this game."""
    if unsafe := [path for path in files if not _stays_inside(path)]:
        raise UploadError(f"{unsafe[0][:LONGEST_PATH]!r} cannot be a file's path.")
    try:
        unpack(files.items(), folder)
    except OSError as error:
        raise UploadError(f"The files cannot be written: {error.strerror}.") from error
    if strays := files.keys() - scan(folder).keys():
        raise UploadError(f"{min(strays)!r} is not a file that a game reads.")
    if game_id(folder) not in (*game_ids, assigned_id(folder), None):
        raise UploadError("game.json has another game's id.")
    return folder


def _stays_inside(path: str) -> bool:
    """Whether a path leads to a visible file within its folder, on any system."""
    if len(path) > LONGEST_PATH or "\0" in path or "\\" in path or PureWindowsPath(path).drive:
        return False
    return all(part and not part.startswith(HIDDEN) for part in path.split("/"))
