"""Dice, attacks, stamina and walking in Puff."""

import pytest

from tests.game.tavern.puff.skirmishes import Scene
from webapp.game.dice import Dice
from webapp.game.tavern.games.puff.messages import PuffGear
from webapp.game.tavern.games.puff.rolls import chance_to_pass, roll_test, wound_odds
from webapp.game.turn import RefusalError

DUEL = "TR. ..o"


def test_three_successes_hit_defence_three_for_five_and_two_of_protection_leave_three():
    scene = Scene(DUEL)
    [strike] = scene.go("twin", "slash", "red", dice="4551 452")
    assert (strike.roll.successes, strike.defence, strike.hit, strike.damage) == (3, 3, True, 5)
    assert (strike.protection.successes, strike.wounds, scene["red"].health) == (2, 3, 7)


def test_too_few_successes_miss_and_no_protection_is_rolled():
    scene = Scene(DUEL)
    [strike] = scene.go("twin", "slash", "red", dice="4533")
    assert (strike.roll.successes, strike.hit, scene["red"].health) == (2, False, 10)


def test_each_six_adds_a_die_and_so_does_a_six_on_that():
    [strike] = Scene(DUEL).go("twin", "slash", "red", dice="6111 6 4  611 1")
    assert (strike.roll.dice, strike.roll.successes, strike.protection.successes) == (4, 3, 1)


def test_a_minions_sixes_add_no_dice_to_attack_or_protect():
    scene = Scene("Tm. ..o")
    assert scene.go("minion", "jab", "twin", dice="666 111")[0].roll.successes == 3
    assert scene.go("twin", "slash", "minion", dice="4411 666")[0].wounds == 2


def test_protection_never_heals():
    scene = Scene(DUEL)
    scene.go("twin", "slash", "red", dice="4444 666 444")
    assert scene["red"].health == 10


def test_a_figure_with_no_health_leaves_the_board():
    scene = Scene(DUEL, red={"health": 4})
    [strike] = scene.go("twin", "flurry", "red", dice="4444 111")
    assert (strike.wounds, strike.target.health, scene["red"]) == (4, 0, None)


def test_steps_and_attacks_cost_stamina():
    scene = Scene("T..R ...o")
    scene.go("twin", "slash", "red", to=2, dice="1111")
    assert (scene["twin"].square, scene["twin"].stamina) == (2, 8 - 2 - 3)


@pytest.mark.parametrize(("before", "after"), [(-3, 2), (6, 8)])
def test_resting_restores_stamina_up_to_the_most(before, after):
    scene = Scene(DUEL, twin={"stamina": before})
    scene.go("twin")
    assert scene["twin"].stamina == after


def test_everyone_gets_two_back_a_round():
    scene = Scene("TRm ..o", twin={"stamina": -3}, red={"stamina": 7}, minion={"stamina": 1})
    scene.end_round()
    assert [figure.stamina for figure in scene.figures.values()] == [-1, 8, 3]


def test_each_point_below_zero_costs_a_die_to_attack_and_to_protect():
    scene = Scene("Tm. ..o", twin={"stamina": 1}, minion={"stamina": -1})
    [strike] = scene.go("twin", "slash", "minion", dice="44 11")
    assert (scene["twin"].stamina, strike.roll.lost, strike.protection.lost) == (-2, 2, 1)


def test_stamina_cannot_be_spent_beyond_the_deepest_debt():
    scene = Scene(DUEL, twin={"stamina": -3})
    assert set(scene.walks(scene["twin"])) == {0, 3}
    with pytest.raises(RefusalError):
        scene.go("twin", "slash", "red")


def test_an_attack_needs_a_die_to_roll():
    with pytest.raises(RefusalError):
        Scene("Tm. ..o", minion={"stamina": 0}).go("minion", "jab", "twin")


def test_heavy_gear_protects_and_hurts_more_but_leaves_less_stamina():
    scene = Scene(DUEL, PuffGear(armour="plate", weapon="iron"))
    assert scene["twin"].most_stamina == 8 - 2 - 1
    assert scene.go("twin", "slash", "red", dice="4444 1111")[0].wounds == 6


def test_a_walk_passes_friends_but_not_enemies_or_obstacles():
    scene = Scene("..... .RTB. ..#.. ....o")
    assert set(scene.walks(scene["twin"])) == {7, 1, 2, 3, 9, 13}


@pytest.mark.parametrize(("row", "reaches"), [("BR...", False), ("B.R..", True), ("B.#R.", True), ("B...R", False)])
def test_a_bow_reaches_neither_too_near_nor_too_far(row, reaches):
    scene = Scene(f"{row} ....o")
    assert any(aim.attack == "shoot" for aim in scene.aims(scene["bow"], 0, 8)) == reaches


def test_the_shield_knight_guards_a_neighbour_until_it_has_tired_him_out():
    scene = Scene("STR om.", shield={"stamina": 1}, minion={"square": 5})
    [guarded] = scene.go("red", "clobber", "twin", dice="4411")
    assert (guarded.defence, guarded.hit, scene["shield"].stamina) == (3, False, 0)
    assert scene.defence(scene["twin"]).value == 2


def test_the_shield_knight_guards_neither_himself_nor_a_friend_further_off():
    scene = Scene("S.T oR.")
    assert [scene.defence(scene[kind]).value for kind in ("shield", "twin")] == [2, 2]


def test_a_surrounded_figure_has_less_defence():
    scene = Scene("BR.T ...o")
    assert scene.defence(scene["red"]).value == 3
    assert scene.go("twin", "slash", "red", to=2, dice="4411 111")[0].hit


def test_a_flurry_strikes_twice():
    scene = Scene(DUEL)
    assert [strike.hit for strike in scene.go("twin", "flurry", "red", dice="1111 4444 111")] == [False, True]
    assert scene["twin"].stamina == 2


def test_a_sweep_strikes_every_neighbouring_enemy_and_no_friend():
    strikes = Scene("TRB om. S..").go("red", "sweep", "twin", dice="1111 1111")
    assert {strike.target.kind for strike in strikes} == {"twin", "bow"}


def test_a_piercing_attack_allows_no_protection():
    assert Scene("BR. ..o").go("bow", "pierce", "red", dice="4444")[0].wounds == 5


@pytest.mark.parametrize(("row", "square"), [("SR.", 2), ("SR#", 1), ("SRm", 1), (".SR", 2)])
def test_a_shove_winds_its_target_and_pushes_it_back_if_there_is_room(row, square):
    scene = Scene(f"{row} ..o")
    scene.go("shield", "shove", "red", dice="4444 111")
    assert (scene["red"].square, scene["red"].stamina) == (square, 4)


@pytest.mark.parametrize("sixes_add", [True, False])
def test_the_odds_are_those_of_the_dice(sixes_add):
    dice = Dice(1)
    rolls = [roll_test(dice, 4, 0, 4, sixes_add).successes for _ in range(3000)]
    for target in range(1, 6):
        share = sum(roll >= target for roll in rolls) / len(rolls)
        assert share == pytest.approx(chance_to_pass(4, target, 4, sixes_add), abs=0.03)
    wounds = [min(3, max(0, 5 - roll)) for roll in rolls]
    measured = (sum(wounds) / len(rolls), wounds.count(3) / len(rolls))
    assert measured == pytest.approx(wound_odds(5, 4, 3, 4, sixes_add), abs=0.05)
