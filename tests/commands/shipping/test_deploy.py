"""sss deploy and sss embed. tests/test_wheel.py runs the Dockerfile's steps, and `make lint-deploy` its linters."""

from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from tests.support.folders import sample, write
from webapp.catalog.game_id import game_id
from webapp.catalog.snapshots import take_snapshot
from webapp.cli import sss
from webapp.commands.shipping import engine_wheel


def run(*arguments):
    return CliRunner().invoke(sss, list(map(str, arguments)), catch_exceptions=False)


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.setattr(engine_wheel, "_package_files", list)  # packing them all takes a second
    return write(tmp_path / "game", sample())


def test_a_designers_own_dockerfile_is_replaced_only_by_force(game):
    (game / "Dockerfile").write_text("FROM mine")
    refused = run("deploy", game)
    assert refused.exit_code == 1 and "its own Dockerfile" in refused.output
    assert (game / "Dockerfile").read_text() == "FROM mine" and not (game / "compose.yaml").exists()
    assert run("deploy", game, "--force").exit_code == 0
    assert "FROM python" in (game / "Dockerfile").read_text()


def test_deploying_again_renews_the_engine_and_keeps_edits_and_the_password(game):
    run("deploy", game, "--postgres")
    (game / "compose.yaml").write_text("edited")
    before = contents(game)
    (game / "sss-deploy/swords_shields_sorcery-0.0.1-py3-none-any.whl").touch()
    assert "Kept" in run("deploy", game, "--postgres").output
    assert contents(game) == before

    run("deploy", game, "--postgres", "--force")
    secret = game / "sss-deploy/postgres.env"
    password = before[secret].split(b"=")[-1].strip()
    assert [file for file, body in contents(game).items() if password in body] == [secret]
    assert secret.stat().st_mode & 0o777 == 0o600


def test_the_folder_still_checks_and_keeps_its_id_wherever_it_is_copied(game, tmp_path):
    checked, before = run("check", game).output, game_id(game)
    run("deploy", game, "--domain", "game.example.org")
    assert run("check", game).output == checked
    assert game_id(game.rename(tmp_path / "elsewhere")) == before


def test_a_new_folder_is_given_the_game_and_any_other_is_refused(game, tmp_path):
    assert run("deploy", tmp_path / "new", "--content", game).exit_code == 0
    assert (take_snapshot(tmp_path / "new"), game_id(tmp_path / "new")) == (take_snapshot(game), game_id(game))
    before = contents(tmp_path)
    assert "has no game.json" in run("deploy", tmp_path, "--content", game).output
    assert run("deploy", game, "--domain", "https://game.example.org").exit_code == 2
    assert contents(tmp_path) == before


def test_the_zip_frames_the_game_under_its_title(game, tmp_path):
    write(game, {"text.json": {"title": 'Eels & "Peas"'}})
    command = ["embed", game, "--url", "https://example.org/eels", "-o", tmp_path / "eels.zip"]
    assert run(*command).exit_code == 0
    page = ZipFile(tmp_path / "eels.zip").read("index.html").decode()
    assert 'src="https://example.org/eels/" title="Eels &amp; &#34;Peas&#34;"' in page
    assert "--force replaces it" in run(*command).output
    assert run(*command, "--force").exit_code == 0
    assert "must begin with https" in run("embed", game, "--url", "http://example.org").output
