"""Try again, and the difficulty."""

import pytest

from tests.support.player import Player, fighting, reading
from tests.support.worlds import HEARTS, PENALTY, each, encounter, enemy, road, world
from webapp.game.commands import Enter, NewGame, Pick, RunAway, SetDifficulty, TryAgain
from webapp.game.events import Bitten, FightBegan
from webapp.game.views.types import DefeatView

CHOICE = {
    "fights": {"evidence": "begun", "difficulties": {"story": {"damage": 50, "tells": 75}, "hard": {"damage": 150}}}
}


def test_try_again_starts_afresh_and_costs_only_the_defeat():
    player = fighting(coins=10)
    player.pick("sword", against="sorcery")
    player.lose()
    assert player.overlay(DefeatView).can_retry
    player.do(TryAgain())
    assert player.saw(FightBegan) and player.view.overlay is None
    assert (player.fight.round, player.fight.hero.health, player.fight.foe.health) == (1, HEARTS, HEARTS)
    assert (player.coins, player.refusal(TryAgain())) == (10 - PENALTY, "not-now")
    player.triumph()
    assert player.map.nodes["lair"].done


def test_only_a_lost_fight_can_be_tried_again():
    runner, winner = fighting(coins=10), fighting()
    runner.do(RunAway())
    winner.win()
    assert not runner.overlay(DefeatView).can_retry
    assert runner.refusal(TryAgain()) == winner.refusal(TryAgain()) == "not-now"


def test_a_row_of_fights_goes_on_from_the_one_that_was_lost():
    enemies = {name: enemy(name=name) for name in "abc"}
    player = Player(world(road(start={}, lair=encounter(*enemies)), enemies=enemies))
    player.walk("lair")
    player.triumph()
    player.lose()
    player.do(TryAgain())
    assert player.fight.foe.name == "b"
    player.triumph()
    assert player.fight.foe.name == "c"


def test_a_scene_goes_on_as_won_after_a_second_try():
    player = reading([{"fight": "slime", "lost": "down"}, "hero: Won.", {"label": "down"}, "hero: Over."])
    player.lose()
    player.do(TryAgain())
    player.triumph()
    assert player.read() == ["Won.", "Over."]


@pytest.mark.parametrize("first", [["sorcery", "sword"], ["sword"]], ids=["unmasked", "woken"])
def test_a_known_mimic_never_bites_first_again(first):
    player = Player(world(road(start={}, box={"kind": "treasure", "mimic": "slime", "gives": {"coins": 1}})))
    player.visit("box")
    player.do(*map(Pick, first))
    assert len(player.saw(Bitten)) == (first == ["sword"])
    player.do(RunAway(), Enter(), Pick("sword"))
    assert player.fight.hero.health == HEARTS
    player.lose()
    player.do(TryAgain())
    assert player.fight.hero.health == HEARTS
    player.triumph()
    assert player.coins == 1


@pytest.mark.parametrize(("level", "taken"), [("story", (2, 1, 0)), ("normal", (4, 1, 0)), ("hard", (6, 2, 0))])
def test_difficulty_changes_damage_mid_fight_and_draws_nothing_again(level, taken):
    player = fighting(enemy(power={"sword": 4, "shield": 1}), game=CHOICE)
    before = player.state
    player.do(SetDifficulty(level))
    assert (player.state.fight, player.state.dice) == (before.fight, before.dice)
    assert (player.view.difficulty, player.fight.foe.damage, player.fight.hero.damage) == (level, taken, (2, 2, 2))
    assert player.pick("sorcery", against="sword").damage == taken[0]
    player.do(NewGame())
    assert player.view.difficulty == level


def test_story_brings_tells():
    player, tells = fighting(game=CHOICE), 0
    player.do(SetDifficulty("story"))
    for _ in range(100):
        player.pick("sword", against="sword")
        tells += player.fight.tell is not None
    assert 60 < tells < 90


@pytest.mark.parametrize(("level", "powers"), [("normal", [1, 1, 1]), ("hard", [3, 3, 1])])
def test_a_phase_for_hard_comes_only_there_and_has_no_drawing_of_its_own(level, powers):
    player = fighting(enemy(power=each(1), phases=[{"at": 8, "hard": True, "power": each(3)}, {"at": 4}]), game=CHOICE)
    player.do(SetDifficulty(level))
    seen = []
    for _ in powers:
        player.pick("sword", against="sorcery")
        seen.append((player.fight.foe.moves.sword.power, player.stage.actors["slime"].phase))
    assert seen == list(zip(powers, [1, 1, 2], strict=True))
    assert player.fight.foe.notches == ((8, 4) if level == "hard" else (4,))


def test_a_game_without_difficulties_offers_none():
    player = fighting()
    assert (player.view.difficulty, player.refusal(SetDifficulty("story"))) == (None, "no-way")
