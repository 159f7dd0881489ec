"""A save carries on after its content is edited."""

from typing import Any

import pytest

from tests.support.player import Player, fighting, present, reading, tale
from tests.support.worlds import GAME, POWER, area, encounter, enemy, item, road, world
from webapp.game.commands import Choose, Enter, Equip
from webapp.game.engine import copy_of
from webapp.game.saves.reconcile import reconcile

ONE, TWO, THREE, NEW = (f"uncle: {word}" for word in ("one", "two", "three", "new"))


def at_second_line(steps: list[Any]) -> Player:
    player = reading(steps)
    player.dismiss()
    player.tap()
    player.dismiss()
    return player


@pytest.mark.parametrize(
    ("edited", "rest"),
    [
        pytest.param([NEW, NEW, ONE, TWO, THREE], "two three", id="lines inserted above"),
        pytest.param([ONE, NEW, TWO, NEW, THREE], "two new three", id="lines inserted on both sides"),
        pytest.param([TWO, THREE], "two three", id="the line above removed"),
        pytest.param([ONE, NEW, THREE], "new three", id="the present line edited"),
        pytest.param([THREE, THREE, ONE, NEW, THREE], "new three", id="edited, and lines inserted above"),
        pytest.param([ONE, THREE], "three", id="the present line removed"),
        pytest.param([NEW, NEW, ONE, THREE], "three", id="removed, and lines inserted above"),
        pytest.param([ONE, {"say": NEW, "if": "never"}, THREE], "three", id="replaced by a line for others"),
        pytest.param([ONE], "", id="the rest cut"),
    ],
)
def test_the_place_reached_in_a_scene_is_kept(edited: list[Any], rest: str) -> None:
    player = at_second_line([ONE, TWO, THREE])
    player.switch_to(tale(edited))
    assert player.read() == rest.split()


BOAT, REWORDED = "uncle: The boat leaves at dawn.", "uncle cross: The boat left at dawn!"
OTHERS = [f"uncle: {words}" for words in ("Hello there.", "Sit down.", "Mind the cat.", "Goodbye.")]


@pytest.mark.parametrize(
    "edited",
    [
        pytest.param([ONE, *OTHERS[:3], REWORDED, THREE], id="lines inserted just above"),
        pytest.param([ONE, REWORDED, *OTHERS[:3], THREE], id="lines inserted just below"),
        pytest.param([OTHERS[0], REWORDED, OTHERS[1]], id="both neighbours reworded"),
        pytest.param([*OTHERS[:3], REWORDED, OTHERS[3]], id="both reworded, and lines inserted"),
        pytest.param([ONE, {"if": "begun", "then": [OTHERS[0], REWORDED]}, THREE], id="nested"),
    ],
)
@pytest.mark.parametrize("start", [[], [{"jump": "on"}, NEW, NEW, {"label": "on"}]], ids=["", "after a jump"])
def test_a_reworded_line_stays_on_the_screen(start: list[Any], edited: list[Any]) -> None:
    player = at_second_line([*start, ONE, BOAT, THREE])
    player.switch_to(tale([*start, *edited]))
    assert player.line == "The boat left at dawn!"


def test_a_line_that_is_rewritten_whole_with_both_neighbours_is_found_by_those_further_off() -> None:
    player = at_second_line(["uncle: a", "uncle: b", "uncle: c", "uncle: d", "uncle: e"])
    player.tap()
    player.switch_to(tale([NEW, NEW, "uncle: a", "uncle: x", "uncle: y", "uncle: z", "uncle: e"]))
    assert player.read() == ["y", "z", "e"]


@pytest.mark.parametrize("tap_first", [True, False])
def test_a_reworded_question_stays_up_over_its_choices(tap_first: bool) -> None:
    answers = [{"label": "ask"}, {"choices": ["Yes", "No"]}]
    player = reading([BOAT, *answers])
    if tap_first:
        player.tap()
    player.switch_to(tale([NEW, REWORDED, *answers]))
    if not tap_first:
        player.tap()
    assert (player.line, player.scene.choices) == ("The boat left at dawn!", ("Yes", "No"))


def test_steps_added_after_a_call_are_played_on_returning_from_it() -> None:
    aside = {"scenes": {"aside": [{"choices": ["Yes"]}]}}
    player = reading([{"call": "aside"}, TWO], **aside)
    player.switch_to(tale([ONE, {"call": "aside"}, NEW, TWO], **aside))
    player.do(Choose(0))
    assert player.read() == ["new", "two"]


def test_editing_the_present_line_does_not_jump_to_its_twin() -> None:
    player = at_second_line([ONE, TWO, THREE, TWO, "uncle: end"])
    player.switch_to(tale([ONE, NEW, THREE, TWO, "uncle: end"]))
    assert player.read() == ["new", "three", "two", "end"]


def test_an_edited_line_is_typed_afresh_and_an_untouched_one_is_not() -> None:
    player = at_second_line([ONE, TWO, THREE])
    key = present(player.scene.line).key
    player.switch_to(tale([NEW, ONE, TWO, THREE]))
    assert present(player.scene.line).key == key
    player.switch_to(tale([NEW, ONE, NEW, THREE]))
    assert present(player.scene.line).key != key


@pytest.mark.parametrize(
    ("edited", "coins"),
    [
        pytest.param([NEW, ONE, {"coins": 5}, TWO], 5, id="moved down"),
        pytest.param([ONE, TWO, {"coins": 5}], 5, id="moved past the present line"),
        pytest.param([ONE, {"coins": 5, "note": "For luck.", "if": "begun"}, TWO], 5, id="annotated"),
        pytest.param([ONE, {"coins": 8}, TWO], 5, id="rebalanced"),
        pytest.param([{"coins": 2}, ONE, {"coins": 5}, TWO], 7, id="joined by a new one"),
    ],
)
def test_no_gift_is_repeated(edited: list[Any], coins: int) -> None:
    steps = [ONE, {"coins": 5}, TWO]
    player = at_second_line(steps)
    for version in edited, steps, edited:
        player.switch_to(tale(version))
        for _ in range(2):
            while player.state.stack:
                player.tap()
            player.do(Enter())
    assert player.coins == coins


def test_a_removed_scene_is_left_and_plays_again_once_restored_without_its_gift() -> None:
    player = at_second_line([ONE, {"coins": 5}, TWO])
    original = player.content
    player.switch_to(world(road(start={}, inn={})))
    assert player.map.here == "inn"
    player.switch_to(original)
    player.do(Enter())
    assert (player.read(), player.coins) == (["one", "two"], 5)


def test_a_hero_whose_node_is_removed_steps_back_and_it_is_still_done_once_restored() -> None:
    player = fighting()
    original = player.content
    player.triumph()
    player.switch_to(world(road(start={}, beyond={})))
    assert player.map.here == "start"
    player.switch_to(original)
    assert player.map.nodes["lair"].done


def test_a_hero_whose_map_is_removed_returns_to_the_world_map() -> None:
    player = Player(world(road(start={}, door={"kind": "location", "to": "cave"}), maps={"cave": area(road(mouth={}))}))
    player.visit("door")
    player.switch_to(world(road(start={}, door={})))
    assert (player.map.id, player.map.here) == ("world", "door")


def test_a_removed_item_vanishes_and_is_worn_again_once_restored() -> None:
    player = reading([{"give": "axe"}], items={"axe": item("sword", power=3)})
    original = player.content
    player.do(Equip("axe"))
    player.switch_to(tale([ONE]))
    player.dismiss()
    player.read()
    assert "axe" not in present(player.view.bag).items
    assert "sword" not in player.view.hero.worn
    player.switch_to(original)
    assert player.view.hero.worn["sword"].power == POWER + 3


def test_worn_gear_follows_its_item_to_another_slot() -> None:
    player = Player(world())
    player.switch_to(world(items={"lid": item("hat"), "spark": item()}))
    assert {slot: worn.id for slot, worn in player.view.hero.worn.items()} == {"sword": "stick", "hat": "lid"}


def test_a_fight_with_a_removed_enemy_ends_at_no_cost_and_the_bestiary_remembers() -> None:
    original = world(road(start={}, lair=encounter("rat")), enemies={"rat": enemy()})
    player = Player(original)
    player.state.hero.coins = 5
    player.walk("lair")
    player.pick("sword", against="shield")
    player.switch_to(world(road(start={}, lair=encounter("slime"))))
    assert (player.map.here, player.coins, present(player.view.bag).bestiary) == ("start", 5, {})
    player.switch_to(original)
    assert present(player.view.bag).bestiary["rat"].seen.shield == 1


def test_a_fight_goes_on_with_the_edited_numbers() -> None:
    player = fighting(enemy(phases=[{"at": 9}]))
    player.pick("sword", against="sorcery")
    frail = {"levels": [GAME["levels"][0] | {"health": 4}]}
    player.switch_to(fighting(enemy(health=3, power={"shield": 1}), game=frail).content)
    assert player.pick("sword", against="shield").health == (3, 3)


def test_a_won_fight_stays_won_when_its_prizes_are_removed() -> None:
    player = fighting(enemy(prizes=["bell"]), items={"bell": item("charm")})
    player.win()
    player.switch_to(fighting().content)
    player.dismiss()
    assert player.map.nodes["lair"].done


def test_reconciling_changes_neither_its_input_nor_a_save_that_fits() -> None:
    player = at_second_line([ONE, TWO, THREE])
    before = copy_of(player.state)
    reconcile(world(), player.state)
    assert reconcile(player.content, player.state) == before
