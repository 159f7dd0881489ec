"""Which files of a folder are content, and what each one's path makes it."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PurePosixPath
from unicodedata import normalize

KIND_BY_FOLDER = {
    "characters": "character",
    "enemies": "enemy",
    "fonts": "font",
    "items": "item",
    "kits": "kit",
    "maps": "map",
    "music": "tune",
    "perks": "perk",
    "quests": "quest",
    "relics": "relic",
    "rosettes": "rosette",
    "scenery": "scenery",
    "scenes": "scene",
    "shops": "shop",
    "sounds": "sound",
    "tavern": "table",
    "art/gear": "gear",
    "art/maps": "backdrop",
    "art/pictures": "picture",
    "art/props": "sheet",
    "art/puppets": "puppet",
    "art/stages": "stage",
    "art/tavern": "piece",
    "art/ui": "icon",
}
BITMAPS, RECORDINGS = (".png", ".webp", ".jpg"), (".mp3", ".ogg", ".wav")
# Of two files with one id, the earlier ending is the one that counts.
ENDINGS: dict[str, tuple[str, ...]] = {
    **{folder: (".svg", *BITMAPS) if folder.startswith("art/") else (".json",) for folder in KIND_BY_FOLDER},
    **dict.fromkeys(("music", "sounds"), (".json", *RECORDINGS)),
    "fonts": (".woff2", ".woff", ".ttf", ".otf"),
    "languages": (".po",),
}
GAME_FILE = "game.json"
TOP_FILES = (GAME_FILE, "text.json", "aliases.json", "duels.json", "wilds.json", "riddle.json", "tavern.json")
HIDDEN = (".", "#", "~")  # how editors' lock files and drafts begin

Stamp = tuple[int, int, int, int]  # the time of the last change comes first


def folder_of(file: str) -> str:
    """The folder that gives a file its kind, such as `scenes` or `art/gear`, however deep in it the file lies."""
    return "/".join(file.split("/")[:-1][: 2 if file.startswith("art/") else 1])


@lru_cache(maxsize=65_536)
def kind_and_id(file: str) -> tuple[str, str]:
    """A file's id is its name. That of a table game's picture begins with the game's folder, as in `puff/die`."""
    kind, path = KIND_BY_FOLDER.get(folder_of(file), ""), PurePosixPath(file)
    game = path.parts[2:-1][:1] if kind == "piece" else ()
    return kind, normalize("NFC", "/".join([*game, path.stem]))


@lru_cache(maxsize=65_536)
def ending_of(file: str) -> str:
    """A file's ending as `ENDINGS` spells it. Cameras and art programs write those of media as they like."""
    written = PurePosixPath(file).suffix
    usual = ".jpg" if written.lower() == ".jpeg" else written.lower()
    return written if usual in (".json", ".po") else usual


@lru_cache(maxsize=65_536)
def flat_path(file: str) -> str:
    """A file's path without subfolders, and in its usual spelling. Browsers, and code with only an id, name it so."""
    return f"{folder}/{kind_and_id(file)[1]}{ending_of(file)}" if (folder := folder_of(file)) else file


def is_dispensable(file: str) -> bool:
    """Whether a game may load without this file if it is broken: media, and whatever lies in a subfolder."""
    in_subfolder = file.rpartition("/")[0] != folder_of(file)
    return in_subfolder or not file.endswith((".json", ".po"))


def scan(folder: Path) -> dict[str, Stamp | None]:
    """Every content file with its stamp, or with none if it cannot be found. Only game.json must be there."""
    stamps = {file: _stamp(folder / file) for file in TOP_FILES if file == GAME_FILE or (folder / file).exists()}
    for name, endings in ENDINGS.items():
        for file, entry in entries_under(folder, name):
            if ending_of(file) in endings:
                stamps[file] = _stamp(entry)
    return stamps


def entries_under(folder: Path, name: str) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """The files in a folder and its subfolders, by path. A link to a folder is not followed, since it may loop."""
    with suppress(OSError), os.scandir(folder / name) as entries:
        for entry in entries:
            if entry.name.startswith(HIDDEN):
                continue
            if entry.is_dir(follow_symlinks=False):
                yield from entries_under(folder, f"{name}/{entry.name}")
            else:
                yield f"{name}/{entry.name}", entry


def list_files(folder: Path) -> list[str]:
    return sorted(scan(folder))


def _stamp(file: Path | os.DirEntry[str]) -> Stamp | None:
    try:
        stat = file.stat()
    except OSError:
        return None
    return stat.st_ctime_ns, stat.st_mtime_ns, stat.st_size, stat.st_ino
