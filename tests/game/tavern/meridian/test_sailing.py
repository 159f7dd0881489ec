"""Moving, boosting and joining fleets, and the new boats."""

import pytest

from tests.game.tavern.meridian import ponds as at
from tests.game.tavern.meridian.ponds import Game, blue, red
from webapp.game.tavern.games.meridian.messages import (
    MeridianArrived,
    MeridianFight,
    MeridianHeave,
    MeridianRally,
    MeridianRetreat,
    MeridianSail,
)
from webapp.game.turn import RefusalError


def test_boats_start_shared_among_the_berths_and_a_wave_comes_at_once():
    game = Game()
    assert game.boats(0) == {at.F1: 3, at.F3: 2, at.F2: 3}
    assert game.boats(1) == {at.B3: 3, at.B1: 2}


def test_a_fleet_moves_one_hex_a_turn():
    game = Game({at.E3: blue(9, boost_in=3)})
    assert set(game.courses(at.E3)) == {at.D3, at.D4, at.E2, at.E4, at.F2, at.F3}
    game.sail(at.E3, at.D4)
    assert game.boats(0) == {at.D4: 9} and not game.courses(at.D4)
    game.heave(2)
    assert game.courses(at.D4)


def test_a_boost_moves_it_twice_and_returns_after_five_turns():
    game = Game({at.F2: blue(2), at.F3: blue(1)})
    game.sail(at.F2, at.D2)
    assert game.boats(0) == {at.D2: 2, at.F3: 1}
    assert game.courses(at.F3)[at.D5].via == at.E4, "each fleet has its own"
    has_boost = []
    for _ in range(5):
        game.heave(2)
        has_boost.append(at.F2 in game.courses(at.D2))
    assert has_boost == [False, False, False, False, True]


@pytest.mark.parametrize(("between", "passes"), [(blue(1), True), (red(1), False)])
def test_a_boost_passes_a_friend_but_not_an_enemy(between, passes):
    assert (at.D5 in Game({at.D3: blue(2), at.D4: between}).courses(at.D3)) == passes


@pytest.mark.parametrize(("boost_in", "boosted"), [(0, {at.C2, at.D3, at.E2, at.B1}), (1, set())])
def test_a_player_is_shown_the_enemys_reach(boost_in, boosted):
    game = Game({at.D1: red(2, boost_in=boost_in)})
    assert set(game.view().enemy_reach) == {at.C1, at.D2} | boosted


def test_fleets_join_and_wait_for_the_slower_boost():
    game = Game({at.E2: blue(2), at.E3: blue(3, boost_in=4)})
    game.sail(at.E2, at.E3)
    assert game.state.fleets == {at.E3: blue(5, boost_in=4, moved=True)}


@pytest.mark.parametrize(
    ("seat", "move", "reason"),
    [
        (0, MeridianSail(at.C3, at.C4), "no-way"),  # an island
        (0, MeridianSail(at.C3, at.B2), "no-way"),  # the enemy's gate
        (0, MeridianSail(at.C3, at.F2), "no-way"),
        (0, MeridianSail(at.C3, at.C3), "no-way"),
        (0, MeridianSail(at.C3, -1), "no-way"),
        (0, MeridianSail(at.F1, at.F2), "not-now"),
        (0, MeridianSail(at.D1, at.D2), "not-yours"),
        (0, MeridianSail(99, at.D2), "not-yours"),
        (0, MeridianRally(at.C4), "no-way"),
        (0, MeridianRally(at.B2), "no-way"),
        (0, MeridianRally(99), "no-way"),
        (0, MeridianFight(), "not-now"),
        (0, MeridianRetreat(at.D3), "not-now"),
        (1, MeridianHeave(), "not-now"),
    ],
)
def test_an_illegal_order_is_refused(seat, move, reason):
    game = Game({at.C3: blue(2), at.F1: blue(1, moved=True), at.D1: red(2)})
    with pytest.raises(RefusalError) as refusal:
        game.rules.apply(game.state, seat, move)
    assert refusal.value.reason == reason


def test_a_wave_comes_through_the_gate_all_at_once_every_third_turn():
    game, waves = Game(), []
    for _ in range(6):
        game.heave(2)
        waves.append([(wave.at, wave.boats) for wave in game.seen(MeridianArrived)])
    assert waves == [[], [], [(at.F2, 3)]] * 2


def test_a_wave_stops_at_the_most_boats_allowed():
    assert Game(numbers={"most_boats": 6}).state.boats_of(0) == 6


def test_new_boats_head_for_the_rally_point_and_join_a_friend_there():
    game = Game({at.F2: blue(3, rallying=True), at.D5: blue(1)})
    game.play(MeridianRally(at.D5))
    game.heave(2)
    assert game.boats(0) == {at.E3: 3, at.D5: 1}
    game.heave(4)
    assert game.state.fleets == {at.D5: blue(4)}


def test_new_boats_never_attack_by_themselves():
    game = Game({at.E3: blue(3, rallying=True), at.D3: red(1)})
    game.heave()
    assert (game.boats(0), game.boats(1)) == ({at.E3: 3}, {at.D3: 1})


def test_an_order_takes_new_boats_off_their_course():
    game = Game({at.F2: blue(3, rallying=True)})
    game.sail(at.F2, at.F1)
    game.heave(4)
    assert game.boats(0) == {at.F1: 3}
