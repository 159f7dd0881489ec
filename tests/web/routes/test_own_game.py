"""A game shows its own title, credits and theme, and no part that it did not ask for."""

import re
from io import BytesIO

import pytest
from PIL import Image

from tests.support.folders import sample, write
from tests.support.languages import translate
from webapp.catalog.loading.loader import load_catalog
from webapp.folders import SHIPPED_CONTENT
from webapp.game.engine import new_game
from webapp.play.duels.transaction import may_search
from webapp.web.app import create_app
from webapp.web.settings import Settings

OWN = {"title": "Fog <b>", "credits": ["By Ann", "And Bo"], "theme": {"colours": {"outline": "#000", "panel": "#123"}}}


def own_game(folder, **files):
    return write(folder, sample() | {"game.json": sample()["game.json"] | OWN} | files)


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    folder = own_game(tmp_path_factory.mktemp("own"))
    translate(folder, "de", {"Fog <b>": "Nebel"}.get)
    return create_app(Settings(content=str(folder), database=f"sqlite:///{folder}/db")).test_client()


@pytest.mark.parametrize("path", ["/", "/?language=fr", "/daily", "/leaderboard", "/manifest.webmanifest"])
def test_no_page_speaks_of_the_shipped_game(client, path):
    page = client.get(path).text
    assert "Fog " in page
    assert re.findall("sourdough|levain|Balmer|Swords,|Swords &|Fog <b><", page) == []
    assert '"#000"' in page


def test_the_title_is_translated_and_the_credits_reach_the_menu(client):
    text = client.get("/pack.json?language=de").json["text"]
    assert (text["title"], text["credit"]) == ("Nebel", "By Ann\nAnd Bo")


def test_there_is_no_leaderboard_with_nothing_to_rank(client):
    assert client.get("/leaderboard").status_code == 404


def test_the_icon_takes_the_themes_colours(client):
    icon = Image.open(BytesIO(client.get("/icon-maskable.png").data)).convert("RGBA")
    assert max(icon.getpixel((190, 2))[:3]) < 100


def test_the_shipped_game_keeps_its_description_in_every_language():
    catalog = load_catalog(SHIPPED_CONTENT)
    assert "Sauerteig" in catalog.in_language("de").text["description"]


@pytest.mark.parametrize(
    ("files", "has_duels"), [({}, False), ({"duels.json": {}}, True), ({"game.json": sample()["game.json"]}, True)]
)
def test_duels_are_asked_for_or_else_kept_by_a_folder_with_no_title(tmp_path, files, has_duels):
    content = load_catalog(own_game(tmp_path, **files)).content
    assert may_search(content, new_game(content, 1)) == has_duels
