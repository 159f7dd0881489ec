"""Who is greeted by the title screen, what it says, and the cabinet."""

import json
import re

import pytest

from tests.support.folders import problems, sample, write
from tests.support.riddles import THURSDAY, Calendar, picks_that
from tests.support.wilds import FRESH, wild_files
from tests.support.worlds import rosette
from tests.web.account_device import Device
from webapp.web.app import create_app
from webapp.web.settings import Settings

WEEK = [{"name": "Gentle", "hint": "A clue."}] * 7
EXTRAS = {
    "riddle.json": {"stranger": "uncle", "stage": "field", "tune": "jig", "kit": ["stick"], "health": 3, "week": WEEK},
    "rosettes/begun.json": rosette(order=1, says="Well begun.", **{"if": "begun"}),
    "rosettes/riddler.json": rosette(name="Riddler", order=2, says="A secret.", total={"riddles": 1}),
}


def game():
    files = sample() | EXTRAS
    files["game.json"]["title_screen"] = {"stage": "field", "cast": {"hero": 40}}
    return files


def serve(folder, files):
    return create_app(Settings(content=str(write(folder, files)), database=f"sqlite:///{folder / 'saves.db'}"))


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    return serve(tmp_path_factory.mktemp("greeting"), game())


def is_greeted(device, path="/"):
    return json.loads(re.search(r'id="start"[^>]*>(.*?)</script>', device.http.get(path).text)[1])["title"]


def earned(device, **body):
    return [each["id"] for each in device.http.post("/rosettes", json=body).json["rosettes"] if each.get("earned")]


def test_only_a_player_who_is_past_the_letter_is_greeted_and_never_at_a_link(app):
    newcomer, ann = Device(app), Device(app, "Ann")
    link = ann.http.post("/share", json={}).json["path"]
    assert [is_greeted(newcomer), is_greeted(ann), is_greeted(ann, link)] == [False, True, False]
    ann.send({"type": "new-game"})
    assert not is_greeted(ann)


def test_the_title_describes_the_game_and_changes_nothing(app):
    ann = Device(app, "Bea")
    ann.send({"type": "new-game"})
    ann.send({"type": "sign", "name": "Ann"})
    before, title = ann.save, ann.http.post("/title", json={}).json
    assert list(title.pop("stage")["actors"]) == ["hero"]
    assert (title.pop("rosettes"), title.pop("saved_games")) == ([1, 2], 1)
    assert title == {"name": "Ann", "level": 1, "place": "Field", "goal": "Wander."}
    assert ann.save == before


def test_the_title_leads_to_the_wilds_only_while_the_hero_is_free_to_go(tmp_path):
    files = wild_files()
    files["game.json"]["title_screen"] = {"stage": "field"}
    ann = Device(serve(tmp_path, files))

    def title():
        return ann.http.post("/title", json={}).json

    ann.send({"type": "walk", "node": "lane"})
    for command in title()["to_wilds"]:
        ann.send(command)
    ann.send({"type": "choose", "index": FRESH.index})
    assert ann.save.state.run
    assert "to_wilds" not in title()
    ann.send({"type": "home"})
    assert title()["run_waits"]


def test_a_solved_riddle_announces_its_rosette_and_hangs_it_in_the_cabinet(app, monkeypatch):
    Calendar(monkeypatch)
    ann, day = Device(app, "Ann"), {"day": str(THURSDAY)}
    assert "A secret." not in ann.http.post("/rosettes", json={}).text
    ann.http.post("/daily/begin", json=day)
    picks = enumerate(picks_that(app, THURSDAY, "win"), 1)
    *earlier, last = (ann.http.post("/daily/pick", json=day | {"round": n, "attack": it}).json for n, it in picks)
    assert [each["name"] for each in last["rosettes"]] == ["Riddler"]
    assert not any("rosettes" in answer for answer in earlier)
    assert earned(ann) == ["begun", "riddler"]


def test_a_copy_has_the_cabinet_of_its_link_and_an_unknown_link_is_refused(app):
    link = Device(app, "Ann").http.post("/share", json={}).json["path"].removeprefix("/play/")
    visitor = Device(app)
    assert (earned(visitor), earned(visitor, link=link)) == ([], ["begun"])
    assert visitor.http.post("/rosettes", json={"link": "nonsense"}).json == {"refused": "no-link"}


def test_rosettes_follow_the_player_to_another_game_but_not_out_of_a_file(app):
    def win(device, name):
        state = device.save.state
        state.rosettes.append(name)
        assert device.sockets.service.saves.commit(device.ref, device.save, state)

    ann, bob = Device(app, "Ann"), Device(app, "Bob")
    ann.send({"type": "new-game"})
    win(ann, "later")
    assert ann.go_back() == {}
    assert (ann.hero, ann.save.state.rosettes) == ("Ann", ["begun", "later"])
    win(bob, "bobs")
    assert ann.post("load", file=bob.post("download")["file"], sure=True) == {}
    assert (ann.hero, ann.save.state.rosettes) == ("Bob", ["begun", "bobs", "later"])
    assert ann.go_back() == {}
    assert (ann.hero, ann.save.state.rosettes) == ("Ann", ["begun", "later"])


def test_a_designers_game_has_neither_unasked(tmp_path):
    ann = Device(serve(tmp_path, sample()), "Ann")
    assert not is_greeted(ann)
    assert ann.http.post("/title", json={}).status_code == 404
    assert ann.http.get("/pack.json").json["rosettes"] is False


def test_mistakes_are_reported_with_their_place(tmp_path):
    files = game() | {"rosettes/odd.json": rosette(on="win", against="slimy")}
    files["game.json"]["title_screen"]["stage"] = "feild"
    in_game, in_rosette = sorted(problems(write(tmp_path, files)))
    assert re.match(r"game.json:\d+:\d+: .*'field'", in_game)
    assert re.match(r"rosettes/odd.json:6:\d+: .*'slime'", in_rosette)
