"""Reads and assigns the id that says which game a folder holds. See docs/hosts/hosting.md."""

import os
import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from secrets import token_hex

from webapp.catalog.loading.file_listing import GAME_FILE
from webapp.catalog.loading.source_files import read_json, read_text
from webapp.catalog.problems import ContentError
from webapp.folders import SHIPPED_CONTENT

GAME_ID = re.compile(r"[a-z0-9][a-z0-9-]{0,63}\Z")  # it names a file, on any system
ID_FILE = ".game-id"  # for a folder whose game.json has no id, so that the designer's own files stay as they are
ASSIGNED = "folder-"  # how the ids that are given to such folders begin
GENERATED = re.compile(r"-[0-9a-f]{8}\Z")  # how those from `generate_id` end


def game_id(folder: Path) -> str | None:
    """Reads a folder's id, or gives the one that it would be assigned. None if game.json is too broken to tell."""
    try:
        data = read_json(folder, GAME_FILE).data
    except ContentError:
        return _id_in_broken_file(folder) or remembered_id(folder)
    if not isinstance(data, dict):
        return None
    return _valid(data["id"]) if "id" in data else remembered_id(folder) or assigned_id(folder)


def generate_id(folder: Path) -> str:
    """Makes a random id for a new game, which starts with the folder's name."""
    name = "-".join(re.findall("[a-z0-9]+", folder.resolve().name.lower()))[:40]
    return f"{'game' if not name or f'{name}-'.startswith(ASSIGNED) else name}-{token_hex(4)}"


def earlier_id(folder: Path) -> str | None:
    """Returns the id that a folder had if its game.json was given one later. None if that cannot be so."""
    game = game_id(folder)
    if not game or game.startswith(ASSIGNED) or game == game_id(SHIPPED_CONTENT):
        return None
    return remembered_id(folder) or (None if GENERATED.search(game) else assigned_id(folder))


def is_gone(folder: Path) -> bool:
    """Whether a game's folder has been moved or deleted. One that this user may not look into has not."""
    try:
        return not (folder / GAME_FILE).exists()
    except OSError:
        return False


def assigned_id(folder: Path) -> str:
    """Derives an id from the path, so that it stays the same in a folder that is read-only or deployed afresh."""
    return ASSIGNED + sha256(os.fsencode(folder.resolve())).hexdigest()[:12]


def remembered_id(folder: Path) -> str | None:
    try:
        return _valid(read_text(folder, ID_FILE).strip())
    except ContentError:
        return None


def remember_id(folder: Path, game: str) -> None:
    """Stores an assigned id in the folder, so that it moves with it."""
    if game_id(folder) == assigned_id(folder) and not remembered_id(folder):
        with suppress(OSError):
            (folder / ID_FILE).write_text(f"{game}\n", encoding="utf-8")


def _id_in_broken_file(folder: Path) -> str | None:
    try:
        found = re.search(r'"id"\s*:\s*"([^"]*)"', read_text(folder, GAME_FILE))
    except ContentError:
        return None
    return _valid(found[1]) if found else None


def _valid(written: object) -> str | None:
    return written if isinstance(written, str) and GAME_ID.match(written) else None
