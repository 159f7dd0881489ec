"""Quirks that apply only under a condition, and the rules that take over otherwise."""

import pytest

from tests.game.combat.test_enemy_ai import play, quirk, sparring
from tests.support.player import fighting
from tests.support.worlds import enemy
from webapp.game.combat.attacks import ATTACKS, counter

CONDITIONS = {
    "won": lambda past: past[-1].result == "loss",
    "lost": lambda past: past[-1].result == "win",
    "drew": lambda past: past[-1].result == "draw",
    "hero-repeated": lambda past: len(past) > 1 and past[-1].picks[0] == past[-2].picks[0],
    "even-round": lambda past: (len(past) + 1) % 2 == 0,
    "third-round": lambda past: (len(past) + 1) % 3 == 0,
    **{f"hero-{attack}": lambda past, attack=attack: past[-1].picks[0] == attack for attack in ATTACKS},
    **{f"own-{attack}": lambda past, attack=attack: past[-1].picks[1] == attack for attack in ATTACKS},
}


@pytest.mark.parametrize("when", CONDITIONS)
def test_a_condition_chooses_between_two_rules(when):
    rounds = play(sparring(quirk=quirk("copy", when=when, otherwise={"kind": "counter"})), 30)
    held = [CONDITIONS[when](rounds[:number]) for number in range(1, 30)]
    expected = [last.picks[0] if so else counter(last.picks[0]) for last, so in zip(rounds, held, strict=False)]
    assert [played.picks[1] for played in rounds[1:]] == expected
    assert set(held) == {True, False}


def test_the_first_rule_that_applies_is_used():
    turns = [{"when": "even-round", "kind": "repeat"}, {"kind": "cycle"}]
    rule = quirk("pattern", when="third-round", pattern=["sword"], otherwise=turns)
    picks = [played.picks[1] for played in play(sparring(weights={"shield": 1}, quirk=rule), 7)]
    assert picks == ["shield", "shield", "sword", "sword", "shield", "sword", "shield"]


def test_a_rule_can_wait_until_the_enemy_is_hurt():
    rule = quirk("pattern", when="hurt", pattern=["shield"])
    player = fighting(enemy(health=8, weights={"sword": 1}, quirk=rule))
    assert [player.pick("shield").picks[1] for _ in range(3)] == ["sword", "sword", "shield"]
