"""The map points the way to the goal, and gives away nothing that is hidden."""

from tests.support.player import Player
from tests.support.shipped import shipped, whole_story
from tests.support.worlds import area, event, road, world
from webapp.game.commands import Enter
from webapp.game.turn import Situation
from webapp.game.views.map import map_view

CHAT = {"chat": ["hero: Hello."]}


def heading_for(at, nodes, **added):
    return Player(world(nodes, scenes=CHAT, game={"goals": [{"text": "Go.", "at": at}]}, **added))


def test_it_points_no_further_than_the_revealed_nodes():
    player = heading_for("world/d", road(a={}, b={}, c={}, d={}))
    for step, pointed in ("b", "c"), ("c", "d"), ("a", "d"):
        player.walk(step)
        assert player.map.goal_node == pointed


def test_it_leads_out_of_one_map_and_into_another():
    maps = {
        "cave": area(road(mouth={"kind": "exit", "to": "world"}, pit={})),
        "town": area(road(gate={"kind": "exit", "to": "world"}, inn={})),
    }
    nodes = road(a={}, cave={"kind": "location", "to": "cave"}, town={"kind": "settlement", "to": "town"})
    player = heading_for("town/inn", nodes, maps=maps)
    player.visit("cave")
    player.walk("pit")
    assert (player.map.goal_node, player.map.goal_by_home) == ("mouth", True)
    player.visit("mouth")
    assert (player.map.goal_node, player.map.goal_by_home) == ("town", False)
    player.visit("town")
    assert player.map.goal_node == "inn"


def test_it_moves_on_to_the_nearest_node_that_is_not_done():
    player = heading_for(["world/c", "world/b"], road(a={}, b=event("chat"), c=event("chat")))
    player.walk("b")
    assert player.map.goal_node == "b"
    player.do(Enter())
    player.read()
    assert player.map.goal_node == "c"


def test_it_does_not_lead_to_or_through_a_hidden_secret():
    for at in "world/c", "world/d", "cave/mouth":
        nodes = road(a={}, b={}, c={"kind": "secret", "opens": "told", "to": "cave"}, d={})
        player = heading_for(at, nodes, maps={"cave": area(road(mouth={}))})
        assert player.map.goal_node is None
        player.state.flags |= {"told"}
        player.walk("b")
        assert player.map.goal_node == "c"


def test_it_goes_round_a_lock_that_bars_the_way():
    gate = event("chat", passable=False, lock={"until": "key", "says": "Shut."})
    nodes = {
        "a": {"at": [0, 0], "links": ["gate", "lane"]},
        "gate": gate | {"at": [100, 0], "links": ["end"]},
        "lane": {"at": [100, 300], "links": ["end"]},
        "end": {"at": [200, 0]},
    }
    player = heading_for("world/end", nodes)
    assert player.map.goal_node == "lane"
    player.state.flags |= {"key"}
    assert player.map.goal_node == "gate"


def test_the_shipped_story_always_points_somewhere_after_the_prologue():
    on_maps = [state for state in whole_story() if not state.stack and "world/boss" in state.done]
    views = [map_view(Situation(shipped(), state)) for state in on_maps]
    assert len(views) > 100
    assert [view.goal for view in views if view.goal_node not in view.nodes] == []
