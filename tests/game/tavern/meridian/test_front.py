"""Buoys, the front, the chain of ponds and the end of the game."""

import pytest

from tests.game.tavern.laws import assert_hidden, shipped_rules
from tests.game.tavern.meridian import ponds as at
from tests.game.tavern.meridian.ponds import CHART, Game, blue, red
from webapp.game.dice import Dice
from webapp.game.tavern.games.meridian import GAME
from webapp.game.tavern.games.meridian.config import PondPlan
from webapp.game.tavern.games.meridian.messages import MeridianArrived


def test_a_buoy_is_held_until_an_enemy_stops_on_it():
    game = Game({at.E3: blue(1), at.C3: red(1)})
    game.sail(at.E3, at.D3)
    game.heave(2)
    game.sail(at.D3, at.E3)
    game.heave()
    assert game.state.flags == {at.D3: 0}
    game.sail(at.C3, at.D3)
    assert game.state.flags == {at.D3: 1}


def test_each_buoy_pulls_the_front_a_notch_as_its_holders_turn_ends():
    game, knots = Game({}, flags={at.D1: 0, at.D3: 0, at.D5: 1}), []
    for _ in range(4):
        game.heave()
        knots.append(game.state.knot)
    assert knots == [2, 1, 3, 2]


@pytest.mark.parametrize(("seat", "knot", "pond"), [(0, 4, 3), (1, -4, 1)])
def test_taking_a_pond_moves_the_front_towards_the_losers_home(seat, knot, pond):
    game = Game({}, flags={at.D1: seat, at.D3: seat}, knot=knot, active=seat)
    game.heave()
    assert (game.state.pond, game.state.knot, game.state.flags, game.state.active) == (pond, 0, {}, 1 - seat)
    assert game.rules.result(game.state) is None


def test_the_winners_boats_sail_on_and_the_loser_starts_afresh():
    game = Game({at.D1: blue(6), at.D2: blue(1), at.B1: red(12)}, flags={at.D1: 0}, knot=4, turns_played=20)
    game.heave()
    assert game.boats(0) == {at.F1: 4, at.F3: 3}
    assert game.boats(1) == {at.B1: 2, at.B3: 2, at.B2: 3}


@pytest.mark.parametrize(("turn", "relief"), [(2, 4), (5, 1), (6, 0), (9, 0)])
def test_a_side_that_is_pushed_back_fast_gets_more_boats_once(turn, relief):
    game = Game({}, flags={at.D1: 0}, knot=4, pond_began=10, turns_played=10 + 2 * (turn - 1))
    game.heave()
    assert [(wave.seat, wave.boats, wave.relief) for wave in game.seen(MeridianArrived)] == [(1, 3 + relief, relief)]
    assert game.view().sides[1].wave_boats == 3


@pytest.mark.parametrize(("seat", "knot", "pond"), [(0, 4, 4), (1, -4, 0)])
def test_taking_the_home_wins(seat, knot, pond):
    game = Game({}, flags={at.D1: seat}, knot=knot, pond=pond, active=seat)
    game.heave()
    assert game.rules.result(game.state).winners == (seat,)
    assert [GAME.feats_of(game.state, each) for each in (seat, 1 - seat)] == [{"clean-sweep"}, set()]


def test_winning_from_ones_own_home_is_a_comeback():
    game = Game({}, pond=1)
    for seat in 1, 0, 0, 0, 0, 0:
        game.state.active, game.state.knot, game.state.flags = seat, -4 if seat else 4, {at.D1: seat}
        game.heave()
    assert GAME.feats_of(game.state, 0) == {"comeback"}


@pytest.mark.parametrize(("pond", "knot", "winners"), [(3, -4, (0,)), (2, -1, (1,)), (2, 0, ())])
def test_at_the_turn_limit_the_front_decides(pond, knot, winners):
    game = Game({}, pond=pond, knot=knot, turns_played=98)
    game.heave()
    assert game.rules.result(game.state) is None and game.view().turn == 50
    game.heave()
    assert game.rules.result(game.state).winners == winners and game.view().turn == 50


def test_the_dice_are_hidden():
    def with_other_dice(state, _seat):
        other = state.copy()
        other.dice = Dice(state.dice.seed + 1)
        return other

    assert_hidden(shipped_rules("meridian"), ["raider", "bold"], with_other_dice)


def test_each_shipped_pond_looks_the_same_from_both_ends():
    for plan in shipped_rules("meridian").config.ponds:
        assert tuple(row[::-1].translate(str.maketrans("AaBb", "BbAa")) for row in plan.chart[::-1]) == plan.chart


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("o ~ x ~ o", "has 'x'"),
        ("o ~~o ~ o", "a space between hexes"),
        ("~ ~ ~ ~ ~", "at least one each"),
        ("o ~ A ~ o", "one A"),
        ("o # # # #", "no boat can reach"),
    ],
)
def test_a_chart_that_cannot_be_played_says_why(row, problem):
    with pytest.raises(ValueError, match=problem):
        PondPlan("duck", (*CHART[:2], row, *CHART[3:]))
