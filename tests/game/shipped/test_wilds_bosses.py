"""The bosses that end a run in the Wilds."""

import pytest

from tests.support.player import Player, present
from tests.support.shipped import shipped
from webapp.game import flow
from webapp.game.combat import fights
from webapp.game.turn import Turn
from webapp.game.wilds import runs

BOSSES = present(shipped().wilds).bosses


def facing(boss, seed="seed"):
    player = Player(shipped())
    turn = Turn(player.content, player.state)
    runs.arrive(turn, runs.new_run(player.content, seed, "errand-runner"))
    fights.begin(turn, boss)
    flow.settle(turn)
    return player


def test_each_is_staged_with_a_theme_that_nothing_else_has():
    themes = [enemy.stances[0].tune for enemy in shipped().enemies.values()]
    bosses = [shipped().enemies[boss] for boss in BOSSES]
    assert len(bosses) >= 3
    assert all(boss.epithet and themes.count(boss.stances[0].tune) == 1 for boss in bosses)


@pytest.mark.parametrize("boss", BOSSES)
def test_its_first_rule_changes_with_the_seed(boss):
    met = (facing(boss, seed) for seed in "abcdef")
    assert len({Turn(each.content, each.state).foe(boss).stances[0].quirk.hint for each in met}) > 1


@pytest.mark.parametrize("boss", BOSSES)
def test_its_own_rules_are_hinted_at_as_they_begin_but_the_dealt_one_is_not(boss):
    player, own = facing(boss), [stance.quirk.hint for stance in shipped().enemies[boss].stances[1:]]
    for phase in range(len(own) + 1):
        while player.state.fight.phase < phase:
            player.pick("sword", against="sorcery")
        assert [hint.text for hint in present(player.view.bag).bestiary[boss].hints] == own[:phase]
