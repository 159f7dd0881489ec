"""On SQLite, nothing that tells of a change leaves a real gunicorn before the change is on the disk."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import pytest
from sqlalchemy import func, text

from tests.support.hosted import hosted
from tests.support.tourney import write_tourney
from tests.web.sockets.test_duels import begin, until
from tests.web.visitor import Visitor
from webapp.store.db.database import open_database
from webapp.store.db.tables import games

COMMAND = {"version": 0, "command": {"type": "new-game"}}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("disk")
    database, content = f"sqlite:///{folder / 'saves.db'}", write_tourney(folder / "content")
    engine, flags = open_database(database), ("--env", f"DISK={folder}")
    with hosted(folder / "log", *flags, app="tests.web.slow_disk:app", database=database, content=content) as running:
        Visitor(running.port).get().raise_for_status()
        yield SimpleNamespace(port=running.port, disk=folder, engine=engine)
    engine.dispose()


@contextmanager
def disk(server, condition):
    (server.disk / condition).touch()
    try:
        yield
    finally:
        (server.disk / condition).unlink()


def flushes(server):
    return (server.disk / "flushes").stat().st_size


def versions(server):
    with server.engine.connect() as connection:
        return connection.scalar(func.sum(games.c.version).select()) or 0


def is_over(server, duel):
    with server.engine.connect() as connection:
        return connection.scalar(text("SELECT ended FROM matches WHERE id = :id"), {"id": duel})


def wait_for(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def let_the_worker_run(server):
    """It goes on serving while the disk is held, and so has had its chance to send whatever it would."""
    for _ in range(5):
        Visitor(server.port).get("/pack.json").raise_for_status()


def have_heard(server, *tabs):
    let_the_worker_run(server)
    for tab in tabs:
        tab.read_arrived()
    return [packet for tab in tabs for packet in tab.inbox]


def open_tabs(visitor, count):
    tabs = [visitor.open_tab() for _ in range(count)]
    for tab in tabs:
        tab.ask("look")
        tab.inbox.clear()
    return tabs


def post(visitor, path):
    return visitor.http.post(f"http://127.0.0.1:{visitor.port}{path}", json={}, timeout=30)


def test_no_answer_update_or_view_leaves_before_its_flush(server):
    visitor, before = Visitor(server.port), versions(server)
    tabs = mover, watcher, looker, repeater = open_tabs(visitor, 4)
    with ThreadPoolExecutor() as pool:
        with disk(server, "hold"):
            moved = mover.post("command", COMMAND)
            wait_for(lambda: versions(server) > before)
            looked, repeated = looker.post("look"), repeater.post("command", COMMAND)
            greeted, page = pool.submit(visitor.reconnect), pool.submit(visitor.get)
            assert not [packet for packet in have_heard(server, *tabs) if '"version"' in packet]
            assert not greeted.done() and not page.done()
        assert greeted.result().greeting["version"] == 1 and page.result().ok
    answers = mover.answer(moved), watcher.hear("view"), looker.answer(looked), repeater.answer(repeated)
    assert [(answer["version"], answer.get("refused")) for answer in answers] == [(1, None)] * 3 + [(1, "stale")]


@pytest.mark.parametrize(("message", "reason"), [("{", "malformed"), ("[" * 40, "oversized")])
def test_no_refusal_of_an_unreadable_packet_leaves_before_the_flush(server, message, reason):
    (mover, babbler), before = open_tabs(Visitor(server.port), 2), versions(server)
    with disk(server, "hold"):
        mover.post("command", COMMAND)
        wait_for(lambda: versions(server) > before)
        babbler.write(f'427["command",{message}')
        assert not [packet for packet in have_heard(server, babbler) if '"version"' in packet]
    answer = babbler.answer(7)
    assert (answer["version"], answer["refused"]) == (1, reason)


def test_others_are_served_while_a_commit_waits_for_the_disk(server):
    [mover], [looker] = (open_tabs(Visitor(server.port), 1) for _ in range(2))
    with disk(server, "hold-commit"):
        moved = mover.post("command", COMMAND)
        wait_for((server.disk / "committing").exists)
        assert looker.ask("look")["version"] == 0
    assert mover.answer(moved)["version"] == 1


def test_a_socket_is_not_read_ahead_while_its_command_waits(server):
    [tab], sent = open_tabs(Visitor(server.port), 1), 0
    with disk(server, "hold"), tab.socket:
        tab.post("command", COMMAND)
        tab.socket.settimeout(1)
        with pytest.raises(TimeoutError):
            while sent < 300:  # 30 MB, of which the kernel's buffers take a few
                tab.write("42" + " " * 100_000)
                sent += 1


def test_commands_that_arrive_together_share_a_flush_that_begins_after_them(server):
    first, *others = [open_tabs(Visitor(server.port), 1)[0] for _ in range(9)]
    stored, flushed = versions(server), flushes(server)
    with disk(server, "hold"):
        asked = [first.post("command", COMMAND)]
        wait_for(lambda: flushes(server) > flushed)
        asked += [tab.post("command", COMMAND) for tab in others]
        wait_for(lambda: versions(server) == stored + 9)
        let_the_worker_run(server)
    assert {tab.answer(number)["type"] for tab, number in zip([first, *others], asked, strict=True)} == {"update"}
    assert flushes(server) == flushed + 2


@pytest.mark.parametrize("path", ["/share", "/your-game/key", "/your-game/revoke", "/your-game/delete"])
def test_no_post_is_answered_or_heard_of_before_its_flush(server, path):
    visitor = Visitor(server.port)
    [tab], flushed = open_tabs(visitor, 1), flushes(server)
    with ThreadPoolExecutor() as pool:
        with disk(server, "hold"):
            response = pool.submit(post, visitor, path)
            wait_for(lambda: flushes(server) > flushed)
            assert not [packet for packet in have_heard(server, tab) if '"version"' in packet or "shut-out" in packet]
            assert not response.done()
        assert response.result().ok


def test_a_failed_flush_is_trouble_until_the_log_has_been_written_anew(server):
    mover, watcher = open_tabs(Visitor(server.port), 2)
    with disk(server, "fail"):
        answer = mover.ask("command", COMMAND)
        assert (answer["refused"], answer.get("view")) == ("trouble", None)
        assert not [packet for packet in have_heard(server, watcher) if '"version"' in packet]
    wait_for(lambda: "refused" not in mover.ask("look"))
    assert mover.ask("look")["version"] == 1
    assert "could not be flushed" in (server.disk / "log").read_text()


def test_a_post_whose_flush_fails_is_trouble(server):
    visitor = Visitor(server.port)
    visitor.get()
    with disk(server, "fail"):
        response = post(visitor, "/your-game/key")
    assert (response.status_code, response.json()) == (503, {"refused": "trouble"})
    wait_for(lambda: visitor.get("/healthz").ok)


def test_healthz_knows_of_a_disk_that_hangs(server):
    visitor = Visitor(server.port)
    with disk(server, "hold"):
        wait_for(lambda: visitor.get("/healthz").json().get("database") == "stalled")
    wait_for(lambda: visitor.get("/healthz").ok)


def test_neither_side_hears_a_duels_result_before_its_flush(server):
    _, (ann, bob), duel = begin(server)
    with disk(server, "hold"):
        ran = ann.post("duel", {"type": "run", "duel": duel})
        wait_for(lambda: is_over(server, duel))
        assert not [packet for packet in have_heard(server, ann, bob) if '"result"' in packet]
    assert ann.answer(ran)["duel"]["result"]["outcome"] == "lost"
    assert until(bob, lambda status: "result" in status.get("duel", {}))["duel"]["result"]["outcome"] == "won"


def test_a_duels_order_whose_flush_fails_is_trouble_and_its_result_follows(server):
    _, (ann, bob), duel = begin(server)
    with ExitStack() as later:
        with disk(server, "hold"):
            ran = ann.post("duel", {"type": "run", "duel": duel})
            wait_for(lambda: is_over(server, duel))
            later.enter_context(disk(server, "fail"))
        answer = ann.answer(ran)
    assert (answer["refused"], answer["duel"].get("result")) == ("trouble", None)
    for tab, outcome in (ann, "lost"), (bob, "won"):
        assert until(tab, lambda status: "result" in status.get("duel", {}))["duel"]["result"]["outcome"] == outcome
