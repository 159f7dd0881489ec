"""A whole game of Meridian against a regular, played by what the page offers."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.tavern_tab import assert_nothing_is_asked, await_phase, dismiss_lessons, sit_at, watch_from_the_start


def hexes(tab, name):
    return tab.page.locator(".pond").get_by_role("button", name=re.compile(name))


def press(tab, control):
    tab.rest()
    dismiss_lessons(tab)
    tab.press(control)
    tab.rest()


def labels(tab):
    return tab.page.locator(".chain, .pond .cell").evaluate_all("(all) => all.map((each) => each.ariaLabel)")


@pytest.mark.long
def test_a_game_is_played_to_its_end_by_touch_and_keys(new_tab):
    tab = sit_at(new_tab().hurried(), "meridian", "grumbler")
    page, heave = tab.page, tab.page.locator(".heave")
    assert "buoy" in dismiss_lessons(tab)[0]
    assert tab.serious_findings() == []

    press(tab, hexes(tab, "^Boost, free buoy").first)
    expect(hexes(tab, "^your 4 boats, your buoy")).to_have_count(1)
    expect(heave).to_have_accessible_name(re.compile("pull 1 notch$"))

    dismiss_lessons(tab)
    page.keyboard.press("r")
    hexes(tab, "^Rally, .*your gate").press("Enter")
    expect(hexes(tab, "your gate.*your rally point")).to_have_count(1)
    press(tab, hexes(tab, "your gate"))
    expect(page.locator(".table-prompt")).to_have_text("Join up as one fleet of 7?")
    press(tab, tab.button("Join up"))
    expect(hexes(tab, "^your 7 boats")).to_have_count(1)

    before = labels(tab)
    page.reload()
    await_phase(tab, "playing")
    assert labels(tab) == before

    # A fleet that only sits on a buoy is attacked before long, and its side loses.
    choices = 0
    while not page.locator('#table[data-phase="over"]').count():
        if heave.is_enabled():
            press(tab, heave)
        else:
            choices += 1
            expect(tab.button("Fight on")).to_have_accessible_name(re.compile(r"\d+% to win"))
            press(tab, hexes(tab, "^Retreat").first if choices % 2 else tab.button("Fight on"))
    assert choices
    expect(page.locator(".summary.meridian")).to_contain_text("Ponds taken: 0 to 3")
    watch_from_the_start(tab)
    assert_nothing_is_asked(tab, ".mark, .chosen")
    assert tab.errors == []
