"""Share links over HTTP: what is stored, what is refused, and what a crawler sees."""

import re
from html import unescape
from io import BytesIO

import pytest
from PIL import Image
from sqlalchemy import func, select

from tests.play.games import PICK, SIGN, write_skirmish
from webapp.catalog.theme.palette import Palette
from webapp.game.views.types import ActorView, Look, StageView
from webapp.store.db.tables import games, links, metadata
from webapp.store.players.saves import GameRef
from webapp.web.app import create_app
from webapp.web.limits import post_limits
from webapp.web.previews.render import GROUND, paint
from webapp.web.routes import sharing
from webapp.web.settings import Settings


class Site:
    def __init__(self, folder, **settings):
        content = str(write_skirmish(folder / "content"))
        self.app = create_app(Settings(content=content, database=f"sqlite:///{folder / 'saves.db'}", **settings))
        self.service = self.app.extensions["sockets"].service

    def visitor(self):
        client = self.app.test_client()
        client.get("/")
        with client.session_transaction() as session:
            return client, GameRef.own(session["player"])

    def rows(self):
        with self.service.saves.engine.connect() as connection:
            return {
                table: connection.scalar(select(func.count()).select_from(table)) for table in metadata.sorted_tables
            }


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path)


def share(client, link=None):
    return client.post("/share", json={"link": link}).json["path"].removeprefix("/play/")


def tags_of(page):
    return {name: unescape(value) for name, value in re.findall(r'"([\w:-]+)" content="(.*?)"', page.text)}


def test_the_copy_has_the_dice_and_the_original_has_fresh_ones_even_before_the_first_command(site):
    client, ref = site.visitor()
    for command in SIGN, PICK, PICK:
        (save, state), view = site.service.load(ref), site.service.look(ref).view
        assert site.service.links.find(share(client)).state == state
        assert site.service.load(ref)[1].dice.seed != state.dice.seed
        assert site.service.look(ref).view == view
        assert site.service.play(ref, {"version": save.version + 1, "command": command}).events


def test_sharing_from_a_copy_passes_on_the_copy_and_leaves_the_first_link_alone(site):
    first = site.service.links.find(share(site.visitor()[0]))
    client, ref = site.visitor()
    site.service.play(GameRef.copy(ref.player, first.id), {"version": 0, "command": SIGN})
    assert site.service.links.find(share(client, first.id)).state.hero.name == SIGN["name"]
    assert site.service.links.find(first.id) == first
    assert site.service.saves.load(ref).version == 0


def test_a_refused_share_stores_nothing(site, monkeypatch):
    client, before = site.visitor()[0], site.rows()
    monkeypatch.setattr(sharing, "LARGEST_MOMENT", 10)
    refusals = [
        (client.post("/share", json={}, headers={"Origin": "https://elsewhere.test"}), "foreign"),
        (client.post("/share", data={"link": ""}), "malformed"),
        (client.post("/share", json={"link": 7}), "malformed"),
        (client.post("/share", json={"link": "x" * 5000}), "oversized"),
        (client.post("/share", json={"link": "unknown\0"}), "no-link"),
        (client.post("/share", json={}), "oversized"),
        (site.app.test_client().post("/share", json={}), "no-cookie"),
    ]
    assert [answer.json["refused"] for answer, _ in refusals] == [reason for _, reason in refusals]
    assert site.rows() == before


def test_each_player_has_an_allowance_and_each_address_a_classrooms(tmp_path, monkeypatch):
    monkeypatch.setattr(sharing, "RATE", "2/hour")
    monkeypatch.setattr(post_limits, "CLASSROOM", 2)
    site = Site(tmp_path, proxies=1)

    def granted(address):
        client = site.visitor()[0]
        answers = (client.post("/share", json={}, headers={"X-Forwarded-For": address}) for _ in range(3))
        return [answer.status_code for answer in answers]

    assert granted("192.0.2.1") == granted("192.0.2.1") == granted("192.0.2.2") == [200, 200, 429]
    assert granted("192.0.2.1") == [429] * 3
    assert site.rows()[links] == 6


def test_a_crawler_gets_a_title_and_a_picture_and_leaves_no_trace(site):
    client, ref = site.visitor()
    site.service.play(ref, {"version": 0, "command": SIGN | {"name": '"><b>{foe}'}})
    link, crawler, before = share(client), site.app.test_client(use_cookies=False), site.rows()
    page = crawler.get(f"/play/{link}")
    tags = tags_of(page)
    assert tags["og:title"] == '"><b>{foe} against Slime' and "level 1" in tags["og:description"]
    assert ref.player not in page.text and "<b>" not in page.text
    picture = Image.open(BytesIO(crawler.get(tags["og:image"]).data))
    assert (picture.format, picture.size) == ("PNG", (1200, 630))
    assert crawler.get("/play/unknown/preview.png").status_code == 404
    assert site.rows() == before and before[games] == 1


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, "http://localhost"),
        ({"proxies": 1}, "https://near.test"),
        ({"public_url": "https://far.test/"}, "https://far.test"),
    ],
)
def test_forwarded_headers_count_only_when_the_host_says_so(tmp_path, settings, expected):
    headers = {"X-Forwarded-Host": "near.test", "X-Forwarded-Proto": "https"}
    page = Site(tmp_path, **settings).app.test_client().get("/", headers=headers)
    assert tags_of(page)["og:image"] == f"{expected}/preview.png"


def test_a_poster_shows_dyes_moods_and_bitmaps():
    puppet = b"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 420">
      <defs><path id="coat" d="M0 0h400v400H0Z" style="fill:var(--coat,var(--fur,#000))"/></defs>
      <g data-face="cross" display="none"><use href="#coat"/></g><g data-face="idle"><path d="M0 0h400v400H0Z"/></g>
    </svg>"""
    Image.new("RGB", (8, 8), "blue").save(bitmap := BytesIO(), "WEBP", lossless=True)
    actors = {
        "drawn": ActorView(look=Look("drawn", {"fur": "#ff0000"}), x=25, facing="right", face="cross"),
        "deleted": ActorView(look=Look("deleted"), x=75, facing="left"),
    }
    art = {"puppets/drawn": puppet, "stages/sky": bitmap.getvalue()}
    picture = Image.open(BytesIO(paint(StageView("sky", "", actors), "Title", art, Palette())))
    assert [picture.getpixel((x, GROUND - 99)) for x in (375, 825)] == [(255, 0, 0), (0, 0, 255)]
