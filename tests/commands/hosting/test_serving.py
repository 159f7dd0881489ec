"""Real servers: killed, stopped, edited under and started by gunicorn's own command."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.play.games import PICK, SIGN, patched, write_skirmish
from tests.support.folders import write
from tests.support.server import Server
from tests.support.worlds import enemy
from tests.web.visitor import HungUpError, Visitor
from webapp.store.playtest.designer_key import forget_designer_key
from webapp.web.sockets.content_problems import WITHHELD

GUNICORN = [sys.executable, "-m", "gunicorn", "wsgi:app"]
CHECKOUT = Path(__file__).parents[3]


@pytest.fixture
def content(tmp_path):
    return write_skirmish(tmp_path / "content")


def assert_stops_promptly_and_quietly(server, tab, kill, sent):
    began = time.monotonic()
    kill(server.process.pid, sent)
    with pytest.raises((HungUpError, ConnectionError)):
        tab.read("41")  # this packet would tell a browser not to come back
    assert server.process.wait(10) == 0
    assert time.monotonic() - began < 2.5  # under the grace time
    assert server.log.read_text() == ""


def test_kill_9_loses_and_repeats_nothing_and_sigterm_leaves_one_whole_file(tmp_path, content):
    with Server(tmp_path, "--content", content) as server:
        visitor = Visitor(server.port)
        tab = visitor.open_tab()
        view = tab.greeting["view"]
        for version, command in enumerate([SIGN, PICK, PICK]):
            view = patched(view, tab.send(version, command)["patch"])
        assert view["fight"]["round"] == 3
        server.saves.engine.dispose()
        burst = [{"version": version, "command": PICK} for version in range(3, 60)]
        asked = [tab.post("command", request) for request in burst]
        answered = tab.answer(asked[0])["version"]
        server.kill()

        server.start()
        tab = visitor.reconnect()
        stored = tab.greeting["version"]
        assert tab.greeting["view"]["fight"]["round"] == stored >= answered
        obeyed = [request["version"] for request in burst if tab.ask("command", request)["type"] == "update"]
        assert obeyed == list(range(stored, 60))
        assert tab.ask("look")["view"]["fight"]["round"] == 60

        server.saves.engine.dispose()
        assert_stops_promptly_and_quietly(server, tab, os.kill, signal.SIGTERM)
        assert [path.name for path in tmp_path.glob("saves.db*")] == ["saves.db"]


def test_dev_pushes_edits_keeps_the_last_good_content_and_stops_at_ctrl_c(tmp_path, content):
    def edit(data):
        write(tmp_path, {"draft": data})
        (tmp_path / "draft").replace(content / "enemies/dummy.json")

    with Server(tmp_path, "--content", content, command="dev") as server:
        visitor = server.let_in(Visitor(server.port))
        tab = visitor.open_tab()
        tab.send(0, SIGN)

        edit(enemy(name="Edited"))
        assert tab.hear("problems") == []
        good = tab.hear("view")
        assert (good["version"], good["view"]["fight"]["foe"]["name"]) == (1, "Edited")
        assert visitor.get("/pack.json").json()["content"] == good["content"] != tab.greeting["content"]

        edit('{"name": "Broken",}')
        [problem] = tab.hear("problems")
        assert (problem["file"], problem["line"], problem["column"]) == ("enemies/dummy.json", 1, 18)
        latecomer = visitor.open_tab()
        assert (latecomer.greeting, latecomer.problems) == (good, [problem])
        assert tab.send(1, PICK)["type"] == "update"

        edit(enemy(name="Mended"))
        assert tab.hear("problems") == []
        assert tab.hear("view")["view"]["fight"]["foe"]["name"] == "Mended"

        assert_stops_promptly_and_quietly(server, tab, os.killpg, signal.SIGINT)


def test_dev_quotes_the_content_only_to_tabs_that_have_todays_key(tmp_path, content):
    with Server(tmp_path, "--content", content, command="dev") as server:
        stranger, designer = Visitor(server.port).open_tab(), server.let_in(Visitor(server.port)).open_tab()
        designer.hear("findings")
        write(content, {"enemies/dummy.json": '{"name": "Spoiler",}'})
        assert "Spoiler" in str(designer.hear("problems"))
        withheld = [{"file": "enemies/dummy.json", "line": 1, "column": 19, "message": WITHHELD}]
        assert stranger.hear("problems") == Visitor(server.port).open_tab().problems == withheld
        assert "findings" not in str(stranger.inbox)

        forget_designer_key(server.saves.engine)
        write(content, {"enemies/dummy.json": '{"name": "Another spoiler",}'})
        assert [problem["message"] for problem in designer.hear("problems")] == [WITHHELD]


def test_gunicorns_own_command_reads_the_variables(tmp_path, content):
    variables = {"SSS_CONTENT": str(content), "SSS_DATABASE": f"sqlite:///{tmp_path / 'hosted.db'}", "SSS_PORT": "0"}
    options = {"cwd": CHECKOUT, "env": os.environ | variables, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(GUNICORN, **options) as gunicorn:
        try:
            listening = next(line for line in gunicorn.stderr if "Listening at: http://127.0.0.1:" in line)
            visitor = Visitor(int(listening.rpartition(":")[2].split()[0]))
            assert visitor.get("/healthz").json() == {"ok": True}
            assert visitor.open_tab().send(0, SIGN)["patch"]["fight"]["foe"]["actor"] == "dummy"
        finally:
            gunicorn.terminate()
    assert (tmp_path / "hosted.db").exists()


@pytest.mark.parametrize(
    ("flags", "variables", "complaint"),
    [
        (["--workers", "2"], {}, "Error: several workers need --redis"),
        ([], {"SSS_WORKERS": "many"}, "Error: an SSS_ variable is wrong"),
        ([], {}, "Error: the database must be a URL"),
    ],
)
def test_gunicorns_own_command_complains_without_a_traceback(flags, variables, complaint):
    environment = os.environ | {"SSS_PORT": "0", "SSS_DATABASE": "no URL"} | variables
    result = subprocess.run([*GUNICORN, *flags], cwd=CHECKOUT, env=environment, capture_output=True, timeout=60)
    assert result.returncode != 0
    assert complaint in result.stderr.decode()
    assert b"Traceback" not in result.stderr
