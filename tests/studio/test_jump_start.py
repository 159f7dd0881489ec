"""Saves that begin anywhere."""

from tests.support.player import Player, tale
from tests.support.worlds import area, encounter, enemy, event, item, road, world
from webapp.game import commands
from webapp.game.engine import apply
from webapp.game.state import Reading, Visit
from webapp.game.turn import Situation
from webapp.game.views.build import view_of
from webapp.game.world import reachability
from webapp.studio.jump_start import JumpStart, state_after

CAVE = road(mouth={"kind": "exit", "to": "world"}, hall=event("chat"), den=encounter("bear"))
GAME = world(
    road(
        start={},
        bridge=encounter("slime", gives={"coins": 5}),
        crack={"kind": "secret", "opens": "begun", "to": "cave"},
    ),
    maps={
        "cave": area(CAVE, hero={"level": 2, "gear": ["axe", "lid"]}, random={"rate": 1, "enemies": ["bat"]}),
        "draft": area(road(gate={}, yard={})),
    },
    enemies={"bear": enemy(), "bat": enemy()},
    items={"axe": item("sword"), "key": item()},
    scenes={"chat": [{"call": "aside"}], "aside": ["uncle: Well?"]},
)


def test_a_fight_is_met_where_it_stands_by_that_places_reference_hero():
    state = state_after(GAME, JumpStart(fight="bear"))
    assert (state.here, state.fight.enemy, state.fight.level) == ("cave/den", "bear", 2)
    assert state.hero.worn == {"sword": "axe", "shield": "lid"}
    assert state_after(GAME, JumpStart(fight="bat")).here == "cave/mouth"


def test_a_scene_is_played_as_its_nodes_visit_unless_it_is_only_called_from_there():
    played, called = state_after(GAME, JumpStart(scene="chat")), state_after(GAME, JumpStart(scene="aside"))
    assert played.here == called.here == "cave/hall"
    assert [type(activity) for activity in played.stack] == [Visit, Reading, Reading]
    assert [activity.scene for activity in called.stack] == ["aside"]


def test_what_is_chosen_beats_the_places_own():
    jump = JumpStart(
        "cave", level=3, gear=("axe", "key", "stick"), flags=("begun",), done=("cave/den",), coins=7, seed=9
    )
    state = state_after(GAME, jump)
    assert (Situation(GAME, state).level, state.hero.coins, state.dice.seed) == (3, 7, 9)
    assert (state.hero.items, state.hero.worn) == (["axe", "key", "stick"], {"sword": "stick"})
    assert state.flags == {"begun"} and "cave/den" in state.done


def test_a_node_is_stood_on_or_entered():
    assert not state_after(GAME, JumpStart("cave", "den")).stack
    assert state_after(GAME, JumpStart("cave", "den", enter=True)).fight.enemy == "bear"


def test_what_bars_the_way_back_is_done_but_gave_nothing():
    state = state_after(GAME, JumpStart("cave", "den"))
    assert ("world/bridge" in state.done, "cave/den" in state.done, state.hero.coins) == (True, False, 0)


def test_a_map_that_nothing_leads_to_yet_can_be_tried():
    assert set(reachability.routes(Situation(GAME, state_after(GAME, JumpStart("draft", "yard"))))) == {"gate", "yard"}


def test_from_every_shipped_node_the_hero_can_walk_out_and_back_to_the_start(campaign):
    start = campaign.maps[campaign.game.world].entry
    for name, place in campaign.maps.items():
        for node in place.nodes:
            state = state_after(campaign, JumpStart(name, node))
            assert place.entry in reachability.routes(Situation(campaign, state)), state.here
            home, _ = apply(campaign, state, commands.GoHome())
            assert home.map == campaign.game.world and start in reachability.routes(Situation(campaign, home)), (
                state.here
            )


def test_every_shipped_fight_can_be_jumped_to(campaign):
    for name in campaign.enemies:
        assert view_of(campaign, state_after(campaign, JumpStart(fight=name))).screen == "combat"


def test_an_edit_after_a_jump_keeps_the_place_reached():
    player = Player(tale(["uncle: One.", "uncle: The boat leaves at dawn.", "uncle: Three."]))
    player.state = state_after(player.content, JumpStart(scene="tale"))
    player.tap()
    player.switch_to(tale(["uncle: Hello.", "uncle: Sit.", "uncle: The boat left at dawn!", "uncle: Bye."]))
    assert player.read() == ["The boat left at dawn!", "Bye."]
