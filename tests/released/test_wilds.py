"""Runs in the Wilds, and their leaderboard, as release 8834f85 stored them."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec import Raw, json

from tests.support.player import Player, present
from tests.support.shipped import shipped
from tests.support.wilds import run_of
from webapp.game.saves.reconcile import reconcile
from webapp.game.wilds.road_layout import GUARDIAN
from webapp.store.duels.wilds_scores import WildsScore, deepest
from webapp.store.players.saves import read_state
from webapp.web.app import create_app
from webapp.web.settings import Settings

FIXTURES = Path(__file__).parent / "8834f85"
SAVES = json.decode((FIXTURES / "wilds-saves.json").read_bytes(), type=dict[str, Raw])


@pytest.mark.parametrize("moment", SAVES)
def test_a_run_opens_with_all_that_it_had_won_and_goes_on(moment):
    then, player = read_state(1, bytes(SAVES[moment])), Player(shipped())
    player.state = reconcile(shipped(), then)
    run = run_of(player)
    assert (player.state.hero, player.state.bestiary, run.depth) == (then.hero, then.bestiary, 3)
    assert run.seed != present(then.run).seed and run.day is None, "the old seed was public"
    assert len(run.relics) - len(shipped().kits[run.kit].relics) == (3 if moment == "exit" else 2)
    assert (player.state.fight and player.state.fight.enemy) == (then.fight and then.fight.enemy)
    assert (player.state.node == GUARDIAN) == (moment in ("guardian", "victory", "exit"))
    if player.state.fight:
        player.triumph()
    player.dismiss()
    assert any(node.reachable for node in player.map.nodes.values()) or player.map.can_enter


def test_the_leaderboard_keeps_its_rows(tmp_path):
    file = shutil.copyfile(FIXTURES / "saves.db", tmp_path / "saves.db")
    with closing(sqlite3.connect(file)) as released, released:
        (player,) = released.execute("SELECT player FROM duellists WHERE name = 'Ann'").fetchone()
        released.execute("INSERT INTO depths VALUES (?, 0, 0, 'Ann', 17, 12, 1)", (player,))
    app = create_app(Settings(database=f"sqlite:///{file}"))
    engine = app.extensions["sockets"].service.saves.engine
    assert deepest(engine, None, None) == [(1, WildsScore(player, "Ann", depth=17, level=12))]
    assert "<td>17</td><td>12</td>" in app.test_client().get("/leaderboard").text
