"""A designer plays beside the inspector."""

import pytest
from playwright.sync_api import expect

from tests.support.folders import sample, write
from tests.support.server import Server
from tests.support.tab import AXE

GATE = [
    {"label": "ask"},
    {"say": "uncle: Visits: {count:visits}.", "choices": [{"text": "Secret", "if": "trusted"}, "Knock"]},
    {"count": "visits", "set": "trusted"},
    {"jump": "ask"},
]


@pytest.mark.long
def test_the_story_is_followed_changed_and_stepped_back(new_tab, tmp_path):
    folder = write(tmp_path / "content", sample() | {"scenes/gate.json": {"steps": ["uncle: Skipped.", *GATE]}})
    with Server(tmp_path, "--content", folder) as server:
        tab = new_tab(on=server, touch=False)
        page, game = tab.page, tab.page.frame_locator("iframe")
        server.let_in(page.context)
        visits = page.get_by_role("spinbutton", name="visits")
        page.goto(f"{server.url}studio#jump/scene/gate")
        page.get_by_role("combobox", name="From").select_option("ask")
        visits.fill("4")
        tab.button("Inspect").click()
        expect(game.locator("#speech")).to_contain_text("Visits: 4.")

        game.get_by_role("button", name="Knock").click()
        expect(visits).to_have_value("5")
        expect(page.get_by_role("button", name="set trusted, visits +1")).to_be_visible()
        expect(game.get_by_role("button", name="Secret")).to_be_visible()
        page.get_by_role("group", name="Flags").get_by_role("button", name="trusted").click()
        expect(game.get_by_role("button", name="Secret")).to_have_count(0)
        page.get_by_role("group", name="visits").get_by_label("More").dblclick()
        expect(game.locator("#speech")).to_contain_text("Visits: 7.")

        visits.fill("")
        visits.press("Enter")  # which changes nothing, and so is no step
        expect(visits).to_have_value("7")

        page.reload()
        tab.button("Step back").dblclick()
        expect(game.locator("#speech")).to_contain_text("Visits: 5.")
        page.get_by_role("group", name="Steps").get_by_role("button").first.click()
        expect(game.locator("#speech")).to_contain_text("Visits: 4.")
        tab.button("Step forward").click()
        expect(game.get_by_role("button", name="Secret")).to_be_visible()

        items = page.get_by_role("group", name="Items").locator(".tag")
        held = items.count()
        items.first.dblclick()
        expect(page.get_by_role("group", name="Steps").get_by_role("button")).to_have_count(3)
        assert items.count() == held - 1 > 0

        page.evaluate(AXE.read_text())
        assert [found["id"] for found in page.evaluate("axe.run({iframes: false})")["violations"]] == []
        assert (tab.save.version, tab.errors) == (0, [])
