"""The bosses that end a run in the Wilds."""

import pytest

from tests.support.player import present
from tests.support.shipped import shipped
from tests.support.shipped_wilds import facing, wild_bosses
from webapp.game.turn import Turn


def test_each_is_staged_with_a_theme_that_nothing_else_has():
    themes = [enemy.stances[0].tune for enemy in shipped().enemies.values()]
    bosses = [shipped().enemies[boss] for boss in wild_bosses()]
    assert len(bosses) >= 3
    assert all(boss.epithet and themes.count(boss.stances[0].tune) == 1 for boss in bosses)


@pytest.mark.parametrize("boss", wild_bosses())
def test_its_first_rule_changes_with_the_seed(boss):
    met = (facing(boss, seed) for seed in "abcdef")
    assert len({Turn(each.content, each.state).foe(boss).stances[0].quirk.hint for each in met}) > 1


@pytest.mark.parametrize("boss", wild_bosses())
def test_its_own_rules_are_hinted_at_as_they_begin_but_the_dealt_one_is_not(boss):
    player, own = facing(boss), [stance.quirk.hint for stance in shipped().enemies[boss].stances[1:]]
    for phase in range(len(own) + 1):
        while player.state.fight.phase < phase:
            player.pick("sword", against="sorcery")
        assert [hint.text for hint in present(player.view.bag).bestiary[boss].hints] == own[:phase]
