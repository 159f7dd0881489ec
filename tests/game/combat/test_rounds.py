"""The triangle, damage and mitigation."""

import pytest

from tests.support.player import fighting, wearing
from tests.support.worlds import GAME, HEARTS, POWER, each, enemy, item
from webapp.game.combat.attacks import ATTACKS, Attack
from webapp.game.events import FightBegan, FightEnded, RoundPlayed

BEATS: list[tuple[Attack, Attack]] = [("sword", "sorcery"), ("sorcery", "shield"), ("shield", "sword")]


@pytest.mark.parametrize(("winner", "loser"), BEATS)
def test_sword_beats_sorcery_beats_shield_beats_sword(winner: Attack, loser: Attack) -> None:
    won, lost = fighting().pick(winner, against=loser), fighting().pick(loser, against=winner)
    assert (won.result, won.picks, won.health) == ("win", (winner, loser), (HEARTS, HEARTS - POWER))
    assert (lost.result, lost.health) == ("loss", (HEARTS - POWER, HEARTS))


@pytest.mark.parametrize("attack", ATTACKS)
def test_the_same_attack_is_a_draw_that_hurts_nobody(attack: Attack) -> None:
    played = fighting().pick(attack, against=attack)
    assert (played.result, played.damage, played.health) == ("draw", 0, (HEARTS, HEARTS))


def test_the_loser_takes_the_power_of_the_winning_attack() -> None:
    player = fighting(enemy(power={"sword": 1, "shield": 2, "sorcery": 3}))
    assert [player.pick(loser, against=winner).damage for winner, loser in BEATS] == [1, 3, 2]


def test_sorcery_4_against_sorcery_mitigation_1_deals_3() -> None:
    player = fighting(enemy(power=each(4)), **wearing(robe=item("armour", mitigation={"sorcery": 1})))
    played = player.pick("shield", against="sorcery")
    assert (played.damage, played.mitigated) == (3, 1)


def test_mitigation_guards_against_its_own_attack_and_no_other() -> None:
    player = fighting(enemy(mitigation={"shield": 1}))
    assert [player.pick(winner, against=loser).damage for winner, loser in BEATS] == [POWER, POWER, POWER - 1]


def test_a_win_with_any_power_deals_at_least_1() -> None:
    assert fighting(enemy(mitigation=each(50))).pick("sword", against="sorcery").damage == 1


def test_power_0_deals_0() -> None:
    played = fighting(enemy(power=each(0))).pick("sword", against="shield")
    assert (played.result, played.damage) == ("loss", 0)


def test_an_empty_slot_can_be_used_but_has_no_power() -> None:
    player = fighting(game={"hero": GAME["hero"] | {"gear": ["stick"], "bare": {"shield": "forearm"}}})
    assert (player.fight.hero.moves.shield.art, player.fight.hero.moves.shield.power) == ("forearm", 0)
    assert player.pick("shield", against="sword").damage == 0


def test_rounds_repeat_until_one_side_has_no_health() -> None:
    player = fighting(enemy(health=3))
    assert player.saw(FightBegan)
    player.pick("sword", against="sorcery")
    assert (player.fight.round, player.fight.ending) == (2, None)
    assert player.pick("sword", against="sorcery").health == (HEARTS, 0)
    assert [type(event) for event in player.events] == [RoundPlayed, FightEnded]


def test_a_fight_shows_both_names_levels_and_healths() -> None:
    fight = fighting(enemy(name="Goblin", level=4, health=7)).fight
    shown = [(side.name, side.level, side.health, side.full_health) for side in (fight.hero, fight.foe)]
    assert shown == [("Pip", 1, HEARTS, HEARTS), ("Goblin", 4, 7, 7)]


def test_each_button_has_the_icon_power_and_sound_of_its_item() -> None:
    moves = fighting(**wearing(axe=item("sword", art="axe", power=3, sound="chop"))).fight.hero.moves
    shown = [(move.art, move.power, move.sound) for move in moves.values()]
    assert shown == [("axe", POWER + 3, "chop"), ("lid", POWER, "thud"), ("spark", POWER, "zap")]


def test_an_enemy_quips_on_entering_being_hit_and_losing() -> None:
    player = fighting(enemy(quips={"enter": "Boo!", "hit": "Ow!", "lose": "Bah."}, sounds={"enter": "squelch"}))
    assert [(began.quip, began.sound) for began in player.saw(FightBegan)] == [("Boo!", "squelch")]
    assert player.pick("sword", against="sword").quip == ""
    assert player.pick("sword", against="sorcery").quip == "Ow!"
    player.win()
    assert player.saw(FightEnded) == [FightEnded(ending="won", quip="Bah.")]
