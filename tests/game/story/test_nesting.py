"""Steps nested under choices and conditions, and what a save keeps when a scene is rewritten with them."""

from typing import Any

import pytest

from tests.support.player import Player, present, reading, tale
from webapp.game.commands import Choose, Enter, Go, Pick
from webapp.game.state import Reading, State


def again(player: Player) -> list[str]:
    player.do(Enter())
    return player.read()


def test_a_choice_plays_its_steps_and_then_goes_on_or_to_its_label() -> None:
    choices = [{"text": "Gossip", "steps": ["uncle: psst"], "to": "bar"}, {"text": "Tip", "steps": "uncle: ta"}, "Bye"]
    player = reading([{"label": "bar"}, {"choices": choices}, "uncle: bye"])
    player.do(Choose(0))
    assert player.read() == ["psst"]
    player.do(Choose(1))
    assert player.read() == ["ta", "bye"]
    player.do(Enter(), Choose(2))
    assert player.read() == ["bye"]


def test_arrows_and_choices_nest_in_one_another_and_may_jump_out() -> None:
    inner = {"choices": [{"text": "Stay", "steps": "uncle: good"}, {"text": "Go", "steps": {"jump": "out"}}]}
    player = reading([{"arrows": {"up": {"steps": [inner, "uncle: in"]}}}, {"label": "out"}, "uncle: out"])
    player.do(Go("up"), Choose(0))
    assert player.read() == ["good", "in", "out"]
    player.do(Enter(), Go("up"), Choose(1))
    assert player.read() == ["out"]


def test_an_attack_plays_its_steps_or_goes_to_its_label() -> None:
    attacks = {"sword": {"steps": "uncle: clang", "to": "door"}, "shield": {"steps": "uncle: open"}, "sorcery": "out"}
    player = reading([{"label": "door"}, {"attacks": attacks}, "uncle: in", {"label": "out"}, "uncle: out"])
    player.do(Pick("sword"))
    assert player.read() == ["clang"]
    player.do(Pick("shield"))
    assert player.read() == ["open", "in", "out"]
    player.do(Enter(), Pick("sorcery"))
    assert player.read() == ["out"]


def test_nested_steps_are_passed_over_when_no_choice_is_open() -> None:
    assert reading([{"choices": [{"text": "Hm", "if": "never", "steps": "uncle: no"}]}, "uncle: on"]).read() == ["on"]


def test_a_condition_is_asked_once_for_both_then_and_else() -> None:
    player = reading([{"if": "met", "then": "uncle: again", "else": [{"set": "met"}, "uncle: hello"]}, "uncle: so"])
    assert (player.read(), again(player)) == (["hello", "so"], ["again", "so"])


def test_a_chance_is_rolled_once_for_both_then_and_else() -> None:
    player = reading([{"if": {"chance": 0.5}, "then": "uncle: heads", "else": "uncle: tails"}])
    assert {tuple(player.read()), *(tuple(again(player)) for _ in range(20))} == {("heads",), ("tails",)}


def test_first_of_plays_one_branch_a_visit() -> None:
    branches = [
        {"once": True, "then": "uncle: hello"},
        {"if": "never", "then": "uncle: no"},
        {"if": "begun", "once": True, "then": "uncle: news"},
    ]
    player = reading([{"first_of": branches, "else": "uncle: you"}])
    assert [player.read(), again(player), again(player)] == [["hello"], ["news"], ["you"]]


def test_once_choices_with_the_same_words_are_spent_apart() -> None:
    ask = {"choices": [{"text": "More", "once": True, "steps": "uncle: more"}, "On"]}
    player = reading([ask, ask])
    player.do(Choose(0))
    player.read()
    assert player.scene.choices == ("More", "On")


def test_a_locked_choice_is_shown_in_its_place_and_opens_with_its_condition() -> None:
    buy = {"text": "Buy", "if": {"coins": 5}, "locked": "Too dear, {hero}", "once": True, "steps": {"coins": -5}}
    player = reading([{"choices": ["Look", {"text": "Hide", "if": "never"}, buy, "Leave"]}])
    [locked] = player.scene.locked
    assert (player.scene.choices, locked.before, locked.text) == (("Look", "Leave"), 1, "Buy")
    assert locked.why == f"Too dear, {player.state.hero.name}"
    assert player.refusal(Choose(2)) == "no-way"
    player.state.hero.coins = 5
    assert (player.scene.choices, player.scene.locked) == (("Look", "Buy", "Leave"), ())
    player.do(Choose(1), Enter())
    assert (player.coins, player.scene.locked) == (0, ())


def test_a_line_whose_choices_are_all_locked_is_tapped_past() -> None:
    player = reading([{"say": "uncle: well", "choices": [{"text": "Pay", "if": "never", "locked": "No"}]}, "uncle: oh"])
    assert player.scene.locked and player.read() == ["well", "oh"]


def test_lines_can_come_in_turn() -> None:
    player = reading([{"say": ["uncle: a", "uncle: b"], "order": "cycle"}])
    assert [*player.read(), *again(player), *again(player), *again(player)] == ["a", "b", "a", "b"]


def test_random_lines_all_come_but_never_twice_running() -> None:
    player = reading([{"say": ["uncle: a", "uncle: b", "uncle: c"], "order": "random"}])
    heard = "".join(player.read() + [again(player)[0] for _ in range(30)])
    assert set(heard) == set("abc") and not any(letter * 2 in heard for letter in "abc")
    assert heard[3:] != heard[:-3]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Rain falls.", "Rain falls."),
        (": Rule one: run.", "Rule one: run."),
        ("{count:oil} left.", "1 left."),
        ("The 11:40 was late.", "The 11:40 was late."),
        ("9:05, and dark: very.", "9:05, and dark: very."),
    ],
)
def test_narration_has_no_speaker(written: str, shown: str) -> None:
    player = reading([{"count": "oil"}, written])
    assert (player.line, present(player.scene.line).name) == (shown, "")


WITH_LABELS: list[Any] = [
    {"jump": "meet", "once": True},
    "uncle: back",
    {"jump": "ask"},
    {"label": "meet"},
    "uncle: hello",
    {"label": "ask"},
    {"say": "uncle: well", "choices": [{"text": "Alms", "to": "alms", "once": True}, {"text": "Bye", "to": "bye"}]},
    {"label": "alms"},
    "uncle: here",
    {"coins": 5},
    "uncle: spend it",
    {"jump": "ask"},
    {"label": "bye"},
    "uncle: bye",
]
ALMS = {"text": "Alms", "once": True, "steps": ["uncle: here", {"coins": 5}, "uncle: spend it"], "to": "ask"}
NESTED: list[Any] = [
    {"label": "meet", "once": True, "then": "uncle: hello", "else": "uncle: back"},
    {"label": "ask"},
    {"say": "uncle: well", "choices": [ALMS, {"text": "Bye", "steps": "uncle: bye"}]},
]


def as_first_released(state: State) -> None:
    """The first release kept only the marks on either side of the place."""
    for place in (activity for activity in state.stack if isinstance(activity, Reading)):
        place.marks, place.mark_index, place.sketch = ("", *place.marks, "")[place.index : place.index + 3], 1, ""


@pytest.mark.parametrize(
    ("before", "after", "old_save"),
    [(WITH_LABELS, NESTED, False), (WITH_LABELS, NESTED, True), (NESTED, WITH_LABELS, False)],
    ids=["nested", "an old save", "undone"],
)
def test_rewriting_labels_as_nesting_at_any_moment_changes_nothing_for_the_player(
    before: list[Any], after: list[Any], old_save: bool
) -> None:
    edited = tale(after)

    def play(edit_at: int | None) -> list[Any]:
        player, seen = reading(before), []
        for moment in range(12):
            if moment == edit_at:
                if old_save:
                    as_first_released(player.state)
                player.switch_to(edited)
            view = player.view
            seen.append((view.scene and view.scene.line and view.scene.line.spans, view.overlay, player.coins))
            if view.scene and view.scene.choices:
                seen.append(view.scene.choices)
                player.do(Choose(0))
            else:
                player.tap() if player.state.stack else player.do(Enter())
        return seen

    unedited = play(None)
    assert unedited.count(("Bye",)) == 2
    assert all(play(moment) == unedited for moment in range(12))
