"""sss publish --to, against a real server."""

import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from click.testing import CliRunner

from tests.support.folders import sample, write
from tests.support.server import Server
from tests.web.visitor import Visitor
from webapp.cli import sss
from webapp.store.playtest.publications import Publications
from webapp.web.publishing import messages

KEY = "5e" * 32


def game(name="far-off"):
    return sample() | {"game.json": sample()["game.json"] | {"id": name}}


def publish(folder, url, key, **options):
    return CliRunner().invoke(sss, ["publish", str(folder), "--to", url], env={"SSS_KEY": key}, **options)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("server")
    with Server(home, "--content", write(home / "game", game()), "--public-url", "https://far.test/a/b") as running:
        yield running


def test_only_changed_files_are_sent_and_players_get_them(server, tmp_path, monkeypatch):
    monkeypatch.setattr(messages, "BYTES_AT_ONCE", 200)  # so that files go in pieces
    first = publish(write(tmp_path, game()), server.url, server.key)
    assert f"Publication 1 is live at {server.url}" in first.stdout, first.output

    write(tmp_path, {"text.json": {"title": "Sent from afar"}})
    second = publish(tmp_path, server.url, None, input=f"{server.key}\n")
    assert "Sent 1 of" in second.stdout, second.output
    assert "<title>Sent from afar</title>" in Visitor(server.port).get("/a/b/").text
    stored = dict(Publications(server.saves.engine).files(2))
    assert stored == {path: (tmp_path / path).read_bytes() for path in {*game(), "text.json"}}
    third = publish(tmp_path, server.url, server.key)
    assert "Sent 0 of" in third.stdout and "Sending" not in third.output, third.output
    assert third.exit_code == 0 and "Nothing has changed" in third.stdout and "Publication 2 is live" in third.stdout
    assert Publications(server.saves.engine).newest() == 2
    assert server.key not in first.output + second.output + server.log.read_text()


def test_a_wrong_key_game_path_or_file_publishes_nothing(server, tmp_path):
    before = Publications(server.saves.engine).newest()
    tries = {
        "That is not the key": (game(), server.url, KEY),
        'another game, whose id is "far-off"': (game("other"), server.url, server.key),
        "Is that the game's address": (game(), server.url.removesuffix("b/"), server.key),
        "enemies/slime.json:1": (game() | {"enemies/slime.json": "{"}, server.url, server.key),
    }
    for expected, (files, url, key) in tries.items():
        result = publish(write(tmp_path, files), url, key)
        assert result.exit_code == 1 and expected in result.output
    assert Publications(server.saves.engine).newest() == before


@pytest.mark.parametrize("path", ["", "/missing", "/blobs"])
def test_every_route_needs_the_key(server, path):
    assert Visitor(server.port).http.post(server.url[:-1] + messages.PATH + path, json={}).status_code == 401


@pytest.mark.parametrize(
    "url", ["http://game.test", "http://localhost.game.test", f"https://me:{KEY}@game.test", "game.test", "https://[:]"]
)
def test_an_address_that_would_expose_the_key_is_refused_before_the_key_is_read(url, tmp_path):
    result = publish(tmp_path, url, None)
    assert result.exit_code == 2 and "Invalid value for '--to'" in result.output and KEY not in result.output


def test_the_key_follows_no_redirect_and_passes_no_proxy(tmp_path, monkeypatch):
    asked = []

    class Redirecting(BaseHTTPRequestHandler):
        def do_POST(self):
            asked.append(self.path)
            json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(302)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Redirecting) as mock:
        Thread(target=mock.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("http_proxy", url := f"http://127.0.0.1:{mock.server_port}")
        monkeypatch.setenv("no_proxy", "")
        result = publish(write(tmp_path, game()), url, KEY)
        mock.shutdown()
    assert "redirects to /elsewhere" in result.output
    assert asked == [f"{messages.PATH}/missing"]  # a proxy is asked for a whole URL
