"""Ambition in the browser, with the regulars: a promise kept, a promise broken, and the reckoning."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.support.server import Server
from tests.support.tavern_tab import dismiss_lessons, follow_link, sit_at
from webapp.folders import SHIPPED_CONTENT


@pytest.fixture
def helpful(tmp_path):
    """A server whose games last four turns, with nothing but Helps, and regulars who wait to be spoken to."""
    file = shutil.copytree(SHIPPED_CONTENT, tmp_path / "content") / "tavern/ambition.json"
    table = json.loads(file.read_text())
    table["rules"] |= {"turns": 4, "goal": 200, "deck": {"help": 1}}
    for temperament in table["rules"]["temperaments"].values():
        temperament["talk"] = 0
    file.write_text(json.dumps(table))
    with Server(tmp_path, "--content", tmp_path / "content") as server:
        yield server


@pytest.mark.long
def test_a_player_keeps_one_bargain_by_touch_breaks_another_by_keyboard_and_is_reckoned_with(new_tab, helpful):
    tab = sit_at(new_tab(on=helpful).hurried(), "ambition")
    page = tab.page
    me, friend, dupe, _ = page.locator(".seat-name").all_inner_texts()

    for name in "Bargain", "Help me, and I'll Help you.", friend:
        dismiss_lessons(tab)
        tab.press(tab.button(name))
    expect(page.locator(".promises")).to_contain_text(f"{friend} to Help {me}. 3 turns left.")
    follow_link(tab, page.url)
    dismiss_lessons(tab)
    tab.press(page.get_by_role("button", name="Keeps faith").first)
    expect(tab.button(friend)).to_contain_text("Keeps faith")
    assert tab.serious_findings() == []
    tab.press(tab.button(friend))
    expect(page.locator("#table")).to_have_attribute("data-turn", "2")
    expect(page.locator(".table-prompt")).to_contain_text(f"+10\u2069 from {friend}")
    expect(page.locator(".report .mine")).to_contain_text(f"{me} kept a promise to {friend}.")

    tab.touch = False
    tab.press(tab.button("Bargain"), "s")
    tab.press(tab.button("Help me, and I'll Help you."), "3")
    tab.press(tab.button(dupe), "2")
    keep = page.get_by_role("button", name="Help, All For Me").first
    tab.press(keep)
    expect(page.locator("#table")).to_have_attribute("data-turn", "3")
    expect(keep).to_be_focused()
    tab.press(keep, "4")
    expect(keep).to_contain_text("Breaks faith")
    tab.press(keep, "4")

    reckoning = page.locator("dialog[open] .reckoning")
    expect(reckoning.locator(".betrayals li")).to_have_text([f"Turn 4: {me} never gave {dupe} that Help."])
    expect(reckoning.locator(".mine td")).to_have_text(["1", "1", "1", "0"])
    assert tab.serious_findings() == []
    assert tab.errors == []
