"""Backing up and restoring under a running server."""

import time
from contextlib import suppress

import pytest
import requests

from tests.play.games import PICK, SIGN, write_skirmish
from tests.support.server import Server
from tests.support.tourney import write_tourney
from tests.web.sockets.test_duels import begin, until
from tests.web.visitor import HungUpError, Visitor
from webapp.store.backup import backups, restore_signal
from webapp.store.backup.backups import back_up, restore
from webapp.store.db.database import open_database

pytestmark = pytest.mark.long


@pytest.fixture
def serve(database, tmp_path, request):
    """On PostgreSQL, with two workers."""
    shared = [] if database.startswith("sqlite") else ["--workers", 2, "--redis", request.getfixturevalue("redis").url]
    return lambda content: Server(tmp_path, "--content", content, *shared, database=database)


def is_hung_up_on(tab):
    with pytest.raises((HungUpError, ConnectionError)):
        tab.read("never")
    return True


def wait_for_health(visitor, status):
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline:
        with suppress(requests.ConnectionError):
            if visitor.get("/healthz").status_code == status:
                return
        time.sleep(0.1)
    pytest.fail(f"/healthz never gave {status}")


def wait_for_new_workers(visitor):
    time.sleep(1)  # for every old one to hear that it is over
    wait_for_health(visitor, 200)


def test_a_tab_that_is_ahead_is_hung_up_on_and_plays_on_from_the_backup(serve, database, tmp_path, monkeypatch):
    replace_rows = backups.replace_rows

    def slowly(source, target):
        assert is_hung_up_on(tab)
        time.sleep(3 * restore_signal.NOTICE_SECONDS)  # past the time when workers try to lift the notice
        assert visitor.get("/healthz").status_code == 503
        replace_rows(source, target)

    with serve(write_skirmish(tmp_path / "content")) as server:
        tab = (visitor := Visitor(server.port)).open_tab()
        tab.send(0, SIGN)
        back_up(database, tmp_path / "backup")
        assert tab.send(1, PICK)["version"] == 2

        monkeypatch.setattr(backups, "replace_rows", slowly)
        restore(tmp_path / "backup", database, replace=True)
        wait_for_new_workers(visitor)
        tab = visitor.reconnect()
        assert tab.greeting["version"] == 1
        assert tab.send(2, PICK)["refused"] == "stale"
        assert tab.send(1, PICK)["version"] == 2
    assert "Traceback" not in server.log.read_text()


def test_a_game_moves_into_a_running_server_with_its_cookies_and_nobody_loses_a_duel(serve, database, tmp_path):
    content = write_tourney(tmp_path / "content")
    (home := tmp_path / "home").mkdir()
    with Server(home, "--content", content) as old:
        (visitor, _), _tabs, _ = begin(old)
        back_up(old.database, tmp_path / "backup")
    with serve(content) as server:
        visitor.port = server.port
        stranger = Visitor(server.port).open_tab()
        restore(tmp_path / "backup", database)
        assert is_hung_up_on(stranger)
        wait_for_new_workers(visitor)
        ended = until(visitor.reconnect(), lambda status: "result" in status.get("duel", {}))
        assert ended["duel"]["result"].items() >= {"outcome": "void", "cause": "server"}.items()


def test_a_server_recovers_from_a_restore_that_was_killed_after_giving_notice(serve, database, tmp_path):
    with serve(write_skirmish(tmp_path / "content")) as server:
        (visitor := Visitor(server.port)).open_tab().send(0, SIGN)
        with (engine := open_database(database)).begin() as connection:
            restore_signal.begin(connection)
        engine.dispose()
        wait_for_health(visitor, 503)
        wait_for_health(visitor, 200)
        wait_for_new_workers(visitor)
        assert visitor.reconnect().send(1, PICK)["version"] == 2
