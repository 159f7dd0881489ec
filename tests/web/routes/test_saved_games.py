"""The games that New Game and loading a file put aside."""

import pytest

from tests.support.folders import sample, write
from tests.web.account_device import Device
from webapp.store.players.saved_games import MOST_SAVED_GAMES
from webapp.store.players.saves import GameRef
from webapp.web.app import create_app
from webapp.web.settings import Settings

NEW_GAME = {"type": "new-game"}


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("saved"), sample())
    return create_app(Settings(content=str(folder), database=f"sqlite:///{folder / 'saves.db'}"))


def names(device):
    return [game["name"] for game in device.post("look")["kept"].values()]


def start_as(device, *heroes):
    for hero in heroes:
        device.send(NEW_GAME)
        device.send({"type": "sign", "name": hero})


def test_new_game_puts_the_old_one_aside_whole_and_the_list_has_the_newest_first(app):
    ann = Device(app, "Ann")
    start_as(ann, "Bea", "Cy")
    last = ann.save.state
    ann.send(NEW_GAME)
    kept = list(ann.post("look")["kept"].values())
    assert [game["name"] for game in kept] == ["Cy", "Bea", "Ann"]
    assert all(game["level"] == 1 and game["place"] and game["played"] for game in kept)
    ann.go_back()
    assert ann.save.state == last


def test_a_game_in_which_nothing_happened_and_a_copy_take_no_place(app):
    ann = Device(app, "Ann")
    copy = GameRef.copy(ann.ref.player, ann.http.post("/share", json={}).json["path"].removeprefix("/play/"))
    assert ann.sockets.service.play(copy, {"version": 0, "command": NEW_GAME}).version == 1
    ann.send(NEW_GAME)
    ann.send(NEW_GAME)
    assert names(ann) == ["Ann"]
    ann.go_back()
    assert names(ann) == []


def test_at_the_limit_nothing_goes_until_the_player_chooses(app):
    file, ann = Device(app, "Bob").post("download")["file"], Device(app, "Ann")
    start_as(ann, *(f"Hero {number}" for number in range(MOST_SAVED_GAMES)))
    before = ann.save, names(ann)
    assert ann.sockets.service.play(ann.ref, {"version": ann.save.version, "command": NEW_GAME}).refused == "games-full"
    assert ann.post("load", file=file, sure=True) == {"refused": "games-full"}
    assert (ann.save, names(ann)) == before

    assert ann.go_back() == ann.go_back() == {}
    chosen = list(ann.post("look")["kept"])[3]
    assert ann.post("discard", game=chosen) == {}
    assert ann.post("discard", game=chosen) == {"refused": "not-kept"}
    assert ann.post("load", file=file, sure=True) == {}
    assert names(ann) == [before[0].state.hero.name, *before[1][:3], *before[1][4:]]
