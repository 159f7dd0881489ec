"""Who waits for the disk, on plain threads. tests/web/sockets/test_flushing.py has gunicorn's side."""

import errno
import os
import sqlite3
from contextlib import closing

import pytest

from tests.support.shipped import story
from webapp.store.db.database import open_database
from webapp.store.db.flusher import Flusher, FlushError
from webapp.store.players.saves import GameRef, Save, Saves

NORMAL, FULL = 1, 2


@pytest.fixture
def engine(tmp_path):
    return open_database(f"sqlite:///{tmp_path / 'saves.db'}")


def synchronous(engine):
    with engine.connect() as connection:
        return connection.exec_driver_sql("PRAGMA synchronous").scalar()


def test_every_commit_waits_for_the_disk_unless_a_flusher_has_taken_over(engine):
    assert synchronous(engine) == FULL
    Flusher(engine)
    assert synchronous(engine) == NORMAL


def test_the_log_is_flushed_where_sqlite_keeps_it(tmp_path, monkeypatch):
    (tmp_path / "link.db").symlink_to(tmp_path / "real.db")
    flusher, flushed = Flusher(open_database(f"sqlite:///{tmp_path / 'link.db'}")), []
    monkeypatch.setattr(os, "fsync", lambda descriptor: flushed.append(os.fstat(descriptor).st_ino))
    flusher.flush()
    assert flushed == [(tmp_path / "real.db-wal").stat().st_ino]


def test_after_a_failed_flush_nothing_counts_until_the_log_is_in_the_database(engine, tmp_path, monkeypatch):
    def fail(_):
        raise OSError(errno.EIO, "Input/output error")

    flusher = Flusher(engine)
    Saves(engine).commit(GameRef.own("ann"), Save(0, None), story()[0])
    with monkeypatch.context() as patch, pytest.raises(FlushError, match="Input/output"):
        patch.setattr(os, "fsync", fail)
        flusher.flush()
    with engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA busy_timeout=0")
    with closing(sqlite3.connect(tmp_path / "saves.db")) as other, pytest.raises(FlushError):
        other.execute("BEGIN IMMEDIATE")
        flusher.flush()
    flusher.flush()
    with closing(sqlite3.connect(f"{(tmp_path / 'saves.db').as_uri()}?immutable=1", uri=True)) as file_alone:
        assert file_alone.execute("SELECT version FROM games").fetchall() == [(1,)]
