"""What `sss play` makes of its flags and variables, up to the moment that it would become gunicorn."""

import os
import socket
import sqlite3
import sys
from contextlib import closing

import pytest
from click.testing import CliRunner

from tests.support.folders import sample, write
from webapp.cli import sss
from webapp.store.db.database import open_database
from webapp.store.playtest.designer_key import redeem_token
from webapp.web.settings import Settings, SettingsError


@pytest.fixture(autouse=True)
def started(tmp_path, monkeypatch):
    """The settings that gunicorn would have been given."""
    handed = []

    def note(settings, listener):
        listener.close()
        handed.append(settings)

    monkeypatch.setattr("webapp.commands.hosting.serve._become_gunicorn", note)
    monkeypatch.setattr(os, "environ", {"HOME": str(tmp_path), "SSS_PORT": "0", "SSS_CONTENT": "game"})
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "game", sample())
    return handed


def play(*flags, **environment):
    return CliRunner().invoke(sss, ["play", "--no-browser", *flags], env=environment, catch_exceptions=False)


def error_for(*flags):
    result = play(*flags)
    assert (result.exit_code, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    return line


def test_saves_go_to_the_users_data_folder(tmp_path):
    assert play().exit_code == 0
    assert len(list(tmp_path.glob("**/swords-shields-sorcery/games/test-game.1.db"))) == 1


def test_the_browser_opens_on_the_port_that_was_found_unless_told_not_to(monkeypatch):
    opened = []
    monkeypatch.setattr("click.launch", opened.append)
    output = CliRunner().invoke(sss, ["play"]).stdout
    CliRunner().invoke(sss, ["play"], env={"SSS_NO_BROWSER": "1"})
    play()
    [url] = opened
    assert url in output
    assert not url.endswith(":0/")


@pytest.mark.parametrize("terminal", [True, False])
@pytest.mark.parametrize("command", ["play", "dev"])
def test_the_key_and_the_one_time_link_are_printed_only_to_a_terminal(command, terminal, monkeypatch, capsys):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
    sss([command, "--no-browser"], standalone_mode=False)
    printed = capsys.readouterr().out
    assert (CliRunner().invoke(sss, ["key"]).stdout.strip() in printed) == terminal
    assert ("/studio/enter#" in printed) == (terminal and command == "dev")


def test_dev_opens_the_browser_on_a_one_time_link(monkeypatch, started):
    opened = []
    monkeypatch.setattr("click.launch", opened.append)
    output = CliRunner().invoke(sss, ["dev"]).output
    token = opened[0].partition("/studio/enter#")[2]
    assert token not in output + str(started)
    assert redeem_token(open_database(started[0].database), token)


def test_a_flag_beats_its_variable_and_both_reach_the_workers(started, tmp_path):
    play("--database", "sqlite:///flag.db", SSS_DATABASE="sqlite:///variable.db", SSS_HOST="localhost")
    assert started == [Settings("localhost", 0, str(tmp_path / "game"), "sqlite:///flag.db")]
    os.environ.update(started[0].as_environment())
    assert [Settings.from_environment()] == started


def test_a_variable_that_is_wrong_is_named():
    os.environ["SSS_WORKERS"] = "many"
    with pytest.raises(SettingsError, match="workers"):
        Settings.from_environment()


def test_a_taken_port_is_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = error_for("--port", str(port))
    assert line == f"Error: cannot listen on 127.0.0.1:{port}: Address already in use. Try another --port or --host."


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("saves.db", "must be a URL"),
        ("sqlite://saves.db", "must be a file, such as sqlite:///saves.db"),
        ("sqlite:///:memory:", "must be a file"),
        ("sqlite:///saves.db?timeout=soon", "soon"),
        ("nosuchsql:///saves", "nosuchsql"),
        ("sqlite:///game", "unable to open"),
        ("sqlite:///game/game.json/deeper/saves.db", "Not a directory"),
        ("sqlite:///game/game.json", "not a database"),
    ],
)
def test_a_database_that_cannot_be_used_is_one_line_and_is_left_alone(url, cause, tmp_path):
    not_a_database = (tmp_path / "game/game.json").read_bytes()
    assert cause in error_for("--database", url)
    assert (tmp_path / "game/game.json").read_bytes() == not_a_database


def test_broken_content_is_one_line_for_each_problem(tmp_path):
    write(tmp_path / "game", {"enemies/slime.json": '{"name": "A",}'})
    assert error_for().startswith("game/enemies/slime.json:1:13: ")


def test_several_workers_without_redis_is_one_line():
    assert "need --redis" in error_for("--workers", "2")


def test_a_redis_that_cannot_be_used_is_one_line(monkeypatch):
    assert "redis://" in error_for("--redis", "my-redis")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "Connection refused" in error_for("--redis", f"redis://127.0.0.1:{deaf.getsockname()[1]}")
    monkeypatch.setitem(sys.modules, "redis", None)
    assert "`cluster` extra" in error_for("--redis", "my-redis")


def test_a_client_that_is_not_built_is_one_line(monkeypatch, tmp_path):
    monkeypatch.setattr("webapp.web.settings.BUILT_CLIENT", tmp_path)
    assert "make build" in error_for()


def test_a_database_url_left_over_from_another_program_is_refused_and_left_alone(tmp_path):
    with closing(sqlite3.connect(file := tmp_path / "shop.db")) as theirs:
        theirs.execute("CREATE TABLE orders (id)")
    before, url = (file.read_bytes(), file.stat().st_mode), f"sqlite:///{file}"
    for command in ["dev", "--no-browser"], ["key"], ["publish", "--list"]:
        result = CliRunner().invoke(sss, command, env={"DATABASE_URL": url})
        assert result.exit_code == 1 and "holds another program's tables. Unset DATABASE_URL" in result.stderr
    assert (file.read_bytes(), file.stat().st_mode) == before
    assert play(DATABASE_URL=url, SSS_DATABASE=url).exit_code == 0
    assert play(DATABASE_URL=url).exit_code == 0  # now that it has ours too
