"""A tune is walked, a lock opens, and the credits roll."""

import pytest
from playwright.sync_api import expect

from tests.support.folders import sample, write
from tests.support.server import Server
from tests.support.worlds import area, event, road
from webapp.game.commands import Continue, Enter, Sign, Walk

ROLL = [{"heading": "Cast", "parade": ["hero", "uncle"], "lines": "<b>{hero}</b>"}, {"heading": "The End"}]


@pytest.mark.long
def test_a_tune_opens_the_way_to_credits_that_can_be_skipped(new_tab, tmp_path):
    lock = {"until": {"walked": "world/bell"}, "says": "Shut."}
    nodes = road(start={}, bell={"sound": "thud", "colour": "#f00"}, inn=event("inn", lock=lock))
    files = sample() | {
        "maps/world.json": area(nodes),
        "scenes/inn.json": {"steps": [{"credits": ROLL}, {"set": "the-end"}]},
    }
    with Server(tmp_path, "--content", write(tmp_path / "game", files)) as server:
        tab = new_tab(on=server).open()
        tab.do(Sign("Zoë"))
        tab.do(Walk("bell"))
        expect(tab.page.locator("#announcer")).to_contain_text("Something has opened")
        tab.do(Walk("inn"))
        tab.do(Enter())
        expect(tab.page.get_by_role("region", name="Credits")).to_contain_text("<b>Zoë</b>")
        expect(tab.page.locator(".parade .puppet")).to_have_count(2)
        assert (tab.page.evaluate("document.querySelector('.roll').getAnimations().length"), tab.errors) == (0, [])
        tab.do(Continue())
        assert "the-end" in tab.state.flags
