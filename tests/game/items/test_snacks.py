"""Snacks, which are packed for one fight."""

from tests.support.player import Player, fighting, wearing
from tests.support.worlds import HEARTS, POWER, area, item, road, world
from webapp.game.commands import RunAway, TryAgain
from webapp.game.saves.validation import validate_state

PACKED = wearing(bun=item("snack", health=3, effects={"name": "Sugar", "when": "win", "do": "boost"}))


def test_a_snack_helps_in_one_fight_and_is_then_gone():
    player = fighting(**PACKED)
    assert (player.fight.hero.health, player.fight.hero.full_health) == (HEARTS + 3, HEARTS + 3)
    assert player.pick("sword", against="sorcery").damage == POWER + 1
    player.triumph()
    assert ("bun" in player.view.bag.items, "snack" in player.view.hero.worn) == (False, False)


def test_a_packed_snack_is_not_drawn_on_the_hero_nor_counted_on_the_map():
    hero = Player(world(**PACKED)).view.hero
    assert (hero.health, "snack" in hero.look.gear, hero.worn["snack"].id) == (HEARTS, False, "bun")


def test_a_random_fight_leaves_the_snack_alone():
    field = area(road(start={}, path={}), random={"rate": 100, "enemies": ["slime"]})
    player = Player(world(maps={"world": field}, **PACKED))
    player.state.quiet = 0
    player.walk("path")
    assert player.fight.hero.full_health == HEARTS
    player.triumph()
    assert player.state.hero.worn["snack"] == "bun"


def test_a_snack_is_kept_for_the_next_try():
    player = fighting(**PACKED)
    player.lose()
    player.do(TryAgain())
    assert player.fight.hero.health == HEARTS + 3
    player.do(RunAway())
    assert player.state.hero.worn["snack"] == "bun"


def test_its_hearts_survive_loading_the_game_mid_fight():
    player = fighting(**PACKED)
    assert validate_state(player.content, player.state).fight.hero.health == HEARTS + 3
