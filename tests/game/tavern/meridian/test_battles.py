"""Strikes, retreats and the odds that are shown."""

import pytest

from tests.game.tavern.meridian import ponds as at
from tests.game.tavern.meridian.ponds import Game, blue, red
from webapp.game.dice import Dice
from webapp.game.tavern.games.meridian.messages import MeridianFight, MeridianHeave, MeridianRetreat, MeridianStruck
from webapp.game.tavern.games.meridian.odds import forecast
from webapp.game.turn import RefusalError


def after_first_strike(others=None):
    game = Game({at.D2: blue(2), at.D3: red(6), **(others or {})})
    game.attack(at.D2, at.D3, sinking=1)
    return game


def test_the_attacker_strikes_first_and_may_run_unharmed():
    game = after_first_strike()
    assert [strike.seat for strike in game.seen(MeridianStruck)] == [0]
    game.play(MeridianRetreat(at.D1))
    assert (game.boats(0), game.boats(1)) == ({at.D1: 2}, {at.D3: 5})


def test_the_defender_may_retreat_before_another_shot():
    game = after_first_strike()
    turn = game.rules.turn(game.state)
    game.play(MeridianFight())
    assert game.rules.waiting_for(game.state) == (1,)
    assert game.rules.turn(game.state) > turn, "its choice has a deadline of its own"
    game.play(MeridianRetreat(at.D5))
    assert (game.boats(0), game.boats(1)) == ({at.D3: 2}, {at.D5: 5})


def test_a_fleet_retreats_to_any_free_hex_round_the_one_behind_it():
    game = after_first_strike({at.C1: red(1), at.E3: blue(1)})
    assert set(game.view().battle.retreats) == {at.D1, at.C2, at.E2}
    game.play(MeridianFight())
    assert set(game.view().battle.retreats) == {at.C3, at.D5, at.E4}


@pytest.mark.parametrize("move", [MeridianRetreat(at.D3), MeridianRetreat(at.D2), MeridianHeave()])
def test_a_battle_must_be_settled_lawfully(move):
    with pytest.raises(RefusalError):
        after_first_strike().play(move)


def test_a_fleet_with_nowhere_to_go_fights_without_being_asked():
    game = Game({at.D2: blue(2), at.D1: red(6)})
    game.attack(at.D2, at.D1, sinking=1)
    game.play(MeridianFight())
    assert game.state.battle is None and len(game.state.fleets) == 1


def test_if_both_stay_they_strike_by_turns_to_the_last_boat():
    game = after_first_strike()
    game.play(MeridianFight(), MeridianFight())
    strikes = game.seen(MeridianStruck)
    assert [strike.seat for strike in strikes] == [1 - index % 2 for index in range(len(strikes))]
    assert strikes[-1].left == 0
    assert game.boats(strikes[-1].seat) == {at.D3: strikes[-1].boats} and len(game.state.fleets) == 1


def test_the_winner_may_move_on_and_the_loser_may_not():
    chaser, runner, sinker = after_first_strike(), after_first_strike(), Game({at.D2: blue(2), at.D3: red(1)})
    chaser.play(MeridianFight(), MeridianRetreat(at.D5))
    runner.play(MeridianRetreat(at.D1))
    sinker.attack(at.D2, at.D3, sinking=1)
    assert chaser.courses(at.D3) and sinker.courses(at.D3)
    assert not runner.courses(at.D1)


def test_a_late_attacker_fights_on_and_a_late_defender_stands():
    game = after_first_strike()
    asked = game.rules.time_out(game.state).state
    assert asked.battle.chooser == 1
    settled = game.rules.time_out(asked).state
    assert settled.battle is None and len(settled.fleets) == 1 and settled.active == 0


def test_the_odds_of_one_boat_against_one():
    # The first to shoot wins 1/2 + 1/8 + 1/32 + ... of the time.
    assert forecast(1, 1, 50) == pytest.approx((2 / 3, 2 / 3, 1 / 3))


@pytest.mark.parametrize(("defenders", "odds"), [(2, [33, 67]), (20, [1, 99])])
def test_each_side_is_shown_its_own_odds_which_are_never_certain(defenders, odds):
    game = Game({at.D2: blue(1), at.D3: red(defenders)})
    game.attack(at.D2, at.D3, sinking=1)
    assert [game.view(seat).battle.odds for seat in (0, 1)] == odds


def test_every_boat_has_the_same_chance_and_the_odds_shown_come_true():
    wins, strikes, battles = 0, [], 1500
    game = Game({at.D2: blue(3), at.D3: red(4)}, {"hit_percent": 33})
    start, shown = game.state, game.courses(at.D2)[at.D3].odds
    for seed in range(battles):
        game.state = start.copy()
        game.state.dice = Dice(seed)
        game.sail(at.D2, at.D3)
        strikes += game.seen(MeridianStruck)
        game.play(MeridianFight(), MeridianFight())
        wins += bool(game.boats(0))
    assert sum(strike.sunk for strike in strikes) / (3 * battles) == pytest.approx(0.33, abs=0.02)
    assert 100 * wins / battles == pytest.approx(shown, abs=3)
