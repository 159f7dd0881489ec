"""What a landing on a path may bring."""

from itertools import cycle, islice, pairwise
from typing import Any

import pytest

from tests.support.player import Player
from tests.support.worlds import Json, area, encounter, enemy, event, road, world
from webapp.game.commands import RunAway
from webapp.game.events import Walked


def wandering(nodes: dict[str, Json] | None = None, boss: str = "ogre", **random: Any) -> Player:
    field = area(nodes or road(a={}, b={}), random={"rate": 100, "enemies": "slime", **random}, boss=boss)
    enemies = {"rat": enemy(name="Rat"), "ogre": enemy(name="Ogre")}
    return Player(world(maps={"world": field}, enemies=enemies, scenes={"snail": ["uncle: A snail."]}))


def pace(player: Player, landings: int) -> dict[int, str]:
    """Walks to and fro, and tells who was met at which landing."""
    met = {}
    for landing, node in enumerate(islice(cycle("ba"), landings)):
        player.walk(node)
        if player.state.fight:
            met[landing] = player.fight.foe.name
            player.do(RunAway())
        elif player.state.stack:
            [met[landing]] = player.read()
    return met


def test_none_comes_within_three_landings_of_the_last() -> None:
    assert list(pace(wandering(), 13)) == [0, 4, 8, 12]


def test_each_other_landing_rolls_against_the_maps_rate() -> None:
    gaps = [later - earlier for earlier, later in pairwise(pace(wandering(rate=25), 2000))]
    assert min(gaps) == 4
    assert sum(gaps) / len(gaps) == pytest.approx(3 + 1 / 0.25, abs=0.6)


def test_a_rate_of_0_is_a_safe_map() -> None:
    assert pace(wandering(rate=0), 50) == {}


def test_the_enemy_is_drawn_from_the_maps_pool() -> None:
    assert set(pace(wandering(enemies=["slime", "rat"]), 80).values()) == {"Slime", "Rat"}


def test_a_fight_in_mid_walk_ends_the_walk_there() -> None:
    player = wandering(road(a={}, b={}, c={}, d={}))
    player.walk("b")
    player.do(RunAway())
    player.walk("c", "d", "a")
    assert player.saw(Walked) == [Walked(path=("d", "c", "b"))]
    player.triumph()
    assert player.map.here == "b"


def test_only_path_nodes_roll_and_treasure_is_not_one() -> None:
    assert pace(wandering(road(a=event("snail"), b={"kind": "treasure", "gives": {"coins": 1}})), 20) == {}


def test_they_grow_rare_once_the_maps_boss_is_beaten() -> None:
    player = wandering(road(a={}, b={}, lair=encounter("ogre", links="a")), rate=30)
    before = len(pace(player, 600))
    player.walk("lair")
    player.triumph()
    assert 0 < len(pace(player, 600)) < before / 2


def test_a_meeting_is_now_and_then_a_scene_which_comes_only_once() -> None:
    met = list(pace(wandering(scenes="snail", scene_share=50), 80).values())
    assert (met.count("A snail."), met.count("Slime")) == (1, 19)
