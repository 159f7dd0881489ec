"""What is committed builds a wheel that plays by itself, and deploys."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.play.games import SIGN
from tests.support.folders import write
from tests.support.server import Server
from tests.support.services import free_port
from tests.web.visitor import Visitor


def run(*command):
    subprocess.run(command, check=True)


@pytest.mark.long
def test_a_wheel_from_a_clean_clone_plays_from_any_folder_and_deploys(tmp_path, monkeypatch):
    """One test, since two could go to different processes, which would each build the wheel."""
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
    deploy_and_publish(programs, tmp_path / "my-game", tmp_path)


def build_context(game, context):
    """Copies what .dockerignore lets through, which excludes everything and then names the exceptions."""
    for pattern in re.findall("^!(.*)", (game / ".dockerignore").read_text(), re.MULTILINE):
        for path in game.glob(pattern):
            (target := context / path.relative_to(game)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copytree(path, target, dirs_exist_ok=True) if path.is_dir() else shutil.copy(path, target)
    return context


def follow(dockerfile, context, root, variables):
    """Does the steps with `root` for /, and makes no user. Returns the last folder and the two commands."""
    here, commands = root, {}
    for step, rest in re.findall("^([A-Z]+) (?:--\\S+ )?(.*)", dockerfile.read_text(), re.MULTILINE):
        if step == "WORKDIR":
            (here := root / rest.lstrip("/")).mkdir(parents=True)
        elif step == "COPY" and rest == ". ./":
            shutil.copytree(context, here, dirs_exist_ok=True)
        elif step == "COPY":
            for file in (file for pattern in rest.split()[:-1] for file in context.glob(pattern)):
                shutil.copy(file, here)
        elif step == "RUN" and not rest.startswith("useradd"):
            subprocess.run(rest, shell=True, cwd=here, env=variables, check=True)
        elif step == "ENV":
            variables |= (pair.replace("/data", f"{root}/data").split("=") for pair in rest.split())
        elif step in ("HEALTHCHECK", "CMD"):
            commands[step] = json.loads(rest.removeprefix("CMD "))
    return here, commands["HEALTHCHECK"], commands["CMD"]


def deploy_and_publish(programs, game, tmp_path):
    """Follows docs/hosts/going-public.md, with the Dockerfile's steps in place of a container."""
    write(game, {".env": "SECRET=1", "saves.db": "saves"})
    run(programs / "sss", "deploy", game, "--postgres")
    run(programs / "pip", "uninstall", "--quiet", "--yes", "swords-shields-sorcery")  # its libraries take long to fetch

    variables = os.environ | {"PATH": f"{programs}:{os.defpath}", "PYTHONPATH": ""}
    context = build_context(game, tmp_path / "context")
    here, health_check, command = follow(game / "Dockerfile", context, tmp_path / "image", variables)
    assert not [file for file in (tmp_path / "image").rglob("*") if file.name.endswith((".env", ".db"))]

    variables |= {"PORT": str(port := free_port()), "SSS_HOST": "127.0.0.1"}
    inside = {"cwd": here, "env": variables, "text": True}
    with subprocess.Popen(command, **inside) as server:
        try:
            while subprocess.run(health_check, capture_output=True, **inside).returncode:
                assert server.poll() is None
                time.sleep(0.2)
            key = subprocess.check_output(["sss", "key"], **inside)
            write(game, {"game.json": json.loads((game / "game.json").read_text()) | {"title": "Published"}})
            subprocess.run(
                ["sss", "publish", game, "--to", f"http://127.0.0.1:{port}"], input=key, check=True, **inside
            )
            assert "<title>Published</title>" in Visitor(port).get().text
        finally:
            server.terminate()
    assert (server.returncode, (tmp_path / "image/data/saves.db").exists()) == (0, True)
