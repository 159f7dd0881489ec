"""The road from the Dock, beat for beat."""

from collections.abc import Callable

import pytest

from tests.support.player import Player, present
from tests.support.shipped import shipped
from webapp.game.combat.attacks import ATTACKS
from webapp.game.commands import Equip, Go, RunAway, Sign, Walk
from webapp.game.events import Balked, Exited, Gestured, Placed
from webapp.game.views.types import LevelUpView, LootView

FIGHTS = ("Shield Sprigand", "Sword Sprigand", "Sorcery Sprigand", "Sprigand Boss")


def on_the_map() -> Player:
    player = Player(shipped())
    player.do(Sign(""), Go("right"))
    return player


def go_on(player: Player) -> None:
    """Reads up to the next fight, or back to the map."""
    player.read()
    while player.view.scene:
        player.do(Go("right"))
        player.read()


def beat(player: Player) -> None:
    while not player.fight.ending:
        player.pick("sorcery", against="shield")


def facing(name: str) -> Player:
    player = on_the_map()
    player.walk("p1", "p2")
    for node in "ambush", "stragglers", "boss":
        player.walk(node)
        go_on(player)
        while player.view.fight:
            if player.fight.foe.name == name:
                return player
            beat(player)
            player.dismiss()
        go_on(player)
        player.do(Equip("pot-lid"))
    raise AssertionError(f"{name} was never met")


@pytest.mark.parametrize(
    ("enemy_id", "name", "health", "power", "weights"),
    [
        ("shield-sprigand", "Shield Sprigand", 2, (0, 1, 0), (0, 100, 0)),
        ("sword-sprigand", "Sword Sprigand", 2, (1, 0, 0), (100, 0, 0)),
        ("sorcery-sprigand", "Sorcery Sprigand", 2, (0, 0, 1), (0, 0, 100)),
        ("sprigand-boss", "Sprigand Boss", 3, (1, 1, 1), (33, 33, 33)),
    ],
)
def test_the_four_enemies_have_their_exact_numbers_and_no_tricks(
    enemy_id: str, name: str, health: int, power: tuple[int, ...], weights: tuple[int, ...]
) -> None:
    enemy = shipped().enemies[enemy_id]
    [stance] = enemy.stances
    assert (enemy.name, enemy.health, stance.power.values(), stance.weights.values()) == (name, health, power, weights)
    assert not any([stance.quirk, stance.effects, stance.adapts, stance.tells, *stance.mitigation.values()])


def test_it_opens_on_a_letter_with_the_key_inside_that_asks_the_heros_name() -> None:
    player = Player(shipped())
    letter = present(player.scene.letter)
    assert (letter.enclosed, "{hero}" in letter.greeting) == ("cabin-key", True)
    player.do(Sign(""))
    assert player.view.hero.name == shipped().game.hero.name


def test_at_the_dock_the_ferry_goes_the_hero_pockets_things_and_the_only_control_is_a_right_arrow() -> None:
    player = Player(shipped())
    player.do(Sign("Ann"))
    assert (player.stage.art, [gone.id for gone in player.saw(Exited)]) == ("dock", ["ferry"])
    assert [act.gesture for act in player.saw(Gestured)][-3:] == ["pocket", "show", "pocket"]
    assert any(placed.actor.look.gear.get("prop") == "cabin-key" for placed in player.saw(Placed))
    assert "pack" in player.stage.actors["hero"].look.gear
    scene = player.scene
    assert (scene.arrows, scene.line, scene.choices, scene.moves) == (("right",), None, (), None)
    player.do(Go("right"))
    assert [(gone.id, gone.wing) for gone in player.saw(Exited)] == [("hero", "right")]


def test_the_world_map_shows_two_nodes_and_two_safe_paths_lead_to_a_mandatory_one() -> None:
    player = on_the_map()
    assert (list(player.map.nodes), shipped().maps["world"].random) == (["dock", "p1"], None)
    player.walk("p1", "p2")
    assert [node.kind for node in player.map.nodes.values()][1:] == ["path", "path", "encounter"]


def test_the_gang_trips_the_hero_and_takes_the_key_and_the_scene_turns_into_a_fight() -> None:
    player = on_the_map()
    player.walk("p1", "p2", "ambush")
    stage = player.stage.art
    assert player.scene.arrows == ("right",)
    player.do(Go("right"))
    assert Gestured("hero", "fall") in player.events
    player.tap()
    assert any(p.id != "hero" and p.actor.look.gear.get("prop") == "cabin-key" for p in player.saw(Placed))
    player.read()
    assert (player.fight.foe.name, player.stage.art) == (FIGHTS[0], stage)
    assert "cabin-key" not in player.state.hero.items


@pytest.mark.parametrize("name", FIGHTS)
def test_the_hero_has_6_health_and_power_1_in_each_filled_slot(name: str) -> None:
    hero = facing(name).fight.hero
    assert (hero.level, hero.health) == (1, 6)
    assert [move.power for move in hero.moves.values()] == ([1, 0, 1] if name == FIGHTS[0] else [1, 1, 1])


def test_all_three_buttons_work_in_the_first_fight() -> None:
    player = facing(FIGHTS[0])
    assert [player.pick(attack).result for attack in ATTACKS] == ["loss", "draw", "win"]


def test_the_hero_balks_and_the_bag_pulses_until_the_dropped_pot_lid_is_equipped() -> None:
    player = facing(FIGHTS[0])
    beat(player)
    player.tap()
    assert [item.id for item in player.overlay(LootView).items] == ["pot-lid"]
    player.tap()
    player.walk("stragglers")
    assert (len(player.saw(Balked)), player.map.here, player.map.bag_calls) == (1, "ambush", True)
    assert player.refusal(Walk("boss")) == "no-way"
    player.do(Equip("pot-lid"))
    assert not player.map.bag_calls
    player.walk("stragglers")
    assert player.fight.foe.name == FIGHTS[1]
    beat(player)
    player.dismiss()
    assert player.fight.foe.name == FIGHTS[2]


def test_the_boss_brings_the_first_level_and_the_gang_flees_into_the_forest_with_the_key() -> None:
    player = facing(FIGHTS[3])
    beat(player)
    player.tap()
    assert player.overlay(LevelUpView).level == 2
    player.dismiss()
    assert any("Forest" in line for line in player.read())
    go_on(player)
    assert ("Forest" in player.map.goal, "cabin-key" in player.state.hero.items) == (True, False)
    player.visit("crossroads", "forest")
    assert player.state.map == "forest"


def run(player: Player) -> None:
    player.do(RunAway())


def lose(player: Player) -> None:
    """By always picking what loses to the enemy's own pick."""
    while not player.fight.ending:
        player.pick(ATTACKS[ATTACKS.index(present(player.state.fight).plan) - 1])


@pytest.mark.parametrize("fail", [run, lose])
@pytest.mark.parametrize("name", FIGHTS)
def test_losing_or_running_costs_nothing_and_the_same_fight_waits(name: str, fail: Callable[[Player], None]) -> None:
    player = facing(name)
    player.state.hero.coins = 10
    node, before = player.state.node, player.state.came_from
    fail(player)
    player.dismiss()
    assert (player.map.here, player.coins) == (before, 10)
    player.walk(node)
    go_on(player)
    assert player.fight.foe.name == name
    while player.view.fight:
        beat(player)
        player.dismiss()
    go_on(player)
    assert player.map.nodes[node].done
