"""Revealing a map, and walking it."""

import pytest

from tests.support.player import Player
from tests.support.worlds import Json, encounter, event, item, road, world
from webapp.game.commands import Enter, RunAway, Walk
from webapp.game.events import Walked

CHAT = {"chat": ["uncle: Hello."]}


def test_a_new_map_shows_only_the_entry_and_its_neighbours() -> None:
    player = Player(world(road(a={}, b={}, c={})))
    assert (player.map.here, set(player.map.nodes)) == ("a", {"a", "b"})


def test_arriving_reveals_the_neighbours_for_good() -> None:
    player = Player(world(road(a={}, b={}, c={}, d={})))
    player.walk("b", "a")
    assert set(player.map.nodes) == {"a", "b", "c"}


@pytest.mark.parametrize("node", ["a", "c", "nowhere"])
def test_there_is_no_way_to_an_unrevealed_node_or_the_one_underfoot(node: str) -> None:
    assert Player(world(road(a={}, b={}, c={}))).refusal(Walk(node)) == "no-way"


def loop(short_cut: Json) -> Player:
    """From home to far is two long roads by the hill, or three short ones by the lane."""
    nodes: dict[str, Json] = {
        "home": {"at": [0, 0], "links": ["hill", "lane"]},
        "hill": {"at": [150, 900], "links": "far"},
        "lane": {"at": [100, 0], "links": "stile"},
        "stile": {"at": [200, 0], "links": "far", **short_cut},
        "far": {"at": [300, 0]},
    }
    player = Player(world(nodes))
    player.walk("hill", "far")
    return player


def test_the_hero_takes_the_shortest_way_by_distance_not_by_nodes() -> None:
    player = loop({})
    player.walk("home")
    assert player.events == [Walked(path=("far", "stile", "lane", "home"))]


def test_the_hero_goes_the_long_way_round_a_node_that_bars_the_short_one() -> None:
    player = loop(encounter("slime"))
    player.walk("home")
    assert player.events == [Walked(path=("far", "hill", "home"))]


def test_the_hero_takes_no_short_cut_through_unrevealed_nodes() -> None:
    nodes = road(a={}, b={}, c={}, d={}, e={}) | {"hill": {"at": [200, 900], "links": ["a", "e"]}}
    player = Player(world(nodes))
    player.walk("hill", "e", "a")
    assert player.events == [Walked(path=("e", "hill", "a"))]


def test_a_node_is_entered_by_tapping_it_and_glows_when_it_can_be() -> None:
    player = Player(world(road(a={}, inn=event("chat")), scenes=CHAT))
    assert (player.map.can_enter, player.refusal(Enter())) == (False, "not-now")
    player.walk("inn")
    assert player.map.can_enter
    player.do(Enter())
    assert player.read() == ["Hello."]
    assert (player.map.nodes["inn"].done, player.map.can_enter) == (True, True)


def test_a_node_may_start_on_arrival_until_it_is_done() -> None:
    player = Player(world(road(a={}, inn=event("chat", auto=True)), scenes=CHAT))
    player.walk("inn")
    assert player.read() == ["Hello."]
    player.walk("a", "inn")
    assert player.view.screen == "map"


def test_an_event_can_be_walked_past_undone() -> None:
    player = Player(world(road(a={}, inn=event("chat"), b={}), scenes=CHAT))
    player.walk("inn", "a", "b")
    assert player.map.here == "b"


def test_a_node_that_cannot_be_walked_past_is_left_only_the_way_it_was_reached() -> None:
    player = Player(world(road(a={}, gate=event("chat", passable=False), b={}), scenes=CHAT))
    player.walk("gate")
    assert (player.map.nodes["b"].reachable, player.refusal(Walk("b"))) == (False, "no-way")
    player.walk("a")
    player.visit("gate")
    player.read()
    player.walk("b")


def test_a_fight_that_can_be_walked_past_is_not_mandatory() -> None:
    player = Player(world(road(a={}, lair=encounter("slime", passable=True), b={})))
    player.state.hero.coins = 5
    player.walk("lair")
    player.do(RunAway())
    assert (player.map.here, player.coins) == ("lair", 5)
    player.walk("b")


def test_a_node_gives_once_however_often_it_is_entered() -> None:
    nodes = road(a={}, inn=event("chat", gives={"coins": 5, "give": "key"}))
    player = Player(world(nodes, scenes=CHAT, items={"key": item()}))
    player.walk("inn")
    for _ in range(2):
        player.do(Enter())
        player.read()
        player.dismiss()
    assert (player.coins, player.state.hero.items.count("key")) == (5, 1)


def test_the_map_shows_the_first_goal_not_yet_met() -> None:
    goals = [{"text": "Visit.", "until": {"done": "world/inn"}, "bag": True}, {"text": "Rest."}]
    player = Player(world(road(a={}, inn=event("chat")), scenes=CHAT, game={"goals": goals}))
    assert (player.map.goal, player.map.bag_calls) == ("Visit.", True)
    player.visit("inn")
    player.read()
    assert (player.map.goal, player.map.bag_calls) == ("Rest.", False)
