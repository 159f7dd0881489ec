"""What is committed builds a wheel that plays by itself."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.play.games import SIGN
from tests.support.folders import write
from tests.support.server import Server
from tests.web.visitor import Visitor


def run(*command):
    subprocess.run(command, check=True)


@pytest.mark.long
def test_a_wheel_from_a_clean_clone_plays_from_any_folder(tmp_path, monkeypatch):
    clone, programs = tmp_path / "clone", tmp_path / "venv/bin"
    run("git", "clone", "--quiet", Path(__file__).parents[1], clone)
    run(sys.executable, "-m", "venv", programs.parent)
    run(programs / "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", tmp_path, clone)
    clone.rename(tmp_path / "gone")
    run(programs / "pip", "install", "--quiet", *tmp_path.glob("*.whl"))

    namesakes = dict.fromkeys(["webapp/__init__.py", "flask.py", "gunicorn.conf.py"], "raise SystemExit('not ours')")
    monkeypatch.chdir(write(tmp_path / "another-project", namesakes))
    monkeypatch.delenv("PYTHONPATH", raising=False)
    run(programs / "sss", "check")
    run(programs / "sss", "new", tmp_path / "my-game")
    run(programs / "sss", "check", tmp_path / "my-game")
    run(programs / "sss", "new", "--example", tmp_path / "example")
    run(programs / "sss", "check", tmp_path / "example")
    with Server(tmp_path, program=[programs / "sss"]) as server:
        visitor = Visitor(server.port)
        linked = re.findall(r'(?:href|src)="(/[^"]+)"', visitor.get().text)
        assert {path.rpartition(".")[2] for path in linked} >= {"css", "js", "svg"}
        assert all(visitor.get(path).ok for path in linked)
        assert visitor.open_tab().send(0, SIGN)["patch"]["hero"]["name"] == SIGN["name"]
