"""What a host finds in the log, and what they never do."""

import io
import logging
import re
import socket
import subprocess
from types import SimpleNamespace

import pytest
from sqlalchemy import create_engine, text
from sqlalchemy.exc import DBAPIError

from tests.play.games import PICK, SIGN, write_skirmish
from tests.support.hosted import hosted
from tests.support.server import SSS
from tests.web.visitor import Visitor
from webapp.store.db.database import open_database, secret_key
from webapp.store.playtest.designer_key import designer_key
from webapp.web.ops import logs

LINE = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z (INFO|WARNING|ERROR) \S+:\d+ \S.*|    .*")
FORGERY = "\r\n2026-01-01T00:00:00.000Z ERROR web1:1 Forged\x1b[2J\u2028"
log = logging.getLogger("webapp.anything")


@pytest.fixture
def book():
    book = SimpleNamespace(now=0.0, handler=logging.StreamHandler(written := io.StringIO()), read=written.getvalue)
    book.repeats = logs.RepeatFilter(lambda: book.now)
    book.handler.setFormatter(logs.LogFormatter())
    book.handler.addFilter(book.repeats)
    logging.getLogger().addHandler(book.handler)
    yield book
    logging.getLogger().removeHandler(book.handler)


def failing(statement, **parameters):
    try:
        with create_engine("sqlite://").connect() as connection:
            connection.execute(text(statement), parameters)
    except DBAPIError as error:
        return error


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("postgresql://sss:hun@ter2@db/sss", "postgresql://sss:***@db/sss"),
        ("redis://:hunter2@cache and host=db password=hunter2", "redis://:***@cache and host=db password=***"),
        ('"GET /metrics?key=hunter2 HTTP/1.1"', '"GET /metrics?*** HTTP/1.1"'),
        ("duplicate key\nDETAIL:  Key (name)=(hunter2)\nexists", "duplicate key"),
        ("Authorization: Bearer hunter2", "Authorization: Bearer ***"),
        ("Cookie: sss-0a1b2c3d=eyJ.hunter2", "Cookie: sss-0a1b2c3d=***"),
        (f"/studio/{'5e' * 32}", "/studio/***"),
        ("/private#key-7GQ2-M4XD-09KT-ZZ1B", "/private#***"),
        (f"own-{'0123456789abcdef' * 2}", "own-01234567"),
    ],
)
def test_a_secret_is_taken_out_of_a_line(said, kept):
    assert logs.sanitise(said) == kept


def test_neither_a_message_nor_an_error_nor_its_cause_can_start_a_line_or_quote_a_parameter(book):
    try:
        raise ValueError(FORGERY) from failing("SELECT :name FROM nowhere", name=FORGERY + "hunter" + "2")
    except ValueError:
        log.exception("Trouble for %s", FORGERY)
    first, *rest = book.read().splitlines()
    assert LINE.fullmatch(first) and first.isprintable()
    assert all(line.startswith("    ") for line in rest)
    assert "raise ValueError(FORGERY)" in book.read() and "no such table: nowhere" in book.read()
    assert "hunter2" not in book.read()


def test_an_outage_takes_two_lines_a_minute_and_hides_no_other_error(book):
    outage = failing("SELECT * FROM nowhere")
    for error in [outage] * 50 + [KeyError("a bug")]:
        log.error("A command failed", exc_info=error)
    book.now += logs.QUIET_SECONDS
    book.repeats.sum_up()
    told, bug, _, summed = book.read().splitlines()
    assert told.endswith("no such table: nowhere") and bug.endswith("KeyError: 'a bug'")
    assert "49 more like this: A command failed" in summed


def test_a_warning_is_not_repeated_and_only_a_few_of_a_kind_are_told(book):
    for number in [0, 0, *range(100)]:
        log.warning("Invalid request %d", number)
    assert [int(line.split()[-1]) for line in book.read().splitlines()] == list(range(logs.MOST_ALIKE))


@pytest.mark.long
def test_a_real_servers_log_tells_its_story_and_no_secret(database, tmp_path):
    engine, content = open_database(database), write_skirmish(tmp_path / "content")
    key, signing, url = designer_key(engine), secret_key(engine), database.replace("sss@", "sss:hunter2@")
    every_atom = "%(r)s %(s)s %(q)s %(f)s %(a)s %({cookie}i)s %({authorization}i)s %({set-cookie}o)s"
    flags = "--access-logfile", "-", "--access-logformat", every_atom
    with hosted(tmp_path / "log", *flags, database=url, content=content) as server:
        tab = (visitor := Visitor(server.port)).open_tab()
        assert visitor.get("/metrics", headers={"Authorization": f"Bearer {key}"}).ok
        visitor.get(f"/studio?key={key}", headers={"Referer": f"http://x/?duel={key[:20]}", "User-Agent": "\x9b2J"})
        visitor.get(f"/{key}%0AForged")
        assert visitor.http.post(f"http://127.0.0.1:{server.port}/share").status_code == 415
        with socket.create_connection(("127.0.0.1", server.port)) as raw:
            raw.sendall(f"GET / HTTP/1.1\r\nAuthorization : Bearer {key}\r\n\r\n".encode())
            assert b" 400 " in raw.recv(100)
        tab.send(0, SIGN)
        with engine.begin() as connection:
            connection.exec_driver_sql("ALTER TABLE games RENAME TO gone")
        assert {tab.send(1, PICK)["refused"] for _ in range(20)} == {"trouble"}
    engine.dispose()

    written = (tmp_path / "log").read_text()
    assert [line for line in written.splitlines() if not (LINE.fullmatch(line) and line.isprintable())] == []
    assert [it for it in (key[:20], signing, "hunter2", *visitor.http.cookies.values()) if it in written] == []
    assert not re.search(r"[0-9a-f]{32}", written)
    assert re.search(rf"Started: release \S+, content {tab.greeting['content']}, database \w+", written)
    for words in ("GET /metrics HTTP/1.1 200", "Refused within the last minute: 1 malformed", "answered: 21"):
        assert words in written
    assert 1 <= written.count(" ERROR ") < 10


@pytest.mark.long
def test_sss_play_keeps_the_key_out_of_a_journal(tmp_path):
    journal, output = socket.socketpair()
    flags = ["--no-browser", "--port", "0", "--database", f"sqlite:///{tmp_path / 'saves.db'}"]
    with journal, output, subprocess.Popen([*SSS, "play", *flags], stdout=output) as server:
        lines = journal.makefile()
        third = [lines.readline() for _ in range(3)][-1]
        server.terminate()
    assert third == f"`sss key --database {flags[-1]}` prints the designer's key\n"
