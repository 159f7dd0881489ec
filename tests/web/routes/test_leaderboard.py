"""The leaderboard page."""

import re

import pytest
from msgspec.structs import asdict

from tests.play.games import write_skirmish
from webapp.store.duels.rankings import Ranking
from webapp.store.duels.tables import rankings
from webapp.web.app import create_app
from webapp.web.settings import Settings


@pytest.fixture
def app(tmp_path):
    content = str(write_skirmish(tmp_path / "content"))
    return create_app(Settings(content=content, database=f"sqlite:///{tmp_path / 'saves.db'}"))


def enrol(app, **players):
    with app.extensions["sockets"].service.saves.engine.begin() as connection:
        for player, fields in players.items():
            connection.execute(rankings.insert(), asdict(Ranking(player, player, sigma=8)) | fields)


def rows(app, viewer=None):
    client = app.test_client()
    if viewer:
        with client.session_transaction() as session:
            session["player"] = viewer
    body = client.get("/leaderboard").text.partition("<tbody>")[2]
    return [" ".join(re.sub("<.*?>", " ", row).split()) for row in re.findall("<tr.*?</tr>", body, re.DOTALL)]


def test_the_best_come_first_with_names_as_text_and_without_the_hidden_or_unrated(app):
    enrol(
        app,
        ann={"mu": 25, "wins": 1, "losses": 2},
        bob={"mu": 30, "wins": 3, "name": "<b>Zoë</b>"},
        cad={"mu": 40, "hidden": True},
        dee={},
    )
    assert rows(app, "cad") == ["1 &lt;b&gt;Zoë&lt;/b&gt; 1100 3 0", "2 ann 1000 1 2"]
    assert rows(app, "ann")[1:] == ["2 ann You 1000 1 2"]


def test_a_viewer_below_the_top_hundred_still_sees_their_own_place(app):
    enrol(app, **{f"p{number:03}": {"mu": 25} for number in range(120)}, top={"mu": 26})
    assert rows(app, "p110")[99:] == ["100 p098 1000 0 0", "112 p110 You 1000 0 0"]


def test_reading_it_makes_no_player(app):
    response = app.test_client().get("/leaderboard")
    assert "Nobody has fought" in response.text
    assert "Set-Cookie" not in response.headers
