"""Runs in the Wilds, from the gate to the way home."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.layout.faults import SIZES
from tests.support.buttons import buttons
from tests.support.server import Server
from tests.support.shipped import shipped
from tests.support.shipped_wilds import arrived_at, at_the_gate, running
from tests.support.wilds import nodes_of
from webapp.catalog.loading.loader import load_catalog
from webapp.folders import SHIPPED_CONTENT
from webapp.game.combat.attacks import beaten_by, counter
from webapp.game.commands import (
    Choose,
    Continue,
    EndRun,
    Enter,
    GoHome,
    Pick,
    ResumeRun,
    RunAway,
    StartDaily,
    StartRun,
    Walk,
)
from webapp.game.state import BossBeaten, Campfire, Chest, Draft, Gate, Loot, Pedlar
from webapp.game.views.build import view_of
from webapp.game.wilds.road_layout import GUARDIAN

SCREENSHOTS = Path(__file__).parents[2] / "build/wilds"
START = StartRun("errand-runner", 1)
SHORT = {
    "depths": 2,
    "encounters": 0,
    "stops": {"elite": 0, "campfire": 4, "pedlar": 4, "event": 0},
    "guardian": {"name": "Feral {foe}", "health": 50, "pay": 1000},
    "boss": {"health": 30},
}
# The stops whose middle is off the screen or under something else, or that are too small for a finger.
HARD_TO_PRESS = """() => [...document.querySelectorAll('.map-node[data-role]:not([data-role=guardian])')]
    .filter((node) => {
        const {x, y, width, height} = node.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2) !== node || Math.min(width, height) < 48;
    })
    .map((node) => node.dataset.node)"""


def open_the_gate(tab):
    tab.do(Enter())
    while not isinstance((state := tab.state).activity, Gate):
        tab.do(buttons(view_of(tab.content, state))[0])


def next_command(state, view, roles_seen):
    """Plays with sight of the foe's next pick, and makes for the kinds of stop that it has not seen."""
    if view.fight and not view.overlay:
        plan = state.fight.plan
        winner = beaten_by(plan) if view.fight.reversed_triangle else counter(plan)
        return Pick(plan if winner == view.fight.barred else winner)
    match state.activity:
        case Draft() | Campfire():
            return Choose(0)
        case Pedlar():
            wares = enumerate(view.overlay.wares)
            affordable = (Choose(at) for at, it in wares if it.relic and not it.sold and it.price <= view.run.purse)
            return next(affordable, Continue())
        case Chest():
            return Pick("sword")
        case Loot():
            return Continue()
        case None if onward := [name for name, node in view.map.nodes.items() if node.reachable]:
            return Walk(min(onward, key=lambda name: view.map.nodes[name].role in roles_seen))
    return buttons(view)[0]


def play_to_the_boss(tab, pictures):
    """Plays a run until it is won, and looks at each kind of screen once. Returns their names."""
    seen, roles, findings = set(), set(), []
    while not isinstance((state := tab.state).activity, BossBeaten):
        view = view_of(tab.content, state)
        if view.map:
            roles.add(view.map.nodes[view.map.here].role)
        if view.map and not view.overlay:
            hearts = f"{view.run.hearts} of {view.run.full_hearts} hearts"
            expect(tab.page.locator("#run-plate").get_by_role("img", name=hearts)).to_be_visible()
        if (name := view.overlay.__struct_config__.tag if view.overlay else view.screen) not in seen:
            seen.add(name)
            tab.finish_line()
            tab.page.screenshot(path=pictures / f"{name}.png")
            findings += [f"{name}: {finding}" for finding in tab.serious_findings() + tab.small_targets()]
        tab.do(next_command(state, view, roles))
    assert findings == []
    return seen


@pytest.mark.parametrize(
    ("touch", "changes"),
    [
        pytest.param(True, SHORT, marks=pytest.mark.long, id="phone-short"),
        pytest.param(True, {}, marks=pytest.mark.soak, id="phone"),
        pytest.param(False, SHORT, marks=pytest.mark.soak, id="desktop-short"),
    ],
)
def test_a_whole_run_is_won_and_opens_a_tier_and_a_kit(new_tab, tmp_path, touch, changes):
    folder = shutil.copytree(SHIPPED_CONTENT, tmp_path / "content")
    settings = folder / "wilds.json"
    settings.write_text(json.dumps(json.loads(settings.read_text()) | changes))
    with Server(tmp_path, "--content", folder) as server:
        tab = new_tab(on=server, touch=touch)
        tab.content = load_catalog(folder).content
        tab.hurried().resume(at_the_gate(tab.content).state)
        tab.choose("kit-fencer")
        expect(tab.page.get_by_text("Win tier 1 to unlock.")).to_be_visible()
        expect(tab.button("Set out")).to_have_count(0)
        tab.do(START)

        seen = play_to_the_boss(tab, SCREENSHOTS / ("phone" if touch else "desktop"))
        assert {"map", "combat", "victory", "draft", "campfire", "pedlar"} <= seen
        expect(tab.page.locator(".run-unlocked")).to_contain_text(["Tier 2 unlocked", "New kit: Fencer"])
        tab.do(EndRun())
        expect(tab.page.get_by_role("img", name=f"Depth {tab.content.wilds.depths}", exact=True)).to_be_visible()
        assert (tab.state.tiers_won, tab.errors) == (1, [])


@pytest.mark.soak
def test_the_daily_run_can_be_left_and_resumed_but_tried_only_once(new_tab):
    player = at_the_gate()
    player.state.tiers_won = 1
    tab = new_tab(touch=False).hurried().resume(player.state)
    tab.do(StartDaily())
    tab.do(GoHome())
    expect(tab.page.locator("#run-plate")).to_be_hidden()
    open_the_gate(tab)
    tab.open().do(ResumeRun())
    assert tab.state.run.day

    tab.do(EndRun())
    with tab.page.expect_popup() as opened:
        tab.press(tab.page.get_by_role("link", name="Leaderboard"))
    expect(opened.value.get_by_role("row", name="You").first).to_be_visible()
    opened.value.close()
    tab.do(Continue())
    open_the_gate(tab)
    tab.choose("tab-daily")
    expect(tab.page.get_by_text("You reached depth 1")).to_be_visible()
    expect(tab.button("Use my try")).to_have_count(0)
    assert tab.serious_findings() == []

    tab.choose("tab-fresh")
    tab.do(StartRun("fencer", 2))
    assert (tab.state.run.kit, tab.state.run.tier, tab.errors) == ("fencer", 2, [])


def test_every_stop_is_in_sight_from_the_entry_and_a_far_one_says_what_it_is(new_tab):
    player = running()
    tab = new_tab().resume(player.state)
    for width, height, _ in (*SIZES, (390, 844, 1)):
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.until(f"!({HARD_TO_PRESS})().length")

    tab.press(tab.node(GUARDIAN))
    expect(tab.page.locator(".map-bubble")).to_contain_text("every road leads to it")
    assert tab.state.node == player.state.node


def test_keys_take_a_road_and_a_relic_and_escape_throws_nothing_away(new_tab):
    player = running()
    player.state.stack.append(Draft(("whetstone", "umbrella")))
    tab = new_tab(touch=False).hurried().resume(player.state)
    tab.press(tab.button("Bag"), "b")
    expect(tab.page.get_by_role("dialog", name="Bag")).to_contain_text("Sticking Plaster")
    for key in "Escape", "Escape", "Space":
        tab.press(tab.page.get_by_role("dialog", name="Take one relic"), key)
    tab.do(Choose(1))
    expect(tab.page.locator("#run-plate").get_by_role("img", name="Umbrella")).to_be_visible()

    version = tab.save.version
    tab.page.keyboard.press("ArrowDown")
    tab.until(f"document.body.dataset.version > {version}")
    assert tab.state.node == nodes_of(player)[player.state.node].links[-1]


@pytest.mark.soak
def test_relics_are_listed_in_a_fight_and_running_from_a_guardian_asks_first(new_tab):
    player = arrived_at("guardian")
    player.state.run.relics = tuple(shipped().relics)
    tab = new_tab().hurried().resume(player.state)
    tab.press(tab.button("Your run and its relics"))
    expect(tab.page.locator(".relic-line")).to_have_count(len(shipped().relics))
    tab.press(tab.button("Close"))

    tab.press(tab.button("Run Away"))
    tab.press(tab.button("Keep fighting"))
    assert tab.state.fight
    tab.do(RunAway())
    expect(tab.page.get_by_role("dialog")).not_to_contain_text("You lost nothing")
    while tab.state.run:
        tab.do(Continue())
    expect(tab.page.get_by_role("dialog", name="Out of the Wilds")).to_be_visible()
