"""Flank's bots, and its targets for balance."""

import pytest
from msgspec.structs import replace

from tests.game.tavern.laws import shipped_rules
from webapp.game.dice import Dice
from webapp.game.tavern.games.flank import bots
from webapp.game.tavern.games.flank.config import Temperament
from webapp.game.tavern.games.flank.messages import FlankPawn
from webapp.game.tavern.games.flank.rules import FlankRules
from webapp.studio.table_balance import measure_table

EVEN = Temperament(boldness=0.5, per_lead=0.25, swing=0, foresight=1, team=("scout",))


def pressing(ours, theirs, temperament=EVEN, seed=1):
    """`ours` is the health of each of our scouts, and `theirs` a number of pawns."""
    pawns = [
        FlankPawn(id, int(id >= len(ours)), "scout", id, health, 0) for id, health in enumerate(ours + [4] * theirs)
    ]
    return bots.who_presses(shipped_rules("flank").config, pawns, 0, temperament, Dice(seed))


def test_the_least_hurt_press_and_the_rest_hold_back():
    assert pressing([1, 4, 2, 3], theirs=4) == {1, 3}


def test_a_lead_in_pawns_moves_boldness_as_the_temperament_says():
    assert [len(pressing([4] * 4, theirs)) for theirs in (5, 4, 3, 2)] == [1, 2, 3, 4]
    assert len(pressing([4] * 4, 5, replace(EVEN, per_lead=-0.25))) == 3


def test_a_roll_moves_boldness():
    assert {len(pressing([4] * 4, 4, replace(EVEN, swing=0.25), seed)) for seed in range(30)} == {1, 2, 3}


@pytest.mark.parametrize("strategy", ["plain", "predictor"])
def test_even_the_plain_bot_shoots_a_pawn_that_cannot_move(strategy):
    config = shipped_rules("flank").config
    pawns = [FlankPawn(0, 0, "archer", 32, 5, 0), FlankPawn(1, 1, "archer", 14, 5, 4, reloading=True)]
    [order] = bots.command(config, pawns, 0, 1, bots.temperament_of(config, strategy), Dice(1))
    assert (order.action, order.cell) == ("shoot", 14)


@pytest.mark.long
@pytest.mark.parametrize("pair", [("archers", "knights"), ("knights", "scouts"), ("scouts", "archers")])
def test_one_against_one_each_counter_wins_60_to_75_in_100(pair):
    rules = FlankRules(replace(shipped_rules("flank").config, team=("scout",)))
    assert 0.6 <= measure_table(rules, pair, games=120, seed=1).wins[0] <= 0.75


@pytest.mark.long
@pytest.mark.parametrize(("team", "games"), [("archers", 70), ("knights", 20), ("scouts", 10)])
def test_no_team_of_one_kind_beats_the_mixed_one(team, games):
    alike, mixed = measure_table(shipped_rules("flank"), [team, "predictor"], games, seed=1).wins
    assert alike < mixed


@pytest.mark.long
def test_a_bot_that_predicts_wins_70_in_100_against_one_that_does_not():
    assert measure_table(shipped_rules("flank"), ["predictor", "plain"], games=50, seed=1).wins[0] >= 0.7
