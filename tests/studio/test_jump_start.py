"""Saves that begin anywhere."""

from pathlib import Path

import pytest
from msgspec.structs import replace

import webapp
from tests.support.player import Player, tale
from tests.support.worlds import area, encounter, enemy, event, item, road, world
from webapp.catalog.loading.loader import load_catalog
from webapp.game import commands
from webapp.game.engine import apply
from webapp.game.state import Fight, Reading, Visit
from webapp.game.story.milestones import step_reached
from webapp.game.turn import Situation
from webapp.game.views.build import view_of
from webapp.game.world import reachability
from webapp.studio import node_contents
from webapp.studio.jumping.start import JumpStart, arrival, state_after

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
    hero = {"level": 3, "gear": ("axe", "key", "stick"), "coins": 7}
    jump = JumpStart("cave", story=False, flags=("begun",), done=("cave/den",), seed=9, **hero)
    state = state_after(GAME, jump)
    assert (Situation(GAME, state).level, state.hero.coins, state.dice.seed) == (3, 7, 9)
    assert (state.hero.items, state.hero.worn) == (["axe", "key", "stick"], {"sword": "stick"})
    assert state.flags == {"begun"} and "cave/den" in state.done


def test_a_node_is_stood_on_or_entered():
    assert not state_after(GAME, JumpStart("cave", "den")).stack
    assert state_after(GAME, JumpStart("cave", "den", enter=True)).fight.enemy == "bear"


def test_without_the_story_what_bars_the_way_back_is_done_but_gave_nothing():
    state = state_after(GAME, JumpStart("cave", "den", story=False))
    assert not state.flags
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


LIGHTHOUSE = world(
    road(
        start={},
        keeper=event("keeper"),
        ghost=encounter("slime", "bear", gives={"set": "laid", "count": {"oil": 4}}, **{"if": "asked"}),
        lamp=event("lamp"),
        attic=event("lamp", lock={"until": "never", "says": "No."}),
    ),
    enemies={"bear": enemy(), "bat": enemy()},
    items={"flask": item(stacks=True)},
    scenes={
        "keeper": [
            {"jump": "thanks", "if": "laid"},
            {"set": "asked", "give": {"flask": 3}, "once": True},
            {"jump": "end"},
            {"label": "thanks"},
            {"cast": {"hero": 20, "uncle": 70}},
            {"set": "thanked"},
            "uncle: Thank you.",
            {"label": "aside"},
            "uncle: By the way.",
            {"call": "rafters"},
            {"set": "the-end"},
        ],
        "rafters": [{"fight": "bat"}],
        "lamp": ["uncle: Bright."],
    },
)


def winning(content, state):
    """Plays on to the map, or to a scene's next line."""
    while state.stack and not isinstance(state.activity, Reading):
        if isinstance(fight := state.activity, Fight):
            fight.foe = replace(fight.foe, health=0)
        pick = commands.Pick("sword" if state.fight and state.fight.barred != "sword" else "shield")
        for command in pick, commands.Choose(0), commands.Continue():
            before, (state, _) = state, apply(content, state, command)
            if state is not before:
                break
    return state


@pytest.mark.parametrize(
    ("jump", "flags", "flasks", "oil"),
    [
        (JumpStart(scene="opening"), {"begun"}, 0, 0),
        (JumpStart("world", "keeper"), {"begun"}, 0, 0),
        (JumpStart("world", "ghost"), {"begun", "asked"}, 3, 0),
        (JumpStart("world", "lamp"), {"begun", "asked", "laid"}, 3, 4),
        (JumpStart("world", "attic"), {"begun", "asked", "laid"}, 3, 4),
        (JumpStart(scene="keeper", label="aside"), {"begun", "asked", "laid", "thanked"}, 3, 4),
        (
            JumpStart("world", "lamp", clear=("laid",), counters={"oil": 1}, items={"flask": 9}),
            {"begun", "asked"},
            9,
            1,
        ),
    ],
)
def test_the_story_is_as_it_first_stands_there_with_the_jumps_own_changes(jump, flags, flasks, oil):
    state = state_after(LIGHTHOUSE, jump)
    assert (state.flags, state.hero.count("flask"), state.counters.get("oil", 0)) == (flags, flasks, oil)


@pytest.mark.parametrize("story", [True, False])
def test_a_label_is_reached_with_the_stage_set(story):
    view = view_of(LIGHTHOUSE, state_after(LIGHTHOUSE, JumpStart(scene="keeper", label="aside", story=story)))
    assert ([span.text for span in view.scene.line.spans], "uncle" in view.stage.actors) == (["By the way."], True)


@pytest.mark.parametrize("story", [True, False])
@pytest.mark.parametrize(("foe", "node", "flag"), [("bear", "ghost", "laid"), ("bat", "keeper", "the-end")])
def test_winning_a_fight_carries_on_its_scene_and_finishes_its_node(foe, node, flag, story):
    state = state_after(LIGHTHOUSE, JumpStart(fight=foe, story=story))
    assert state.fight.enemy == foe and flag not in state.flags
    state = winning(LIGHTHOUSE, state)
    assert f"world/{node}" in state.done and flag in state.flags and state.bestiary[foe].beaten == 1


def test_a_chance_meeting_finishes_no_node():
    assert "cave/mouth" not in winning(GAME, state_after(GAME, JumpStart(fight="bat"))).done


def test_a_shipped_goal_that_names_one_node_has_not_been_passed_on_arriving_there(campaign):
    for number, goal in enumerate(campaign.game.goals):
        if len(goal.at) == 1:
            now = Situation(campaign, state_after(campaign, JumpStart(*goal.at[0].split("/"))))
            assert step_reached(now) <= number, goal.text


def test_a_start_in_the_bakery_has_the_bakerys_goal_and_is_reported_at_it(campaign):
    state = state_after(campaign, JumpStart("bakery"))
    goal = campaign.game.goals[step_reached(Situation(campaign, state), jumped=True)]
    assert (view_of(campaign, state).map.goal, goal.at) == (goal.text, ("bakery/scales",))


def test_every_shipped_fight_on_a_node_is_part_of_its_visit(campaign):
    for name, place in campaign.maps.items():
        for node_id, node in place.nodes.items():
            for foe in node_contents.enemies_at(campaign, node):
                state = state_after(campaign, JumpStart(name, node_id, fight=foe))
                assert isinstance(state.stack[0], Visit) and state.fight.enemy == foe
                assert node.repeats or state.here not in state.done


def test_the_flags_that_the_way_there_depends_on_are_set_even_without_the_story():
    assert state_after(LIGHTHOUSE, JumpStart("world", "lamp", story=False)).flags == {"asked"}


@pytest.fixture(scope="module")
def example():
    return load_catalog(Path(webapp.__file__).parent / "example").content


def test_a_called_scene_has_the_story_and_the_stage_that_lead_to_its_call(example):
    state = arrival(example, JumpStart(scene="filling-the-can")).state
    assert "oil-wanted" in state.flags and "can-filled" not in state.flags and state.hero.count("flask") >= 3
    assert state.stage.art == "kitchen"


def test_every_scene_of_the_example_can_be_jumped_to(example):
    for scene in example.scenes:
        assert [each.scene for each in arrival(example, JumpStart(scene=scene)).state.stack[-1:]] == [scene]
        assert view_of(example, state_after(example, JumpStart(scene=scene)))


def test_a_phases_scene_is_played_where_its_enemy_is_met(example):
    assert state_after(example, JumpStart(scene="he-remembers")).here == "tower/lamp"


def test_a_map_that_only_a_scene_travels_to_has_the_story_so_far():
    game = world(
        road(start={}, jetty=event("ferry")),
        maps={"isle": area(road(peak={}, wood=encounter("slime"), hut=event("chat"), beach={}))},
        scenes={"ferry": [{"set": "sailed"}, {"travel": "isle/beach"}], "chat": ["uncle: Well?"]},
    )
    state = state_after(game, JumpStart("isle", "hut"))
    assert "sailed" in state.flags and "isle/wood" not in state.done


def test_a_jump_can_lie_beyond_a_puzzle_that_the_bot_solves_by_trial(example):
    state = state_after(example, JumpStart("rock", "wreck"))
    assert (state.counters["hour"], "tower/clock" in state.done) == (5, True)
