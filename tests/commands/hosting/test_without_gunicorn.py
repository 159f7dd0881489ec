"""The server that Windows gets, run here with gevent installed and with a registry that knows no better."""

import os
import signal
import sys

import pytest

from tests.play.games import SIGN, write_skirmish
from tests.support.folders import write
from tests.support.server import Server
from tests.support.worlds import enemy
from tests.web.visitor import Visitor

AS_ON_WINDOWS = """
import mimetypes, signal
from webapp.cli import sss
from webapp.commands.hosting import serve

for ending in (".svg", ".json", ".js", ".css"):
    mimetypes.add_type("text/plain", ending)
signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background would ignore it
serve._become_gunicorn = serve._run_without_gunicorn
sss()
"""


@pytest.fixture
def server(tmp_path):
    program = [sys.executable, "-c", AS_ON_WINDOWS]
    with Server(tmp_path, "--content", write_skirmish(tmp_path / "content"), command="dev", program=program) as running:
        yield running


def test_it_answers_the_earliest_browser_with_the_right_media_types_and_a_websocket(server, tmp_path):
    visitor = Visitor(server.port)
    files = visitor.get("/pack.json").json()["files"]  # asked while the server is still starting
    built = visitor.get("/static/manifest.json").json()
    paths = [f"/content/{files[path]}/{path}" for path in ("art/ui/logo.svg", "sounds.json")]
    paths += [f"/static/{name}" for name in (built["chunks"][0], built["style.css"])]
    types = [visitor.get(path).headers["Content-Type"].partition(";")[0] for path in paths]
    assert types == ["image/svg+xml", "application/json", "text/javascript", "text/css"]

    tab = visitor.open_tab()
    assert tab.send(0, SIGN)["patch"]["fight"]["foe"]["actor"] == "dummy"
    write(tmp_path / "content", {"enemies/dummy.json": enemy(name="Edited")})
    assert tab.hear("view")["view"]["fight"]["foe"]["name"] == "Edited"  # which only a background task can tell
    os.kill(server.process.pid, signal.SIGINT)
    assert server.process.wait(10) == 0
