"""A scene's picture."""

from tests.support.worlds import world
from webapp.studio.scene_graph import scene_graph_of


def picture(*steps):
    drawn = scene_graph_of(world(scenes={"talk": list(steps)}).scenes["talk"])
    names = {
        box.id: box.label or (box.beats[0].text or box.beats[0].subject if box.beats else box.id) for box in drawn.boxes
    }
    return {(names[branch.start], branch.text, names[branch.end]) for branch in drawn.branches}


def test_lines_that_always_follow_one_another_share_a_box():
    assert picture("uncle: One.", {"wait": 100}, "uncle: Two.") == {("One.", "", "end")}


def test_choices_loops_and_lost_fights_each_have_their_way():
    choices = [{"text": "Again", "to": "ask", "once": True}, "Fight"]
    assert picture({"label": "ask"}, {"say": "uncle: Well?", "choices": choices}, {"fight": "slime"}) == {
        ("ask", "“Again” once", "ask"),
        ("ask", "“Fight”", "slime"),
        ("slime", "won", "end"),
        ("slime", "lost or ran", "leave"),
    }


def test_a_jump_with_a_condition_may_also_fall_through():
    jump = {"jump": "end", "if": {"not": "begun", "coins": 3}}
    assert picture("uncle: Hm.", jump, "uncle: Stay.") == {
        ("Hm.", "if coins 3, not begun", "end"),
        ("Hm.", "otherwise", "Stay."),
        ("Stay.", "", "end"),
    }


def test_every_line_of_a_list_is_shown():
    drawn = scene_graph_of(world(scenes={"talk": [{"say": ["uncle: Hello.", "uncle: You again."]}]}).scenes["talk"])
    assert [(beat.when, beat.text) for beat in drawn.boxes[0].beats] == [("1 of 2", "Hello."), ("2 of 2", "You again.")]


def test_nested_steps_are_drawn_as_branches_with_no_names_but_the_designers():
    buy = {"text": "Buy", "if": {"coins": 3}, "locked": "Too dear.", "steps": {"travel": "world/start"}}
    choices = [{"text": "Chat", "steps": "uncle: Nice day.", "to": "ask"}, buy, "Bye"]
    greeting = {"first_of": [{"once": True, "then": "uncle: Hello."}, {"if": "begun", "then": "uncle: You."}]}
    assert picture("Rain.", greeting, {"label": "ask"}, {"choices": choices}) == {
        ("Rain.", "once", "Hello."),
        ("Rain.", "else if begun", "You."),
        ("Rain.", "otherwise", "ask"),
        ("Hello.", "", "ask"),
        ("You.", "", "ask"),
        ("ask", "“Chat”", "Nice day."),
        ("Nice day.", "", "ask"),
        ("ask", "“Buy” if coins 3, else locked", "travel to world/start"),
        ("travel to world/start", "", "end"),
        ("ask", "“Bye”", "end"),
    }
