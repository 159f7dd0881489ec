"""After a copy is taken, nothing in it says more about the original than the screen does."""

from collections import Counter

import pytest
from msgspec import json

from tests.support.player import Player, fighting, present
from tests.support.worlds import each, enemy
from webapp.game.saves.reseed import reseeded
from webapp.game.views.build import view_of

SEEDS = range(600)
WEIGHTS = {"sword": 1, "shield": 1, "sorcery": 2}


def plans(player: Player) -> dict[str, float]:
    """How often the foe picks each attack, once it is seen that nothing changes on the screen."""
    states = [reseeded(player.content, player.state, seed) for seed in SEEDS]
    assert {json.encode(view_of(player.content, state)) for state in states} == {json.encode(player.view)}
    counts = Counter(present(state.fight).plan for state in states)
    return {plan: count / len(SEEDS) for plan, count in counts.items()}


@pytest.mark.parametrize("planned", WEIGHTS)
def test_a_hidden_pick_is_drawn_again_from_the_foes_odds_whatever_it_was(planned) -> None:
    player = fighting(enemy(weights=WEIGHTS))
    present(player.state.fight).plan = planned
    assert plans(player) == pytest.approx({"sword": 0.25, "shield": 0.25, "sorcery": 0.5}, abs=0.06)


def test_a_tell_that_is_showing_stays_true() -> None:
    player = fighting(enemy(weights=each(1), tells=100))
    assert plans(player) == {player.fight.tell: 1}


def test_no_tell_is_earned_by_asking_again() -> None:
    player = fighting(enemy(weights=each(1), tells=90))
    present(player.state.fight).telling = False
    assert len(plans(player)) == 3


def test_an_attack_that_is_ruled_out_stays_so() -> None:
    player = fighting(enemy(weights=WEIGHTS))
    present(player.state.fight).ruled_out = "sword"
    assert plans(player) == pytest.approx({"shield": 1 / 3, "sorcery": 2 / 3}, abs=0.06)


def test_the_copy_keeps_the_old_dice() -> None:
    player = fighting()
    copy = json.encode(player.state)
    assert reseeded(player.content, player.state, 99).dice.seed == 99
    assert json.encode(player.state) == copy
