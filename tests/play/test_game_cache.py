"""A game that is held in memory must play exactly as one that is read each time."""

import pytest
from msgspec import json, to_builtins
from msgspec.structs import replace
from sqlalchemy import update

from tests.play.games import PICK, SIGN
from webapp.game.turn import RefusalError
from webapp.play import game_cache
from webapp.play.command_service import CommandService
from webapp.store.db.tables import games
from webapp.store.players.saves import GameRef, Saves

ANN = GameRef.own("ann")
RUN = {"type": "run"}


@pytest.fixture
def fighting(service):
    """Ann is in a fight, at version 2, and her game is cached."""
    service.cache.open(ANN.game)
    send(service, 0, SIGN)
    send(service, 1, PICK)
    return service


@pytest.fixture
def colleague(service):
    return CommandService(service.live_content, Saves(service.saves.engine), "secret")


def send(service, version, command):
    return service.play(ANN, {"version": version, "command": command})


def loads_during(service, monkeypatch, version):
    loads, load = [], service.saves.load
    monkeypatch.setattr(service.saves, "load", lambda ref: loads.append(ref) or load(ref))
    assert send(service, version, PICK).version == version + 1
    return len(loads)


def test_a_cached_game_is_not_read(fighting, monkeypatch):
    assert loads_during(fighting, monkeypatch, 2) == 0


def test_a_game_is_let_go_with_its_last_tab(fighting, monkeypatch):
    fighting.cache.close(ANN.game)
    send(fighting, 2, PICK)
    assert loads_during(fighting, monkeypatch, 3) == 1


def test_a_game_is_read_again_after_a_while(fighting, monkeypatch):
    monkeypatch.setattr(game_cache, "FRESH_SECONDS", 0)
    assert loads_during(fighting, monkeypatch, 2) == 1


def test_it_answers_and_stores_what_a_game_that_is_read_would(fighting, colleague):
    twin = GameRef.own("twin")
    colleague.saves.commit(twin, colleague.saves.load(twin), fighting.saves.load(ANN).state)
    for number, command in enumerate([PICK, PICK | {"attack": "shield"}, PICK, RUN]):
        held, read = (
            send(fighting, 2 + number, command),
            colleague.play(twin, {"version": 1 + number, "command": command}),
        )
        assert to_builtins(replace(held, version=0)) == to_builtins(replace(read, version=0))
        assert fighting.saves.load(ANN).state == fighting.saves.load(twin).state


@pytest.mark.parametrize("command", [PICK, SIGN], ids=["legal", "illegal"])
def test_a_move_on_another_worker_makes_the_old_version_stale(fighting, colleague, command):
    send(colleague, 2, PICK)
    assert send(fighting, 2, command) == colleague.look(ANN, "stale")


def test_play_goes_on_from_another_workers_move(fighting, colleague):
    send(colleague, 2, PICK)
    assert send(fighting, 3, PICK).patch["fight"]["round"] == 4


def test_a_command_that_is_rolled_back_is_not_cached(fighting):
    def refuse(*_):
        raise RefusalError("not-now")

    fighting.hooks.append(refuse)
    assert send(fighting, 2, PICK).refused == "not-now"
    fighting.hooks.clear()
    assert send(fighting, 2, PICK).patch["fight"]["round"] == 3


def test_a_save_that_the_host_has_mended_counts_from_the_next_look(fighting):
    state = fighting.saves.load(ANN).state
    state.hero.coins = 77
    with fighting.saves.engine.begin() as connection:
        connection.execute(update(games).values(state=json.encode(state)))
    fighting.look(ANN)
    send(fighting, 2, PICK)
    assert fighting.saves.load(ANN).state.hero.coins == 77
