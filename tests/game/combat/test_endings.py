"""Winning, losing and running away."""

from collections.abc import Callable

import pytest

from tests.support.player import Player, fighting, present
from tests.support.worlds import HEARTS, PENALTY, area, encounter, enemy, item, road, world
from webapp.game.commands import Equip, Pick, RunAway, Walk
from webapp.game.views.types import DefeatView, LevelUpView, LootView, VictoryView


def run(player: Player) -> None:
    player.do(RunAway())


either_failure = pytest.mark.parametrize("fail", [run, Player.lose])
Failure = Callable[[Player], None]


def test_victory_loot_and_level_up_follow_in_order_and_each_waits_for_a_tap() -> None:
    player = fighting(enemy(xp=10, coins=4, drops="hat"), items={"hat": item("hat")})
    player.win()
    assert player.overlay(VictoryView) == VictoryView(xp=10, coins=4)
    player.tap()
    assert [loot.id for loot in player.overlay(LootView).items] == ["hat"]
    player.tap()
    assert player.overlay(LevelUpView).level == 2
    player.tap()
    assert (player.view.screen, player.view.overlay, player.coins) == ("map", None, 4)


def test_there_is_no_loot_overlay_when_nothing_new_drops() -> None:
    player = fighting(enemy(drops=["stick", {"item": "hat", "chance": 0}]), items={"hat": item("hat")})
    player.win()
    player.tap()
    assert player.view.screen == "map"


def test_a_drop_comes_as_often_as_its_chance() -> None:
    foe = enemy(health=1, drops={"item": "hat", "chance": 25})
    content = fighting(foe, items={"hat": item("hat")}).content
    dropped = 0
    for seed in range(200):
        player = Player(content, seed)
        player.walk("lair")
        player.win()
        dropped += "hat" in player.state.hero.items
    assert 35 <= dropped <= 65


def test_gear_can_be_equipped_from_the_loot_overlay() -> None:
    player = fighting(enemy(drops="hat"), items={"hat": item("hat")})
    player.win()
    player.tap()
    player.do(Equip("hat"))
    assert player.overlay(LootView)
    assert player.view.hero.worn["hat"].id == "hat"


def test_a_finished_fight_takes_no_more_picks() -> None:
    player = fighting()
    player.win()
    assert player.refusal(Pick("sword")) == player.refusal(RunAway()) == player.refusal(Walk("start")) == "not-now"


def test_beating_an_enemy_carries_out_its_actions() -> None:
    player = fighting(enemy(then={"set": "avenged", "coins": 7}))
    player.triumph()
    assert ("avenged" in player.state.flags, player.coins) == (True, 7)


@pytest.mark.parametrize(("coins", "price"), [(0, 0), (1, 1), (PENALTY + 1, PENALTY)])
def test_running_away_costs_what_it_says(coins: int, price: int) -> None:
    player = fighting(coins=coins)
    assert (player.fight.running_costs, player.fight.running_ends_run) == (price, False)
    run(player)
    assert player.coins == coins - price


@either_failure
def test_failing_a_mandatory_fight_costs_coins_and_sends_the_hero_back(fail: Failure) -> None:
    player = fighting(coins=10)
    fail(player)
    assert (player.overlay(DefeatView).coins, player.overlay(DefeatView).foe) == (PENALTY, "Slime")
    player.tap()
    assert (player.map.here, player.coins, player.map.nodes["lair"].done) == ("start", 10 - PENALTY, False)


@either_failure
def test_the_penalty_never_takes_coins_below_zero(fail: Failure) -> None:
    player = fighting(coins=1)
    fail(player)
    assert (player.overlay(DefeatView).coins, player.coins) == (1, 0)


@either_failure
def test_a_map_can_waive_the_penalty(fail: Failure) -> None:
    player = fighting(coins=10, maps={"world": area(road(start={}, lair=encounter("slime")), penalty=0)})
    fail(player)
    assert player.coins == 10


@either_failure
def test_failing_a_random_fight_costs_nothing_and_the_hero_stays(fail: Failure) -> None:
    player = Player(world(maps={"world": area(road(start={}, lane={}), random={"rate": 100, "enemies": "slime"})}))
    player.state.hero.coins = 10
    player.walk("lane")
    fail(player)
    player.dismiss()
    assert (player.map.here, player.coins) == ("lane", 10)


@either_failure
def test_health_refills_on_both_sides_for_every_fight(fail: Failure) -> None:
    player = fighting()
    player.pick("sword", against="sorcery")
    player.pick("sword", against="shield")
    fail(player)
    player.dismiss()
    player.walk("lair")
    assert (player.fight.hero.health, player.fight.foe.health) == (HEARTS, HEARTS)


def test_a_creature_stands_on_its_node_and_bars_the_way_until_beaten() -> None:
    player = fighting()
    run(player)
    assert present(player.map.nodes["lair"].creature).art == "slime"
    assert player.refusal(Walk("beyond")) == "no-way"
    player.walk("lair")
    player.triumph()
    assert player.map.nodes["lair"].creature is None
    player.walk("start", "beyond")


@either_failure
def test_those_beaten_in_a_row_of_fights_stay_beaten(fail: Failure) -> None:
    nodes = road(start={}, lair=encounter("slime", "rat"))
    player = Player(world(nodes, enemies={"rat": enemy(name="Rat", art="rat")}))
    player.walk("lair")
    player.triumph()
    fail(player)
    player.dismiss()
    assert present(player.map.nodes["lair"].creature).art == "rat"
    player.walk("lair")
    assert player.fight.foe.name == "Rat"
    player.triumph()
    assert player.map.nodes["lair"].done


def test_a_fight_is_staged_where_it_happens() -> None:
    cave = area(road(start={}, lair=encounter("slime", stage="cave")))
    assert (fighting().stage.art, fighting().stage.tune) == ("field", "jig")
    assert fighting(maps={"world": cave}).stage.art == "cave"
