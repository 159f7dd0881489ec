"""The goal's pointer, notices over the map, and the journal inside a scene."""

import pytest
from playwright.sync_api import expect

from tests.support.shipped import moment
from webapp.game.commands import Choose, Continue
from webapp.game.state import Reading

pytestmark = pytest.mark.long

SIZES = [(390, 844), (568, 320), (1280, 720)]
COVERS = """([mine, theirs]) => {
  const a = document.querySelector(mine).getBoundingClientRect();
  return [...document.querySelectorAll(theirs)].filter((other) => {
    const b = other.getBoundingClientRect();
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  }).map((other) => other.outerHTML);
}"""


def leaving_the_cabin():
    return moment(lambda state: "starter-found" in state.flags and not state.stack)


@pytest.mark.parametrize(("width", "height"), SIZES[:2])
def test_the_pointer_keeps_clear_of_the_controls_and_looks_towards_the_goal(new_tab, width, height):
    tab = new_tab(viewport={"width": width, "height": height}).resume(leaving_the_cabin())
    pointer, flag, before = tab.button("Look towards the goal"), tab.page.locator(".map-goal-flag img"), tab.save
    expect(pointer).to_be_in_viewport(ratio=1)
    assert tab.page.evaluate(COVERS, [".goal-pointer", "#goal span, #purse, .tool, .menu, .map-node"]) == []
    tab.press(pointer)
    expect(flag).to_be_in_viewport()
    expect(pointer).to_be_hidden()
    assert (tab.save.version, tab.errors) == (before.version, [])


def test_a_toast_leaves_the_goal_uncovered(new_tab):
    tab = new_tab().resume(leaving_the_cabin())
    for width, height in SIZES:
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.press(tab.button("Duels"))
        expect(tab.page.locator(".toast")).to_be_visible()
        assert tab.page.evaluate(COVERS, ["#notices", "#goal span"]) == []


def at_the_desk(state):
    reading = state.activity
    return isinstance(reading, Reading) and reading.scene == "watch-house" and "wereloaf-case" in state.flags


def test_the_journal_opens_from_the_desk_and_during_the_accusation(new_tab):
    tab = new_tab().resume(moment(at_the_desk))
    clues = tab.page.get_by_role("dialog", name="Journal")
    tab.finish_line()
    while not tab.button("Check my journal").count():
        tab.do(Continue())
    tab.do(Choose(3))
    expect(clues).to_contain_text("the Wereloaf always lies")
    tab.open()
    expect(clues).to_be_visible()
    tab.do(Continue())
    tab.do(Choose(1))
    tab.finish_line()
    before = tab.save.version
    assert tab.page.evaluate(COVERS, [".scene-journal", ".choice, .arrow"]) == []
    tab.press(tab.button("Journal"))
    expect(clues).to_contain_text("the Wereloaf always lies")
    assert tab.serious_findings() == []
    tab.press(tab.button("Close"))
    expect(tab.button("The Mayor")).to_be_visible()
    assert (tab.save.version, tab.errors) == (before, [])
