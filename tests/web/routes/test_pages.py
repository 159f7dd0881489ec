"""The HTTP routes and the cookie."""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest

from tests.play.games import write_skirmish
from tests.support.folders import sample, write
from webapp.web.app import create_app
from webapp.web.settings import Settings


@pytest.fixture
def start_app(tmp_path):
    content = str(write_skirmish(tmp_path / "content"))
    return lambda database="saves": create_app(Settings(content=content, database=f"sqlite:///{tmp_path / database}"))


@pytest.fixture
def app(start_app):
    return start_app()


def engine_of(app):
    return app.extensions["sockets"].service.saves.engine


def player_of(client):
    with client.session_transaction() as session:
        return session["player"]


def cookie_of(response):
    return response.headers["Set-Cookie"].partition(";")[0].split("=", 1)


def test_the_cookie_is_hidden_from_scripts_lasts_years_and_is_renewed_by_a_visit(app):
    client = app.test_client()
    cookie = client.get_cookie(cookie_of(client.get("/"))[0])
    assert (cookie.http_only, cookie.same_site) == (True, "Lax")
    assert cookie.expires > datetime.now(UTC) + timedelta(days=400)
    player = player_of(client)
    assert "Set-Cookie" in client.get("/").headers
    assert player_of(client) == player


def test_a_cookie_that_was_tampered_with_is_a_newcomers(app):
    client = app.test_client()
    name, value = cookie_of(client.get("/"))
    player = player_of(client)
    client.set_cookie(name, value[:-8] + "A" * 8)
    client.get("/")
    assert player_of(client) != player


def test_two_servers_on_one_host_keep_separate_cookies(app, start_app):
    client = app.test_client()
    name, _ = cookie_of(client.get("/"))
    assert cookie_of(start_app("other").test_client().get("/"))[0] != name
    assert cookie_of(start_app().test_client().get("/"))[0] == name


def test_the_page_carries_the_first_view_and_makes_no_rows(app):
    page = app.test_client().get("/")
    start = json.loads(re.search(r'id="start"[^>]*>(.*?)</script>', page.text)[1])
    assert start["snapshot"]["view"]["scene"]["letter"]
    assert page.headers["Cache-Control"] == "no-store"
    with engine_of(app).connect() as connection:
        assert connection.exec_driver_sql("SELECT id FROM players UNION SELECT id FROM games").all() == []


@pytest.mark.parametrize(("strokes", "is_enclosed"), [(0, True), (2000, False)])
def test_a_page_on_a_map_carries_the_heros_drawings_unless_they_are_large(tmp_path, strokes, is_enclosed):
    path, files = "art/puppets/hero.svg", sample()
    files[path] = files[path].replace("</svg>", '<path d="M0 0h9v9h-9z"/>' * strokes + "</svg>")
    files["scenes/opening.json"] = {"stage": "field", "steps": [{"set": "begun"}]}
    app = create_app(Settings(content=str(write(tmp_path / "content", files)), database=f"sqlite:///{tmp_path}/saves"))
    client = app.test_client()
    start = json.loads(re.search(r'id="start"[^>]*>(.*?)</script>', client.get("/").text)[1])
    assert start["snapshot"]["view"]["map"]
    assert start["drawings"].get(path) == (client.get(f"/content/any/{path}").text if is_enclosed else None)


def test_art_is_cached_for_ever_only_under_its_own_hash(app):
    client, path = app.test_client(), "art/puppets/hero.svg"
    art = client.get(f"/content/{client.get('/pack.json').json['files'][path]}/{path}")
    assert (art.mimetype, art.cache_control.immutable) == ("image/svg+xml", True)
    assert "Set-Cookie" not in art.headers
    assert client.get(f"/content/outdated/{path}").cache_control.no_store


@pytest.mark.parametrize("path", ["enemies/slime.json", "maps/world.json", "game.json", "../saves"])
def test_what_a_player_may_not_know_is_not_served(app, path):
    assert app.test_client().get(f"/content/any/{path}").status_code == 404


def test_healthz_follows_the_database(app):
    healthy = app.test_client().get("/healthz")
    assert (healthy.status_code, healthy.json) == (200, {"ok": True})
    with engine_of(app).begin() as connection:
        connection.exec_driver_sql("DROP TABLE players")
    assert app.test_client().get("/healthz").status_code == 503


def test_palettes_reach_the_page_in_the_order_that_they_were_written(tmp_path):
    page = create_app(Settings(database=f"sqlite:///{tmp_path / 'saves'}")).test_client().get("/").text
    pack = json.loads(re.search(r'<script id="pack" type="application/json">(.*?)</script>', page)[1])
    assert list(pack["palettes"]) == ["skin", "hair", "tunic", "cape"]
