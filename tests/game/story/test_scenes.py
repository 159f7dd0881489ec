"""The flow of a scene: lines, arrows, choices, puzzles, gifts and fights."""

import pytest

from tests.support.player import Player, present, reading
from tests.support.worlds import PENALTY, encounter, item, road, world
from webapp.game.commands import Choose, Continue, Enter, Go, Pick, RunAway, Walk
from webapp.game.events import Gestured
from webapp.game.story.speech import Span, Voice
from webapp.game.views.types import LootView


def again(player: Player) -> list[str]:
    player.do(Enter())
    return player.read()


def test_lines_come_one_tap_at_a_time_and_the_map_follows() -> None:
    player = reading(["uncle: One.", "hero: Two."])
    assert (player.view.screen, player.view.fight, player.refusal(Walk("start"))) == ("story", None, "not-now")
    assert player.read() == ["One.", "Two."]
    assert (player.view.screen, player.refusal(Continue())) == ("map", "not-now")


def test_a_line_has_its_speakers_name_and_voice_and_styled_words() -> None:
    mouse = {"name": "Mouse", "voice": {"pitch": 900, "pace": 60, "timbre": "squeaky"}}
    player = reading(["mouse: A [big gold]cat[fear]![/][/][pause] [[sic]"], characters={"mouse": mouse})
    line = present(player.scene.line)
    assert (line.actor, line.name, line.voice) == ("mouse", "Mouse", Voice(900, 60, "squeaky"))
    styled = Span("cat", ("big", "gold")), Span("!", ("big", "gold", "fear")), Span(" ", pause=True)
    assert (line.spans[1:4], player.line) == (styled, "A cat! [sic]")


def test_a_question_stays_up_with_its_answers_until_one_is_given() -> None:
    player = reading(["uncle: Tea?", {"label": "ask"}, {"choices": [{"text": "Hmm", "to": "ask"}]}])
    asked = player.scene.line
    player.tap()
    assert (player.scene.line, player.scene.choices) == (asked, ("Hmm",))
    player.do(Choose(0))
    assert player.scene.line is None


def test_the_same_words_twice_running_are_two_lines() -> None:
    player = reading(["uncle: Knock.", {"label": "door"}, "uncle: Knock.", {"jump": "door"}])
    keys = set()
    for _ in range(3):
        keys.add(present(player.scene.line).key)
        player.tap()
    assert len(keys) == 3


def test_repeat_visits_get_their_own_lines_and_the_last_repeats() -> None:
    player = reading([{"say": ["uncle: Hello.", "uncle: Again?"]}, {"say": "uncle: Sit.", "once": True}])
    assert [player.read(), again(player), again(player)] == [["Hello.", "Sit."], ["Again?"], ["Again?"]]


def test_an_arrow_shows_only_when_it_can_be_used() -> None:
    arrows = {"left": "leave", "right": "next", "up": {"to": "end", "if": "ladder"}}
    player = reading([{"label": "hall"}, {"arrows": arrows}, {"set": "ladder"}, {"jump": "hall"}])
    assert set(player.scene.arrows) == {"left", "right"}
    assert (player.refusal(Go("up")), player.refusal(Continue())) == ("no-way", "not-now")
    player.do(Go("right"), Go("up"))
    assert player.map.nodes["inn"].done


def test_the_left_arrow_can_leave_a_place_undone() -> None:
    player = reading([{"arrows": {"left": "leave", "right": "next"}}])
    player.do(Go("left"))
    assert (player.map.here, player.map.nodes["inn"].done) == ("inn", False)


def test_spoken_choices_branch_and_only_open_ones_are_counted() -> None:
    choices = [{"text": "Bribe", "if": {"coins": 9}}, {"text": "Flee", "to": "flee"}, "Stay"]
    player = reading([{"choices": choices}, "uncle: Good.", {"label": "flee"}, "uncle: Bye."])
    assert player.scene.choices == ("Flee", "Stay")
    assert player.refusal(Choose(2)) == player.refusal(Choose(-1)) == "no-way"
    player.do(Choose(0))
    assert player.read() == ["Bye."]


def test_each_once_only_choice_is_spent_by_itself() -> None:
    choices = [{"text": text, "to": "menu", "once": True} for text in ("Tea", "Cake")]
    player = reading([{"label": "menu"}, {"say": "uncle: Well?", "choices": choices}])
    player.do(Choose(0))
    assert player.scene.choices == ("Cake",)
    player.do(Choose(0))
    assert player.read() == ["Well?"]


def test_a_prompt_with_nothing_to_show_or_press_is_passed_over() -> None:
    assert reading([{"choices": [{"text": "Bribe", "if": {"coins": 9}}]}, "uncle: Off you go."]).line == "Off you go."


def test_a_wrong_attack_in_a_puzzle_gets_an_answer_and_another_try() -> None:
    door = {"attacks": {"sword": "wrong", "shield": "end", "sorcery": "wrong"}}
    player = reading([{"label": "door"}, door, {"label": "wrong"}, "uncle: Knock nicely.", {"jump": "door"}])
    player.do(Pick("sword"))
    assert player.saw(Gestured) == [Gestured(id="hero", gesture="sword")]
    assert player.refusal(Pick("shield")) == "not-now"
    assert player.read() == ["Knock nicely."]
    player.do(Pick("shield"))
    assert player.map.nodes["inn"].done


def test_a_called_scene_returns_to_its_caller() -> None:
    aside = ["uncle: Two.", {"jump": "end"}, "uncle: Never."]
    player = reading(["uncle: One.", {"call": "aside"}, "uncle: Three."], scenes={"aside": aside})
    assert player.read() == ["One.", "Two.", "Three."]


@pytest.mark.parametrize("steps", [[{"label": "top"}, {"jump": "top"}], [{"call": "tale"}]])
def test_a_scene_that_loops_without_waiting_is_left(steps: list[object]) -> None:
    assert not reading(steps).map.nodes["inn"].done


def test_scenes_set_clear_and_test_flags() -> None:
    lit = {"say": "uncle: Lit.", "if": "lamp"}
    assert reading([lit, {"set": "lamp"}, lit, {"clear": "lamp"}, lit]).read() == ["Lit."]


def test_a_gift_is_shown_and_given_once_however_often_the_scene_is_played() -> None:
    player = reading([{"give": "key", "coins": 5}, {"take": "key"}, {"coins": 2}, {"coins": 2}], items={"key": item()})
    assert ([gift.id for gift in player.overlay(LootView).items], player.overlay(LootView).coins) == (["key"], 5)
    player.dismiss()
    player.do(Enter())
    assert (player.view.screen, player.coins, "key" in player.state.hero.items) == ("map", 9, False)


def test_a_charge_is_made_each_time_but_never_below_zero() -> None:
    player = reading([{"coins": -3}], coins=5)
    assert player.coins == 2
    player.do(Enter())
    assert player.coins == 0


def test_taking_worn_gear_takes_it_off() -> None:
    assert "shield" not in reading([{"take": "lid"}]).view.hero.worn


def test_a_scene_turns_into_a_fight_in_place_goes_on_after_it_and_does_not_repeat_it() -> None:
    player = reading({"stage": "tavern", "steps": [{"fight": "slime"}, "uncle: Well fought."]})
    assert (player.view.screen, player.stage.art) == ("combat", "tavern")
    player.triumph()
    assert (player.stage.art, player.read(), again(player)) == ("tavern", ["Well fought."], ["Well fought."])


def test_running_from_a_scripted_fight_leaves_the_scene_to_be_played_again() -> None:
    steps = ["uncle: Halt!", {"fight": "slime"}, "uncle: Pass."]
    player = Player(world(road(start={}, toll=encounter(scene="toll")), scenes={"toll": steps}))
    player.state.hero.coins = 5
    player.walk("toll")
    player.read()
    player.do(RunAway(), Continue())
    assert (player.map.here, player.coins) == ("start", 5 - PENALTY)
    player.walk("toll")
    assert (player.read(), player.view.screen) == (["Halt!"], "combat")


def test_a_scene_may_go_on_after_a_lost_fight() -> None:
    player = reading([{"fight": "slime", "lost": "pity"}, "uncle: Bravo.", {"label": "pity"}, "uncle: Tea?"])
    player.lose()
    player.dismiss()
    assert player.read() == ["Tea?"]
