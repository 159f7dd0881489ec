"""A game's own timed effects, statuses, elements and phases, as a player reads them."""

import pytest
from playwright.sync_api import expect

from tests.support.folders import sample, write
from tests.support.lighthouse import DRENCH, SOAKED, TIDE, drowned_man
from tests.support.server import Server
from tests.support.worlds import item
from webapp.catalog.loading.loader import load_catalog
from webapp.game.commands import Continue, Pick
from webapp.studio.jumping.start import JumpStart, state_after

FINGER_FITS = """(tag) => {
    const {x, y, width, height} = tag.getBoundingClientRect()
    const at = (dx, dy) => document.elementFromPoint(x + width / 2 + dx, y + height / 2 + dy)
    return [at(0, -22), at(0, 22), at(-22, 0), at(22, 0)].every((hit) => tag.contains(hit))
}"""


@pytest.mark.long
def test_the_tide_the_logbook_and_a_status_can_all_be_read_on_screen(new_tab, tmp_path):
    files = sample() | {
        "enemies/slime.json": drowned_man(weights={"sword": 1}, effects=[TIDE, DRENCH], element="salt"),
        "items/logbook.json": item(),
        "scenes/he-remembers.json": {"steps": ["slime: I kept the light."]},
    }
    files["game.json"] |= {"statuses": {"soaked": SOAKED}, "elements": {"salt": {"name": "Salt", "icon": "star"}}}
    content = load_catalog(write(tmp_path / "content", files)).content
    state = state_after(content, JumpStart(story=False, fight="slime", gear=("stick", "lid", "spark", "logbook")))
    state.bestiary["slime"].element_known = True
    with Server(tmp_path, "--content", tmp_path / "content") as server:
        tab = new_tab(on=server).hurried()
        tab.content, page = content, tab.page
        tab.resume(state)
        expect(page.locator("#story")).to_contain_text("Keeper Ambrose")
        tab.do(Continue())
        expect(page.get_by_role("img", name="Keeper Ambrose: 10 of 10 hearts")).to_be_visible()
        expect(page.locator("#foe-plate").get_by_role("img", name="Salt")).to_be_visible()
        expect(page.locator("#omens")).to_have_text("The Tide: Takes a heart every third round.")

        tab.do(Pick("sword"))
        expect(tab.button("The Tide: In 2 rounds")).to_be_visible()
        tab.do(Pick("sorcery"))
        expect(page.locator("#omens .omen")).to_have_text(
            ["The Tide: This round!", "Soaked: Loses a heart each round."]
        )
        tab.do(Pick("sword"))
        expect(page.get_by_role("img", name="Pip: 6 of 10 hearts")).to_be_visible()

        tab.open()
        tag = tab.button("Soaked: 1 more round")
        assert tag.evaluate(FINGER_FITS)
        tab.press(tag)
        expect(page.get_by_role("dialog", name="In Play")).to_contain_text("Takes a heart every third round.")
        assert tab.errors == []
