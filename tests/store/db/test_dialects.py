"""SQLite and PostgreSQL are alike to the rest of the game."""

import multiprocessing
import sys
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.player import fighting
from webapp.store.db.database import DatabaseError, open_database, secret_key
from webapp.store.players.links import Links
from webapp.store.players.saves import GameRef
from webapp.store.playtest.designer_key import designer_key
from webapp.store.playtest.notes import NoteRequest, Notes
from webapp.store.playtest.start_links import StartLinks

WORKERS = 4
GAME = GameRef.copy("ann", "link")


def start(database, line, told):
    line.wait()
    try:
        engine = open_database(database)
        told.put((secret_key(engine), designer_key(engine)))
    except Exception as error:
        told.put(repr(error))


def test_workers_that_start_together_all_migrate_and_get_the_same_keys(database):
    forking = multiprocessing.get_context("fork")
    line, told = forking.Barrier(WORKERS), forking.Queue()
    workers = [forking.Process(target=start, args=(database, line, told)) for _ in range(WORKERS)]
    for worker in workers:
        worker.start()
    keys = {told.get(timeout=60) for _ in workers}
    for worker in workers:
        worker.join()
    engine = open_database(database)
    assert keys == {(secret_key(engine), designer_key(engine))}
    engine.dispose()


def test_text_is_kept_whole_however_long_its_column_was_meant_to_be(engine):
    StartLinks(engine).enrol(GAME, nickname := "Zoë 你好 \U0001f5e1" * 50)
    assert StartLinks(engine).nickname(GAME) == nickname


def test_a_nul_may_be_stored_and_looked_for(engine):
    labels, link = StartLinks(engine), Links(engine).make("start", fighting().state, "ann").id
    labels.add(link, "a\0b", b"\0")
    assert [labels.set_open(name, False) for name in ("a", "a\0", "a\0b")] == [False, False, True]


def test_half_a_surrogate_pair_is_refused_and_leaves_the_connection_usable(engine):
    with pytest.raises(UnicodeEncodeError):
        StartLinks(engine).enrol(GAME, "\ud800")
    assert StartLinks(engine).nickname(GAME) is None


def test_times_come_back_in_utc(engine):
    before = datetime.now(UTC)
    Notes(engine).add(GAME, NoteRequest("Hello"), "content", "place", fighting().state)
    [note] = Notes(engine).find()
    assert before <= note.created <= datetime.now(UTC) and note.created.utcoffset() == timedelta(0)


def test_postgresql_without_its_driver_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "webapp.store.db.postgres", raising=False)
    with pytest.raises(DatabaseError, match=r"^PostgreSQL needs the cluster extra.*$"):
        open_database("postgresql:///saves")
