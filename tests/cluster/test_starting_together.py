"""gunicorn's own command, with several workers."""

import os
import subprocess

import pytest

from tests.commands.hosting.test_serving import CHECKOUT, GUNICORN
from tests.play.games import PICK, SIGN, write_skirmish
from tests.support.services import free_port
from tests.web.visitor import Visitor

pytestmark = pytest.mark.cluster

WORKERS = 3


def test_workers_start_together_on_an_empty_database_and_serve_one_game(tmp_path, database, redis):
    port = free_port()
    given = {"CONTENT": write_skirmish(tmp_path / "game"), "DATABASE": database, "REDIS": redis.url, "PORT": port}
    variables = {f"SSS_{name}": str(value) for name, value in given.items()} | {"WEB_CONCURRENCY": str(WORKERS)}
    options = {"cwd": CHECKOUT, "env": os.environ | variables, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(GUNICORN, **options) as gunicorn:
        try:
            for _ in range(WORKERS):
                assert any("Started: release" in line for line in gunicorn.stderr)
            visitor = Visitor(port)
            for version, command in enumerate([SIGN, *[PICK] * 12]):
                tab = visitor.open_tab()
                assert tab.send(version, command)["version"] == version + 1
        finally:
            gunicorn.terminate()
        assert "Traceback" not in gunicorn.stderr.read()


@pytest.mark.parametrize("variable", ["SSS_WORKERS=2", "WEB_CONCURRENCY=2", "GUNICORN_CMD_ARGS=-w 2"])
def test_several_workers_without_redis_are_refused_however_they_are_asked_for(tmp_path, variable):
    given = {"SSS_PORT": "0", "SSS_DATABASE": f"sqlite:///{tmp_path / 'saves.db'}"} | dict([variable.split("=")])
    result = subprocess.run(GUNICORN, cwd=CHECKOUT, env=os.environ | given, capture_output=True, text=True, timeout=60)
    assert result.returncode != 0
    assert "several workers need --redis" in result.stderr
