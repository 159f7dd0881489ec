"""Nodes and props that are there only while their `if` holds."""

from pathlib import Path

import pytest

from tests.support.folders import changed, problems, sample, write
from tests.support.player import Player
from tests.support.worlds import Json, area, event, item, road, world
from webapp.catalog.loading.assets import Asset
from webapp.catalog.loading.loader import load_catalog
from webapp.game.commands import Enter, GoHome, Walk
from webapp.game.views.build import view_after
from webapp.game.views.types import NodeView
from webapp.studio.autoplay.playthrough import play
from webapp.studio.softlocks import find_traps

SCENES = {"ebb": [{"set": "low"}], "flow": [{"clear": "low"}], "finale": [{"set": "the-end"}], "chat": ["uncle: Hi."]}
CAVE = {"cave": area(road(mouth={"kind": "exit", "to": "world"}))}


def coast(ford: Json, **keys: Json) -> Player:
    """The lever lowers the tide, which uncovers the ford to the isle."""
    nodes = road(lever=event("ebb"), ford={"if": "low"} | ford, isle=event("finale"))
    return Player(world(nodes, scenes=SCENES, **keys))


def test_an_absent_node_leaves_no_trace_in_the_view_and_cannot_be_walked_to() -> None:
    goals = [{"text": "Cross.", "at": ["world/isle", "cave/mouth"]}]
    player = coast({"kind": "location", "to": "cave", "name": "Wreck"}, maps=CAVE, game={"goals": goals})
    assert (list(player.map.nodes), player.map.leads, player.map.goal_node) == (["lever"], (), None)
    assert (player.view.ahead, player.refusal(Walk("ford"))) == (("world",), "no-way")

    before, shown = player.state, player.view
    player.do(Enter())
    assert (player.map.nodes["ford"].name, player.map.goal_node) == ("Wreck", "ford")
    assert view_after(player.content, player.state, before, shown).ahead == ("world", "cave")


def test_a_hero_whose_node_goes_stands_on_bare_ground_and_can_walk_off_but_not_back() -> None:
    player = coast(event("flow", name="Wreck", gives={"coins": 5}))
    player.do(Enter())
    player.visit("ford")
    player.dismiss()
    assert (player.map.nodes["ford"], player.coins) == (NodeView(kind="path", visited=True, reachable=True), 5)
    assert player.refusal(Enter()) == "not-now"
    player.walk("isle")
    assert ("ford" in player.map.nodes, player.map.nodes["lever"].reachable) == (False, False)


def test_a_door_that_comes_out_at_an_absent_node_does_not_start_it() -> None:
    cave = area(road(mouth={}, ghost=event("chat", auto=True) | {"if": "low"}))
    door = {"kind": "location", "to": "cave", "arrive": "ghost"}
    player = Player(world(road(start={}, door=door), scenes=SCENES, maps={"cave": cave}))
    player.visit("door")
    assert (player.map.here, player.map.can_enter) == ("ghost", False)
    player.do(GoHome())


def test_a_walk_stops_before_a_node_that_it_takes_away() -> None:
    nodes = road(start={}, bell={"sound": "ding"}, ford={"if": {"not": {"walked": ["world/bell"] * 2}}}, isle={})
    player = Player(world(nodes))
    player.walk("bell", "ford", "isle", "ford")
    player.state.node = "start"
    player.walk("isle")
    assert player.map.here == "bell"


def test_a_map_can_be_explored_without_them() -> None:
    nodes = road(start={}, ford={"if": "low"}) | {
        "altar": {"kind": "secret", "at": [0, 9], "links": "start", "opens": {"explored": "world"}}
    }
    assert "altar" in Player(world(nodes)).map.nodes


def test_the_search_finds_a_hero_cut_off_and_a_node_that_never_comes() -> None:
    nodes = road(end=event("finale"), lever=event("ebb"), ford={"if": "low"}, isle=event("flow"))
    assert ["can no longer" in trap.message for trap in find_traps(world(nodes, scenes=SCENES))] == [True]
    nodes = road(end=event("finale"), ford={"if": "low"})
    assert [trap.where for trap in find_traps(world(nodes, scenes=SCENES))] == [("nodes", "ford", "if")]


@pytest.mark.parametrize("when", ["low", {"wearing": "oar"}])
@pytest.mark.parametrize("beyond", [event("finale"), {"kind": "location", "to": "cave"}])
def test_the_bot_crosses(when: Json | str, beyond: Json) -> None:
    nodes = road(lever=event("ebb", gives={"give": "oar"}), ford={"if": when}, isle=beyond)
    cave = area(road(mouth={"kind": "exit", "to": "world"}, end=event("finale")))
    *_, last = play(world(nodes, scenes=SCENES, items={"oar": item("sword")}, maps={"cave": cave}), "reader", 1)
    assert "the-end" in last.state.flags


def test_a_maps_entry_is_always_there(tmp_path: Path) -> None:
    files = changed(sample(), ("maps/world.json", "nodes", "start", "if"), "begun")
    [problem] = problems(write(tmp_path, files))
    assert 'entry: cannot have an "if"' in problem


def test_the_view_lists_the_props_that_show_and_the_browser_never_sees_why(tmp_path: Path) -> None:
    props = [{"prop": "oak", "at": [0, 0]} | when for when in ({}, {"if": "the-end"}, {"if": {"not": "the-end"}})]
    files = sample() | {
        "art/props/trees.svg": '<svg xmlns="http://www.w3.org/2000/svg"><g id="oak"/></svg>',
        "scenery/world.json": {"sheets": ["trees"], "props": props},
        "scenes/opening.json": {"steps": [{"set": "begun"}]},
    }
    catalog = load_catalog(write(tmp_path, files))
    player, served = Player(catalog.content), catalog.assets["scenery/world.json"]
    assert isinstance(served, Asset)
    assert (player.map.props, b"the-end" in served.body) == ((2,), False)
    player.state.flags |= {"the-end"}
    assert player.map.props == (1,)
    assert "scenery/world.json" in {mention.file for mention in catalog.mentions if mention.id == "the-end"}
