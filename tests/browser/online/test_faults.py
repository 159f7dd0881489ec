"""The page tells of a fault, and carries on by itself once it has passed."""

import pytest
from playwright.sync_api import expect

from tests.faults import drills
from tests.faults.line import Line
from tests.support.shipped import fighting
from webapp.game.commands import Pick

CANNOT_SAVE = "The server cannot save just now"


def test_the_page_says_while_the_disk_is_full_and_recovers_by_itself(new_tab, server):
    tab = new_tab().resume(fighting("shield-sprigand"))
    status = tab.page.get_by_role("status")
    with drills.files_cannot_grow(server.process):
        tab.press(tab.button("Sorcery"))
        expect(status).to_contain_text(CANNOT_SAVE)
    expect(status).not_to_contain_text(CANNOT_SAVE)
    assert tab.save.version == 1
    tab.do(Pick("sorcery"))


@pytest.mark.long
def test_the_page_leaves_a_line_that_has_gone_silent(new_tab, server):
    tab = new_tab().resume(fighting("shield-sprigand"))
    with Line(server.port) as line:
        tab.page.goto(f"http://127.0.0.1:{line.port}/")
        expect(tab.page.locator('body[data-link="online"] .move.sorcery')).to_be_visible()
        tab.rest()
        line.silence()
        tab.press(tab.button("Sorcery"))
        tab.until("document.body.dataset.link === 'offline'")
        tab.until("document.body.dataset.link === 'online'")
        assert tab.save.version == 1
        tab.do(Pick("sorcery"))
