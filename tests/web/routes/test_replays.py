"""Replays' links, pages, pictures and files."""

import json
import re
from io import BytesIO

import pytest
from PIL import Image

from tests.play.games import PICK, SIGN, write_skirmish
from tests.support.folders import write
from webapp.store.players.saves import GameRef
from webapp.web.app import create_app
from webapp.web.settings import Settings

RUN = {"type": "run"}
TUNE = b"OggS" + bytes(range(200))


def png(colour):
    Image.new("RGB", (40, 20), colour).save(file := BytesIO(), "PNG")
    return file.getvalue()


@pytest.fixture
def folder(tmp_path):
    """The stage is a bitmap and the tune a recording."""
    folder = write_skirmish(tmp_path / "content")
    for file in "art/stages/field.svg", "music/jig.json":
        (folder / file).unlink()
    return write(folder, {"art/stages/field.png": png("red"), "music/jig.ogg": TUNE})


@pytest.fixture
def start_app(folder, tmp_path):
    return lambda: create_app(Settings(content=str(folder), database=f"sqlite:///{tmp_path / 'saves.db'}"))


def after_playing(app, *commands):
    client, service = app.test_client(), app.extensions["sockets"].service
    client.get("/")
    with client.session_transaction() as session:
        ref = GameRef.own(session["player"])
    for version, command in enumerate(commands):
        service.play(ref, {"version": version, "command": command})
    return client


def link_of(client):
    (listed,) = client.get("/replays").json
    return client.post("/replays", json={"replay": listed["id"]}).json["path"]


def test_a_replay_unfurls_with_the_hero_s_name_as_text_and_gives_no_cookie(start_app):
    app = start_app()
    path = link_of(after_playing(app, SIGN | {"name": '</script><b a="'}, PICK, RUN))
    page = app.test_client().get(path)
    assert "Set-Cookie" not in page.headers
    assert "<b a=" not in page.text
    tags = dict(re.findall(r'property="og:(\w+)" content="(.*?)"', page.text))
    assert tags["title"].startswith("&lt;/script&gt;&lt;b a=&#34; against ")
    assert tags["description"].endswith("in round 2.")
    assert re.findall(r'"rounds": ?(\d+)', page.text) == ["2"]  # so the counter ends at "Round 2 of 2"
    assert tags["image"] == f"http://localhost{path}/preview.png"


def test_bitmaps_recordings_and_the_picture_stay_as_they_were(start_app, folder):
    path = link_of(after_playing(start_app(), SIGN, RUN))
    write(folder, {"art/stages/field.png": png("blue"), "music/jig.ogg": b"OggS"})
    visitor = start_app().test_client()
    files = json.loads(re.search(r'id="pack".*?>(.*?)</script>', visitor.get(path).text)[1])["files"]
    kept = [visitor.get(f"/content/{files[file]}/{file}") for file in ("art/stages/field.png", "music/jig.ogg")]
    assert [(file.mimetype, file.data) for file in kept] == [("image/png", png("red")), ("audio/ogg", TUNE)]
    assert Image.open(BytesIO(visitor.get(f"{path}/preview.png").data)).getpixel((600, 300)) == (255, 0, 0)


def test_a_player_is_given_links_to_their_own_finished_fights_only(start_app):
    app = start_app()
    (theirs,) = after_playing(app, SIGN, RUN).get("/replays").json
    fighting = after_playing(app, SIGN, PICK)
    assert fighting.get("/replays").json == app.test_client().get("/replays").json == []
    for asking, reason in ({"replay": theirs["id"]}, "no-replay"), ({}, "no-replay"), ({"replay": 3}, "malformed"):
        assert fighting.post("/replays", json=asking).json == {"refused": reason}


def test_an_unknown_replay_gets_the_friendly_page(start_app):
    visitor = start_app().test_client()
    page = visitor.get("/replay/nothing")
    assert (page.status_code, 'class="leaflet"' in page.text) == (404, True)
    assert visitor.get("/replay/nothing/preview.png").status_code == 404
    assert visitor.get("/content/kept/00000000/game.json").status_code == 404
