"""Whatever holds a state still opens after the save format has changed, here twice in pretence."""

import json
import sys

import msgspec
import pytest
from msgspec.structs import replace

from tests.support.shipped import shipped, story
from webapp.play.saves.save_files import read_file, write_file
from webapp.store.players import saves as saves_module
from webapp.store.players.links import Links
from webapp.store.players.saved_games import add_saved_game, saved_games_of
from webapp.store.players.saves import GameRef, Save, read_state
from webapp.store.playtest.notes import NoteRequest, Notes

GAME = GameRef.own("ada")


def to_2(state):
    state["hero"]["purse"] = state["hero"].pop("coins", 0) + 1
    return state


def to_3(state):
    state["hero"]["coins"] = state["hero"].pop("purse") * 10
    return state


@pytest.fixture
def bump(monkeypatch):
    def to_format_3():
        monkeypatch.setattr(saves_module, "UPGRADES", {1: to_2, 2: to_3})
        for name, module in list(sys.modules.items()):
            if name.startswith("webapp.") and hasattr(module, "SAVE_FORMAT"):
                monkeypatch.setattr(module, "SAVE_FORMAT", 3)

    return to_format_3


def with_coins(coins):
    return replace(story()[40], hero=replace(story()[40].hero, coins=coins))


def test_games_links_spares_notes_and_files_take_the_same_steps(saves, bump):
    old, new, links, notes = with_coins(4), with_coins(50), Links(saves.engine), Notes(saves.engine)
    saves.commit(GAME, Save(0, None), old, lambda connection: add_saved_game(connection, GAME.player, old))
    link, file = links.make("share", old, GAME.player), write_file(old)
    notes.add(GAME, NoteRequest("Hello"), old.content, "somewhere", old)
    bump()
    assert saves.load(GAME) == Save(1, new)
    assert links.find(link.id).state == new
    assert notes.state_of(1) == new
    with saves.engine.connect() as connection:
        assert [spare.state for spare in saved_games_of(connection, GAME.player).values()] == [new]
    assert read_file(shipped(), file) == replace(new, loaded=True)


def test_what_is_written_afterwards_is_not_upgraded_again(saves, bump):
    bump()
    saves.commit(GAME, Save(0, None), with_coins(4))
    assert saves.load(GAME).state == with_coins(4)
    assert read_file(shipped(), write_file(with_coins(4))).hero.coins == 4


@pytest.mark.parametrize("state", [None, [], {}, {"hero": 7}, {"hero": {"coins": "many"}}])
def test_a_state_that_a_step_cannot_take_is_damaged(bump, state):
    bump()
    assert read_state(1, json.dumps(state).encode()) is None
    assert read_file(shipped(), json.dumps({"kind": "sss-save", "format": 1, "state": state})) == "save-damaged"


@pytest.mark.parametrize(("number", "flaw"), [(0, "not-a-save"), (4, "save-newer")])
def test_an_unknown_format_is_refused(bump, number, flaw):
    bump()
    state = msgspec.to_builtins(story()[0])
    assert read_state(number, json.dumps(state).encode()) is None
    assert read_file(shipped(), json.dumps({"kind": "sss-save", "format": number, "state": state})) == flaw
