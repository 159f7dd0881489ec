"""Into the Wilds, one map deeper, and home to the leaderboard."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tests.support.player import Player
from tests.support.server import Server
from tests.support.wilds import DAILY, make_for, write_wilds
from webapp.catalog.loading.loader import load_catalog
from webapp.game.commands import Enter, GoHome, RunAway
from webapp.game.engine import new_game
from webapp.game.wilds.road_layout import DEEPER, GUARDIAN


@pytest.mark.long
def test_a_hero_goes_deeper_on_painted_maps_and_is_ranked(new_tab, tmp_path):
    folder = write_wilds(tmp_path / "content")
    with Server(tmp_path, "--content", folder) as server:
        tab = new_tab(on=server).resume(new_game(load_catalog(folder).content, 1))
        tab.do(Enter())
        tab.do(DAILY)
        expect(tab.page.locator("#goal")).to_have_text("Depth 1")

        state = tab.state
        tab.resume(replace(state, node=DEEPER, visited={*state.visited, f"{state.map}/{DEEPER}"})).do(Enter())
        expect(tab.page.get_by_role("group", name="Crag")).to_be_visible()
        assert tab.page.locator(".map-terrain").evaluate("(canvas) => canvas.width") > 1000

        tab.press(tab.button("World Map"))
        tab.press(tab.button("Keep playing"))
        assert tab.state.run

        tab.do(GoHome())
        expect(tab.page.get_by_role("img", name="Depth 2")).to_be_visible()
        with tab.page.expect_popup() as opened:
            tab.press(tab.page.get_by_role("link", name="Leaderboard"))
        expect(opened.value.get_by_role("row", name="1 Pip You 2 1")).to_have_count(2)
        assert not tab.errors


@pytest.mark.long
def test_running_from_a_guardian_asks_before_it_ends_the_run(new_tab, tmp_path):
    folder = write_wilds(tmp_path / "content")
    player = Player(load_catalog(folder).content)
    player.do(Enter(), DAILY)
    make_for(player, GUARDIAN)
    with Server(tmp_path, "--content", folder) as server:
        tab = new_tab(on=server).resume(player.state)
        tab.press(tab.button("Run Away"))
        tab.press(tab.button("Keep fighting"))
        assert tab.state.fight
        tab.do(RunAway())
        assert tab.state.run is None
