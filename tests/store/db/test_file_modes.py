"""An SQLite database is readable by its owner alone."""

import os
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import pytest

from webapp.folders import SHIPPED_CONTENT
from webapp.play.hosting.default_database import default_database
from webapp.store.db.database import DatabaseError, open_database


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def modes(folder):
    return {str(path.relative_to(folder)): stat.S_IMODE(path.stat().st_mode) for path in folder.rglob("*")}


def test_a_new_database_and_its_new_folders_are_private(tmp_path):
    (tmp_path / "home").mkdir()
    engine = open_database(f"sqlite:///{tmp_path}/home/data/game/saves.db")
    files = {f"home/data/game/saves.db{ending}": 0o600 for ending in ("", "-wal", "-shm")}
    assert modes(tmp_path) == {"home": 0o755, "home/data": 0o700, "home/data/game": 0o700} | files
    engine.dispose()


def test_the_usual_data_folder_is_private(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    open_database(default_database(SHIPPED_CONTENT))
    assert set(modes(tmp_path).values()) == {0o700, 0o600}


@pytest.mark.parametrize("url", ["sqlite:///{}", "sqlite:///file:{}?uri=true"])
def test_an_existing_database_and_its_side_files_become_private(tmp_path, url):
    with closing(sqlite3.connect(tmp_path / "saves.db")) as earlier:
        earlier.executescript("PRAGMA journal_mode=WAL; CREATE TABLE other (id)")
        (tmp_path / "saves.db-journal").touch()
        assert list(modes(tmp_path).values()) == [0o644] * 4
        open_database(url.format(tmp_path / "saves.db"))
        assert list(modes(tmp_path).values()) == [0o600] * 4


def test_a_file_that_is_no_database_is_left_as_it_is(tmp_path):
    (tmp_path / "notes.txt").write_text("Buy bread. " * 20)
    with pytest.raises(DatabaseError, match="not a database"):
        open_database(f"sqlite:///{tmp_path / 'notes.txt'}")
    assert modes(tmp_path) == {"notes.txt": 0o644}


def test_opening_it_again_keeps_sqlites_locks(tmp_path):
    """Without them, another program would think that it closes last, and delete the log in use."""
    file = tmp_path / "saves.db"
    engine = open_database(f"sqlite:///{file}")
    file.chmod(0o644)
    open_database(f"sqlite:///{file}").dispose()
    visit = "import sqlite3, sys; c = sqlite3.connect(sys.argv[1]); c.execute('SELECT * FROM games'); c.close()"
    subprocess.run([sys.executable, "-c", visit, file], check=True)
    assert (tmp_path / "saves.db-wal").exists()
    engine.dispose()
