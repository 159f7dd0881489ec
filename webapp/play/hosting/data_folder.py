"""The user's data folder, where the default databases are kept.

saves.db           the shipped game's. Before games had ids, every folder shared it.
shared-saves.db    saves.db as it was then, from which each of those folders is given a copy
games/ID.N.db      any other game's. N is 1, and more for copies of its folder.
games.db           which folder uses which of those
"""

from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    return user_data_path("swords-shields-sorcery", appauthor=False)


def shipped_file() -> Path:
    return data_folder() / "saves.db"


def shared_file() -> Path:
    return data_folder() / "shared-saves.db"


def game_file(game: str, copy: int) -> Path:
    return data_folder() / "games" / f"{game}.{copy}.db"


def database_files() -> list[Path]:
    files = shipped_file(), shared_file(), *sorted(data_folder().glob("games/*.db"))
    return [file.resolve() for file in files if file.exists()]


def sqlite_url(file: Path) -> str:
    return f"sqlite:///{file}"
