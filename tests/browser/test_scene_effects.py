"""Fades, pictures, silence, locked choices and travel, after a reload and on a second tab too."""

import pytest
from playwright.sync_api import expect

from tests.support.folders import sample, write
from tests.support.server import Server
from tests.support.tab import Tab
from webapp.game.commands import Continue

pytestmark = pytest.mark.long

STEPS = [
    {"set": "begun"},
    {"cast": {"uncle": 70}},
    "Dusk.",
    {"picture": "chart"},
    "uncle: Look.",
    {"fade": "out"},
    {"picture": None},
    {"tune": None},
    "Night falls.",
    {"fade": "in"},
    {
        "choices": [
            {"text": "Sail", "if": {"coins": 5}, "locked": "The fare is 5 coins"},
            {"text": "Swim", "steps": [{"fade": "white"}, {"travel": "cave/mouth"}]},
        ]
    },
]
CHART = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"><circle cx="2" cy="1" r="1"/></svg>'


def test_every_tab_shows_the_same_cover_and_a_locked_choice_does_nothing(new_tab, tmp_path):
    files = sample() | {"scenes/opening.json": {"steps": STEPS}, "art/pictures/chart.svg": CHART}
    with Server(tmp_path, "--content", write(tmp_path / "content", files)) as server:
        tab = new_tab(on=server).open()
        tab.finish_line()
        tab.press(tab.button("Continue"))
        other = Tab(tab.page.context, server, None, touch=True).open()

        def expect_everywhere(selector, count=1):
            for each in tab, other:
                expect(each.page.locator(selector)).to_have_count(count)

        expect_everywhere(".cover.shown img:not(.surround)")
        expect_everywhere(".bubble.caption")
        tab.do(Continue())
        expect_everywhere(".cover.shown[data-colour=dark]")
        tab.page.reload()
        expect_everywhere(".cover.shown[data-colour=dark]")
        expect_everywhere(".cover.shown img", 0)
        expect_everywhere(".caption:has-text('Night falls.')")
        tab.rest()
        tab.do(Continue())
        expect_everywhere(".cover.shown", 0)

        save, locked = tab.save, tab.page.locator(".choice").first
        expect(locked).to_have_text("SailThe fare is 5 coins")
        locked.click(force=True)
        tab.rest()
        assert tab.save == save
        tab.page.keyboard.press("1")
        expect_everywhere("body[data-screen=map]")
        expect_everywhere(".cover.shown", 0)
        assert (tab.state.here, tab.errors, other.errors) == ("cave/mouth", [], [])
