"""A designer makes the starter their own, while it is open under `sss dev`."""

import json

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from tests.support.contrast import faint_words
from tests.support.folders import changed, write
from tests.support.server import Server
from webapp.catalog.loading.loader import load_catalog
from webapp.cli import sss
from webapp.folders import BUILT_CLIENT
from webapp.game.state import Loot, Victory
from webapp.studio.autoplay.playthrough import play

pytestmark = pytest.mark.long

DARK = {
    "colours": {"outline": "#07090f", "panel": "#1b2433", "banner": "#3c5a73"},
    "font": "own",
    "corners": "square",
    "bubbles": {"fill": "#e8e0c8"},
}


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("desk") / "fog"
    CliRunner().invoke(sss, ["new", str(folder)])
    write(folder, {"fonts/own.woff2": next(BUILT_CLIENT.glob("fredoka-latin-600-*")).read_bytes()})
    states = [run.state for run in play(load_catalog(folder).content, "reader", 1)]
    with Server(folder.parent, "--content", folder, command="dev") as server:
        yield folder, server, states


def edit(folder, file, where, value):
    write(folder, {file: changed(json.loads((folder / file).read_bytes()), where, value)})


def test_a_dark_theme_shows_as_it_is_saved_and_every_screen_can_be_read(new_tab, game):
    folder, server, states = game
    tab = new_tab(on=server).hurried().open()
    edit(folder, "game.json", ("theme",), DARK)
    edit(folder, "game.json", ("title",), "Deep Fog")
    expect(tab.page).to_have_title("Deep Fog")
    expect(tab.page.locator(".paper")).to_have_css("color", "rgb(255, 250, 240)")
    tab.until("[...document.fonts].some((font) => font.family === 'Theme' && font.status === 'loaded')")

    moments = (
        lambda state: state.stage and state.hero.xp and not state.fight,
        lambda state: state.fight and state.fight.last,
        lambda state: isinstance(state.activity, Victory),
        lambda state: isinstance(state.activity, Loot),
        lambda state: not state.stack,
    )
    for wanted in moments:
        tab.resume(next(filter(wanted, states))).finish_line()
        assert faint_words(tab.page) == []
    expect(tab.button("Duels")).to_have_count(0)
    for name in "Bag", "Menu":
        tab.press(tab.button(name))
        expect(tab.page.locator("dialog[open] .sheet")).to_have_css("background-color", "rgb(27, 36, 51)")
        assert faint_words(tab.page) == []
        tab.press(tab.button("Close"))
    assert tab.errors == []


def test_a_node_and_a_prop_come_and_go_with_their_conditions(new_tab, game):
    folder, server, states = game
    tab = new_tab(on=server).resume(next(state for state in states if not state.stack))
    neighbour = load_catalog(folder).content.maps["island"].nodes[tab.state.node].links[0]
    shown = tab.page.locator(".map-life > :not([hidden])")
    others = shown.count()
    for when, count in ({"not": "cup-returned"}, 1), ("cup-returned", 0):
        edit(folder, "scenery/island.json", ("props", 0, "if"), when)
        edit(folder, "maps/island.json", ("nodes", neighbour, "if"), when)
        expect(shown).to_have_count(others + count)
        expect(tab.page.locator(f'[data-node="{neighbour}"]')).to_have_count(count)
    assert tab.errors == []
