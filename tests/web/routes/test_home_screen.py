"""The manifest and icons by which a phone installs the game."""

from io import BytesIO

import pytest
from PIL import Image

from tests.support.folders import sample, write
from tests.support.languages import translate
from webapp.catalog.loading.loader import load_catalog
from webapp.web.app import create_app
from webapp.web.previews.app_icons import paint_icons
from webapp.web.routes.home_screen import manifest_of
from webapp.web.settings import Settings

RED = (255, 0, 0, 255)
RED_SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0H9V9H0Z" fill="red"/></svg>'


@pytest.fixture
def client_of(tmp_path):
    return lambda folder: create_app(Settings(content=str(folder), database=f"sqlite:///{tmp_path}/db")).test_client()


def opened(png):
    return Image.open(BytesIO(png)).convert("RGBA")


def test_the_app_is_named_in_the_language_of_the_page_and_asking_makes_no_player(tmp_path, client_of):
    folder = write(tmp_path / "content", sample() | {"text.json": {"title": "The Long Road", "title.short": "Road"}})
    translate(folder, "de", {"The Long Road": "Der lange Weg", "Road": "Weg"}.get)
    client, address = client_of(folder), "/manifest.webmanifest?language=de"
    answer = client.get(address)
    assert [answer.json[key] for key in ("name", "short_name", "lang")] == ["Der lange Weg", "Weg", "de"]
    assert "Set-Cookie" not in answer.headers
    assert f'href="{address}"' in client.get("/", headers={"Accept-Language": "de"}).text


def test_a_game_with_no_icon_or_short_title_has_its_own_logo_and_title(tmp_path, client_of):
    files = {"text.json": {"title": "Bog"}, "art/ui/logo.svg": RED_SQUARE}
    client = client_of(write(tmp_path / "content", sample() | files))
    manifest = client.get("/manifest.webmanifest").json
    assert manifest["short_name"] == "Bog"
    for listed in [*manifest["icons"], {"src": "/apple-touch-icon.png", "sizes": "180x180"}]:
        icon = opened(client.get(listed["src"]).data)
        assert f"{icon.width}x{icon.height}" == listed["sizes"]
        assert icon.getpixel((icon.width // 2, icon.height // 2)) == RED != icon.getpixel((icon.width // 2, 4))


def test_an_icon_of_any_shape_fills_the_square_and_is_rounded_only_where_no_launcher_will_do_it():
    Image.new("RGB", (30, 20), "red").save(wide := BytesIO(), "PNG")
    (icons,) = paint_icons(({"ui/app-icon": wide.getvalue()}, ("#000", "#fff")))
    corners = {cut: opened(png).getpixel((0, 0)) for cut, png in icons.items()}
    assert corners["maskable"] == corners["apple"] == RED
    assert corners["192"][3] == corners["512"][3] == 0


def test_a_new_icon_has_a_new_address(tmp_path):
    before = manifest_of(load_catalog(write(tmp_path, sample())), "")
    after = manifest_of(load_catalog(write(tmp_path, {"art/ui/app-icon.svg": RED_SQUARE})), "")
    assert before["icons"][0]["src"] != after["icons"][0]["src"]
