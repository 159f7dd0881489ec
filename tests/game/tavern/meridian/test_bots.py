"""The bots' habits, and the game's balance between them."""

from collections import deque
from statistics import mean

import pytest

from tests.game.tavern.laws import shipped_rules
from tests.game.tavern.meridian import ponds as at
from tests.game.tavern.meridian.ponds import Game, blue, red
from webapp.game.dice import Dice
from webapp.game.tavern.bots import play_out
from webapp.game.tavern.games.meridian.messages import MeridianFight, MeridianRetreat, MeridianSail

FIRST_SEED = 100_000  # the numbers were tuned on lower ones


def choice(game, strategy):
    return game.rules.bot_move(game.view(), strategy, Dice(1))


def endings(strategies, games):
    rules = shipped_rules("meridian")
    seeds = range(FIRST_SEED, FIRST_SEED + games)
    return [deque(play_out(rules, strategies, seed), maxlen=1)[0].step.state for seed in seeds]


def test_a_raider_hits_a_big_fleet_and_runs_where_a_masser_keeps_away():
    game = Game({at.E2: blue(4, boost_in=3), at.D3: red(9, boost_in=3)})
    assert choice(game, "masser").to != at.D3
    assert choice(game, "raider") == MeridianSail(at.E2, at.D3)
    game.attack(at.E2, at.D3, sinking=1)
    assert isinstance(choice(game, "raider"), MeridianRetreat)


@pytest.mark.parametrize(("strategy", "move"), [("masser", MeridianRetreat), ("stubborn", MeridianFight)])
def test_only_the_stubborn_bot_stays_to_be_sunk(strategy, move):
    game = Game({at.D2: blue(9), at.D3: red(3)})
    game.attack(at.D2, at.D3, sinking=1)
    game.play(MeridianFight())
    assert isinstance(choice(game, strategy), move)


@pytest.mark.parametrize(
    ("games", "margin"),
    [pytest.param(100, 0.1, marks=pytest.mark.long), pytest.param(1200, 0.05, marks=pytest.mark.soak)],
)
def test_equal_bots_win_about_equally_and_within_the_turn_limit(games, margin):
    states, notches = endings(["raider", "raider"], games), shipped_rules("meridian").config.notches
    first_wins = mean(state.winners == (0,) for state in states)
    homes_taken = mean(abs(state.knot) == notches and state.turns_played < 100 for state in states)
    assert first_wins == pytest.approx(0.5, abs=margin)
    assert homes_taken >= 0.9


@pytest.mark.parametrize("games", [pytest.param(40, marks=pytest.mark.long), pytest.param(200, marks=pytest.mark.soak)])
def test_a_bot_that_hits_and_runs_beats_one_that_only_masses(games):
    as_first = mean(state.winners == (0,) for state in endings(["raider", "masser"], games))
    as_second = mean(state.winners == (1,) for state in endings(["masser", "raider"], games))
    assert mean([as_first, as_second]) > 0.55
