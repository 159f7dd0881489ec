"""Treasure nodes, chests and mimics."""

from typing import Any

import pytest

from tests.support.player import Player
from tests.support.worlds import HEARTS, each, enemy, item, road, world
from webapp.game.commands import Enter, Go, Pick, RunAway
from webapp.game.events import Bitten
from webapp.game.views.types import LootView


def hunting(bite: int = 3, **keys: Any) -> Player:
    nodes = road(a={}, b={}, spot={"kind": "treasure", "gives": {"give": "gem", "coins": 5}, **keys})
    return Player(world(nodes, items={"gem": item()}, enemies={"mimic": enemy(name="Mimic", power=each(bite))}))


def at_chest(**keys: Any) -> Player:
    player = hunting(**keys)
    player.visit("b", "spot")
    return player


def test_treasure_looks_like_a_path_that_sparkles_when_the_hero_is_on_or_next_to_it() -> None:
    player, seen = hunting(), []
    for node in "b", "spot", "a":
        player.walk(node)
        seen.append((player.map.nodes["spot"].kind, player.map.nodes["spot"].sparkles))
    assert seen == [("path", True), ("path", True), ("path", False)]


def test_entering_shows_a_chest_in_the_enemys_place_and_the_three_attacks() -> None:
    player = at_chest()
    assert player.stage.actors["chest"].x > player.stage.actors["hero"].x
    assert player.scene.moves


def test_sword_opens_a_chest_which_pays_once() -> None:
    player = at_chest()
    player.do(Pick("sword"))
    loot = player.overlay(LootView)
    assert ([found.id for found in loot.items], loot.coins) == (["gem"], 5)
    player.tap()
    assert (player.coins, player.map.nodes["spot"].sparkles, player.refusal(Enter())) == (5, False, "not-now")


@pytest.mark.parametrize("keys", [{}, {"mimic": "mimic"}])
def test_shield_gets_a_joke(keys: dict[str, str]) -> None:
    player = at_chest(**keys)
    player.do(Pick("shield"))
    assert (player.line, player.coins) == ("joke", 0)


@pytest.mark.parametrize(("keys", "remark"), [({}, "safe"), ({"mimic": "mimic"}, "unmasked")])
def test_sorcery_tells_whether_it_is_a_mimic(keys: dict[str, str], remark: str) -> None:
    player = at_chest(**keys)
    player.do(Pick("sorcery"))
    assert player.line == remark


def test_sword_wakes_a_mimic_and_it_bites_first() -> None:
    player = at_chest(mimic="mimic")
    player.do(Pick("sword"))
    assert player.saw(Bitten) == [Bitten(damage=3, health=HEARTS - 3)]
    assert (player.fight.foe.name, player.fight.hero.health, player.fight.round) == ("Mimic", HEARTS - 3, 1)


def test_the_bite_never_fells() -> None:
    player = at_chest(mimic="mimic", bite=99)
    player.do(Pick("sword"))
    assert player.fight.hero.health == 1


def test_an_unmasked_mimic_loses_its_bite() -> None:
    player = at_chest(mimic="mimic")
    player.do(Pick("sorcery"), Pick("shield"), Pick("sword"))
    assert (player.saw(Bitten), player.fight.hero.health) == ([], HEARTS)


def test_a_mimic_pays_only_once_it_is_beaten() -> None:
    player = at_chest(mimic="mimic")
    player.do(Pick("sword"), RunAway())
    assert (player.map.here, player.coins) == ("spot", 0)
    player.do(Enter(), Pick("sword"))
    player.triumph()
    assert (player.coins, player.map.can_enter) == (5, False)


def test_a_chest_can_be_left_for_later() -> None:
    player = at_chest()
    player.do(Go("left"))
    assert (player.coins, player.map.can_enter) == (0, True)
