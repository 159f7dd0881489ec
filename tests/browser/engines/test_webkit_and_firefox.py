"""The prologue, its map, the bag and a reconnection, in the two engines that are not Chromium."""

import pytest

from tests.faults.line import Line
from tests.support.driven_tab import DrivenTab
from tests.support.other_engines import Firefox, WebKit
from tests.support.shipped import shipped
from webapp.game.combat.attacks import counter
from webapp.game.engine import new_game
from webapp.game.state import Fight

CONTINUE = ("dialog[open] .main", "#read-on")
# How many colours a thumbnail of the map's painting has.
TERRAIN_COLOURS = """((terrain) => {
    const brush = new OffscreenCanvas(32, 32).getContext('2d');
    brush.drawImage(terrain, 0, 0, 32, 32);
    return new Set(new Uint32Array(brush.getImageData(0, 0, 32, 32).data.buffer)).size;
})(document.querySelector('.map-terrain'))"""
PAPER_FITS = (
    "(({left, right}) => left > 0 && right < innerWidth)(document.querySelector('.paper').getBoundingClientRect())"
)


def node(node_id):
    return f'[data-node="{node_id}"]'


def play_on(tab):
    """Reads every line and wins every fight, until there is something else to do."""
    while True:
        if isinstance(fight := tab.save.state.activity, Fight):
            tab.give(f".move.{counter(fight.plan)}")
        elif onward := next(filter(tab.shows, CONTINUE), None):
            tab.give(onward)
        else:
            return


@pytest.mark.long
@pytest.mark.parametrize("engine", [WebKit, Firefox])
def test_the_prologue_is_played_through_a_lost_line(engine, server, tmp_path):
    with engine() as browser, Line(server.port) as line:
        browser.start(tmp_path, 390, 844)
        tab, url = DrivenTab(browser, server), f"http://127.0.0.1:{line.port}/"
        tab.open(url)
        tab.resume(new_game(shipped(), seed=1), url)

        tab.press("#letter input")
        tab.until("document.activeElement.selectionEnd > document.activeElement.selectionStart")
        tab.type("Alexander Montgomery")
        assert browser.evaluate(PAPER_FITS)
        tab.give("#letter .chunky", ".arrow.right")
        tab.until(f"{TERRAIN_COLOURS} > 50")
        tab.give(node("p1"), node("p2"), node("ambush"), ".arrow.right")
        play_on(tab)

        tab.give(node("stragglers"))
        tab.press(".tool.bag")
        tab.press('.tile[data-key="pot-lid"]')
        assert tab.text("dialog[open] .card h3") == "Pot Lid"
        line.reset()
        tab.until("document.body.dataset.link === 'offline'")
        tab.until("document.body.dataset.link === 'online'")
        tab.give("dialog[open] .deeds button")
        tab.press("dialog[open] .close")

        for fight in ("stragglers", "boss"):
            tab.give(node(fight))
            play_on(tab)
        tab.give(".arrow.right")

        hero = tab.save.state.hero
        assert (hero.name, hero.worn["shield"], tab.errors) == ("Alexander Montgomery", "pot-lid", [])
        assert "Forest" in tab.text("#goal")
