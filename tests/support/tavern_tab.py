"""Takes a browser tab to the tavern's tables, by the buttons that a player would press."""

import re

from playwright.sync_api import expect

from tests.support.tab import Tab


def enter_room(tab: Tab) -> Tab:
    tab.page.goto(f"{tab.server.url}tavern")
    tab.until("document.body.dataset.link === 'online'")
    tab.rest()
    return tab


def open_card(tab: Tab, game: str) -> None:
    tab.press(tab.page.locator(f'.room-table[data-game="{game}"]'))
    expect(tab.page.locator('dialog[open][data-kind="table-card"]')).to_be_visible()


def await_phase(tab: Tab, phase: str) -> None:
    tab.until(f"document.querySelector('#table:not([hidden])[data-phase={phase}] .table-top > *')")
    tab.rest()


def sit_at(tab: Tab, game: str, *choices: str) -> Tab:
    """Sits down with the regulars. `choices` are pressed on the game's card first: a regular's id, or `seat-1`."""
    open_card(enter_room(tab), game)
    tab.choose(*choices)
    tab.press(tab.page.locator("dialog[open] .main"))
    await_phase(tab, "playing")
    return tab


def invite_to(tab: Tab, game: str) -> str:
    """Opens a table for friends, and returns its link."""
    open_card(enter_room(tab), game)
    tab.press(tab.page.locator('dialog[open] [data-key="invite"]'))
    await_phase(tab, "gathering")
    return tab.page.url


def follow_link(tab: Tab, link: str) -> Tab:
    tab.page.goto(link)
    tab.until("document.querySelector('#table[data-phase]')")
    tab.rest()
    return tab


def dismiss_lessons(tab: Tab) -> list[str]:
    """Takes away the lessons that are showing, and returns their words."""
    read = []
    while (lesson := tab.page.locator("#table > .lesson")).count():
        read.append(lesson.locator("span").inner_text())
        tab.press(lesson)
        expect(lesson.filter(has_text=read[-1])).to_have_count(0)
    return read


def watch_from_the_start(tab: Tab) -> None:
    """Opens the replay from the result's card, and pauses it on its first step."""
    tab.press(tab.page.locator('dialog[open] [data-key="replay"]'))
    tab.button("Step back").evaluate("(back) => { for (let step = 0; step < 20; step++) back.click() }")


def assert_nothing_is_asked(tab: Tab, *marks: str) -> None:
    """The board has no order in its prompt, no button to commit with, and none of a game's own marks."""
    board = tab.page.locator(".board")
    assert not re.search("Pick|Play|Press|Tap|Your go", board.locator(".table-prompt").text_content())
    assert board.locator(", ".join([".chunky:visible", ".plain:visible", *marks])).count() == 0


def play_ambition_card(tab: Tab, turn: int) -> None:
    """Waits for that turn, and plays the first card for the Greater Good, at anybody."""
    tab.until(f"document.querySelector('#table[data-phase=playing][data-turn=\"{turn}\"]')")
    tab.rest()
    dismiss_lessons(tab)
    tab.press(tab.page.locator(".hand .half.good").first, "1")
    if (chooser := tab.page.locator(".chooser")).is_visible():
        tab.press(chooser.locator("button").first, "1")
    tab.rest()
