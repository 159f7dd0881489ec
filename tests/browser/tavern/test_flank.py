"""A whole game of Flank between friends, one by touch and one by keyboard."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.tavern_tab import (
    assert_nothing_is_asked,
    await_phase,
    dismiss_lessons,
    follow_link,
    invite_to,
    sit_at,
    watch_from_the_start,
)


def square(tab, name):
    return tab.page.locator(f'.cell[aria-label^="{name}"]')


def shows(tab, name, words):
    expect(square(tab, name)).to_have_attribute("aria-label", re.compile(words))


def press(tab, *names):
    dismiss_lessons(tab)
    for name in names:
        tab.press(square(tab, name) if re.fullmatch(r"[A-F]\d", name) else tab.button(name))


def all_go(*tabs):
    turn = int(tabs[0].page.locator("#table").get_attribute("data-turn"))
    for tab in tabs:
        dismiss_lessons(tab)
        tab.press(tab.page.locator(".board .main"), key="g")
    for tab in tabs:
        tab.until(f"document.querySelector('#table').dataset.turn > {turn}")
        tab.rest()


@pytest.mark.long
def test_friends_line_up_give_secret_orders_and_play_to_the_end(new_tab):
    host, friend = new_tab().hurried(), new_tab(touch=False).hurried()
    follow_link(friend, invite_to(host, "flank"))
    press(host, "Start")
    for tab in host, friend:
        await_phase(tab, "playing")

    # The friend's pawns huddle as scouts in the host's range. Each sees their own side at the bottom.
    press(friend, "Scout", "B2", "D1", "D2", "E1", "Scout", "E2", "C2", "Scout")
    all_go(host, friend)
    shows(host, "E5", "Their scout")
    shows(friend, "B2", "Your scout")
    assert square(friend, "B2").bounding_box()["y"] > square(friend, "B5").bounding_box()["y"]

    # An order can be changed, stays secret once sent, and outlasts a reload.
    press(host, "Run", "B3", "B1", "Shoot", "C5", "Go")
    host.page.reload()
    await_phase(host, "playing")
    shows(host, "B1", "Shoot: C5")
    assert friend.page.locator(".marks [data-pawn]").count() == 0
    press(host, "E1", "E5")
    host.press(host.page.locator(".board .main"))
    expect(host.button("Sent")).to_be_visible()
    friend.press(friend.page.locator(".board .main"), key="g")
    shows(host, "D5", "Their scout, 3 health")
    shows(friend, "E6", "Their archer, 8 health, reloading")
    assert host.page.locator(".pawn").count() == 4 + 2
    assert host.serious_findings() == [] and host.small_targets() == []

    press(host, "Replay")
    expect(host.page.locator(".pawn")).to_have_count(8)
    expect(host.page.locator(".board.filming")).to_have_count(0)
    all_go(host, friend)
    press(host, "D5", "E1", "B5")
    all_go(host, friend)

    for tab in host, friend:
        expect(tab.page.locator("dialog[open] .summary.flank li")).to_have_count(4)
    watch_from_the_start(host)
    expect(host.page.locator(".pawn")).to_have_count(4)
    assert_nothing_is_asked(host, ".can-move, .chosen")
    assert host.errors + friend.errors == []


@pytest.mark.long
def test_lessons_and_bubbles_leave_the_board_clear_on_a_small_phone_and_give_way_to_play(new_tab):
    tab = new_tab().hurried()
    tab.page.set_viewport_size({"width": 568, "height": 320})
    all_go(sit_at(tab, "flank"))
    lesson = tab.page.locator("#table > .lesson")
    expect(lesson).to_contain_text("marked square")
    tab.page.locator(".seat-bubble").evaluate_all(
        "(all, words) => all.forEach((it) => Object.assign(it, {hidden: false, textContent: words}))", "Hm, well. " * 9
    )
    edges = tab.page.locator(".lesson, .seat-bubble").evaluate_all(
        "(all) => all.map((it) => (it.getAnimations()[0]?.finish(), it.getBoundingClientRect().right))"
    )
    assert len(edges) == 3 and max(edges) <= tab.page.locator(".board").bounding_box()["x"]
    expect(tab.page.locator(".board .about")).to_contain_text("Your archer")
    expect(tab.page.locator(".board .about")).to_be_in_viewport(ratio=1)

    tab.press(square(tab, "C2"))
    expect(lesson).to_contain_text("red diamond")


@pytest.mark.long
def test_a_player_is_told_when_a_regular_takes_over_from_a_friend(new_tab):
    host, friend = new_tab().hurried(), new_tab().hurried()
    follow_link(friend, invite_to(host, "flank"))
    press(host, "Start")
    await_phase(friend, "playing")
    press(friend, "Menu", "Give up")
    friend.press(friend.page.locator("dialog[open] .sword"))
    expect(host.page.locator(".toast")).to_contain_text(re.compile("takes over from .?Redcap"))
