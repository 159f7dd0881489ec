"""What the inspector may change, and what it may not."""

import pytest
from msgspec import json

from tests.support.folders import sample, write
from tests.support.studio import designer_client
from webapp.play.ranked_games import may_be_ranked
from webapp.store.players.saves import GameRef
from webapp.web.app import create_app
from webapp.web.settings import Settings

INSPECTOR = "/studio/api/inspector"


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    files = sample()
    files["items/flask.json"] = {"name": "Flask", "art": files["items/charm.json"]["art"], "stacks": True}
    files["scenes/spare.json"] = {"steps": [{"count": "oil"}]}
    folder = write(tmp_path_factory.mktemp("inspector"), files)
    return create_app(Settings(content=str(folder), database=f"sqlite:///{folder / 'saves.db'}"))


@pytest.fixture
def service(app):
    return app.extensions["service"]


@pytest.fixture
def designer(app):
    return designer_client(app)


@pytest.fixture
def link(designer):
    return designer.post("/studio/api/jump", json={"fight": "slime"}).json["url"].rpartition("/")[2]


def player_of(client):
    client.get("/")
    with client.session_transaction() as session:
        return session["player"]


def test_an_edit_reaches_the_game_and_stepping_back_takes_back_edits_and_play(service, designer, link):
    path, ref = f"{INSPECTOR}/{link}", GameRef.copy(player_of(designer), link)
    first, before = designer.get(path).json, service.load(ref)[1]
    edit = {"clear": ["begun"], "counters": {"oil": 4}, "items": {"flask": 3}, "coins": 12, "done": ["world/lair"]}
    assert designer.post(path, json=edit).json["story"]["items"]["flask"] == 3
    state = service.load(ref)[1]
    assert (state.flags, state.counters["oil"], state.hero.count("flask"), state.hero.coins) == (set(), 4, 3, 12)
    assert "world/lair" in state.done

    service.play(ref, {"version": 1, "command": {"type": "pick", "attack": "sword"}})
    assert designer.get(path).json["version"] == 2
    assert designer.post(f"{path}/rewind", json={"save": first["save"]}).json["version"] == 3
    assert service.load(ref)[1] == before


def test_a_copy_of_the_designers_own_game_is_unranked_and_leaves_that_game_alone(service, designer):
    own = GameRef.own(player_of(designer))
    service.play(own, {"version": 0, "command": {"type": "new-game"}})
    save = service.saves.load(own)
    link = designer.post(INSPECTOR, json={"own": True}).json["link"]
    assert designer.post(f"{INSPECTOR}/{link}", json={"coins": 500, "level": 3}).json["level"] == 3
    copy = GameRef.copy(own.player, link)
    assert service.load(copy)[1].dice == save.state.dice
    assert service.saves.load(own) == save and may_be_ranked(own, save.state)
    assert not may_be_ranked(copy, service.load(copy)[1])


@pytest.mark.parametrize("kind", ["start", "share"])
def test_no_other_kind_of_link_can_be_inspected(service, designer, link, kind):
    state = service.links.find(link).state
    path = f"{INSPECTOR}/{service.links.make(kind, state, 'someone').id}"
    answers = [
        designer.get(path),
        designer.get(f"{path}/page"),
        designer.post(path, json={"coins": 5}),
        designer.post(f"{path}/rewind", json={"save": json.encode(state).decode()}),
    ]
    assert [each.status_code for each in answers] == [404] * 4


def test_it_needs_the_key_and_only_its_own_page_may_be_framed(app, designer, link):
    path, stranger = f"{INSPECTOR}/{link}", app.test_client()
    assert {each.status_code for each in (stranger.get(f"{path}/page"), stranger.post(path, json={}))} == {401}
    assert "frame-ancestors 'self'" in designer.get(f"{path}/page").headers["Content-Security-Policy"]
    for other in f"/play/{link}", "/studio":
        assert "frame-ancestors 'none'" in designer.get(other).headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("route", "body", "error"),
    [
        ("", {"flags": ["begin"]}, "did you mean 'begun'?"),
        ("", {"counters": {"oil": -1}}, ">= 0"),
        ("", {"items": {"flask": 100}}, "at most 99"),
        ("", {"level": 9}, "from 1 to 3"),
        ("/rewind", {"save": "{}"}, "not a save"),
    ],
)
def test_a_bad_change_is_explained_and_changes_nothing(designer, link, route, body, error):
    assert error in designer.post(f"{INSPECTOR}/{link}{route}", json=body).json["error"]
    assert designer.get(f"{INSPECTOR}/{link}").json["version"] == 0
