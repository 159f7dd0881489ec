"""Enemies that learn the player's habits."""

from itertools import cycle, islice
from random import Random

import pytest

from tests.support.player import Player, fighting
from tests.support.worlds import GAME, enemy, world
from webapp.game.combat.attacks import ATTACKS, Attack, Result, counter
from webapp.game.combat.habits import Habits
from webapp.game.commands import RunAway

TUNING = world().game.tuning


def sparring(adapts: int) -> Player:
    return fighting(enemy(power={}, adapts=adapts), game={"hero": GAME["hero"] | {"gear": []}})


def share_lost(player: Player, picks: list[Attack], rounds: int) -> float:
    return sum(player.pick(attack).result == "loss" for attack in islice(cycle(picks), rounds)) / rounds


def test_after_three_shields_sorcery_comes_whatever_was_learned_before() -> None:
    player = sparring(adapts=100)
    share_lost(player, list(ATTACKS), 60)
    share_lost(player, ["shield"], 3)
    assert player.pick("sword").picks[1] == "sorcery"


@pytest.mark.parametrize("adapts", [0, 30, 100])
def test_how_strongly_an_enemy_adapts_is_its_own_number(adapts: int) -> None:
    expected = adapts / 100 + (1 - adapts / 100) / 3
    assert share_lost(sparring(adapts), ["shield"], 500) == pytest.approx(expected, abs=0.06)


@pytest.mark.parametrize("habit", [["sword", "shield", "sorcery"], ["sorcery", "shield", "sword"]])
def test_going_round_the_triangle_is_found_out(habit: list[Attack]) -> None:
    assert share_lost(sparring(adapts=100), habit, 60) > 0.9


def test_random_picks_give_nothing_away() -> None:
    picks = Random(1).choices(ATTACKS, k=900)
    assert share_lost(sparring(adapts=100), picks, 900) == pytest.approx(1 / 3, abs=0.05)


def test_what_was_learned_lasts_from_fight_to_fight() -> None:
    player = sparring(adapts=100)
    share_lost(player, list(ATTACKS), 30)
    for attack in ATTACKS * 2:
        player.do(RunAway())
        player.walk("lair")
        assert player.pick(attack).result == "loss"


def test_staying_after_a_win_and_shifting_after_a_loss_is_foreseen() -> None:
    habits, luck, foreseen = Habits(), Random(1), 0
    pick: Attack = "sword"
    results: list[Result] = ["win", "loss", "loss"]
    for _ in range(300):
        foreseen += habits.expect(TUNING) == pick
        result = luck.choice(results)
        habits.learn(pick, result, TUNING)
        pick = pick if result == "win" else counter(pick)
    assert foreseen > 240


def test_a_row_fades_by_a_twentieth_before_it_is_added_to() -> None:
    habits = Habits()
    picks: list[Attack] = ["sword", "shield", "sorcery", "sorcery"]
    for pick in picks:
        habits.learn(pick, "win", TUNING)
    assert habits.counts == {"win": (1, pytest.approx(1.95 * 0.95), 0), "shift-1": (1, 0.95, 0)}
