"""Other keyboards, the Back button, gamepads and real fingers."""

import pytest
from playwright.sync_api import expect

from tests.support.devices import Fingers, Gamepad, press_key
from tests.support.shipped import fighting, moment, shipped, story
from tests.support.shipped_wilds import arrived_at
from tests.support.tab import SILENCE
from webapp.game.combat.attacks import counter
from webapp.game.commands import Pick
from webapp.game.engine import copy_of
from webapp.game.state import Loot, Prize
from webapp.game.views.build import view_of

pytestmark = pytest.mark.long

OPEN = "dialog[open]"
SLOW = "{ const later = setTimeout; setTimeout = (then, ms) => later(then, ms > 300 && ms < 400 ? ms * 6 : ms) }"
GUARDED = "history.state?.overPanel"
# What each layout types with the keys for the first attack, the bag and the menu, and where those keys lie.
LAYOUTS = {
    "AZERTY": [("&", "Digit1"), ("b", "KeyB"), ("m", "Semicolon")],
    "Russian": [
        ("1", "Digit1"),
        ("\N{CYRILLIC SMALL LETTER I}", "KeyB"),
        ("\N{CYRILLIC SMALL LETTER SOFT SIGN}", "KeyM"),
    ],
}


def on_the_map():
    return [state for state in story() if state.map == "forest" and not state.stack][-1]


def has_foe_page(state):
    fight = state.fight and view_of(shipped(), state).fight
    return fight and fight.page


def slowed(tab):
    """Stretches the page's short pauses, so that taps from a busy machine still come fast by the page's clock."""
    tab.page.add_init_script(f"{SILENCE}; {SLOW}")
    return tab


def offered(*activities):
    state = copy_of(on_the_map())
    state.stack.extend(activities)
    return state


def unowned_gear():
    owned = on_the_map().hero.items
    return tuple(name for name, item in shipped().items.items() if item.slot == "sword" and name not in owned)[:3]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_shortcuts_open_and_close_on_any_layout(new_tab, layout):
    attack, bag, menu = LAYOUTS[layout]
    tab = new_tab(touch=False).hurried().resume(moment(has_foe_page))
    for key, kind in (bag, "foe"), (menu, "menu"):
        press_key(tab.page, *key)
        expect(tab.page.locator(OPEN)).to_have_attribute("data-kind", kind)
        press_key(tab.page, *key)
        expect(tab.page.locator(OPEN)).to_have_count(0)
    press_key(tab.page, ",", "KeyM")  # AZERTY's comma lies where M does elsewhere
    press_key(tab.page, *attack)
    tab.until("document.body.dataset.version == 2")
    expect(tab.page.locator('dialog[open][data-kind="menu"]')).to_have_count(0)


def test_m_is_only_a_letter_in_a_note_and_closes_the_menu_from_a_slider(new_tab):
    tab = new_tab(touch=False).hurried().resume(on_the_map())
    tab.press(tab.button("Menu"), "m")
    tab.page.get_by_role("slider").first.press("m")
    expect(tab.page.locator(OPEN)).to_have_count(0)
    tab.press(tab.button("Menu"), "m")
    tab.press(tab.page.locator('[data-key="note"]'))
    tab.page.locator("textarea").press_sequentially("mm")
    expect(tab.page.locator("textarea")).to_have_value("mm")


def test_two_arrows_together_cross_the_lake_diagonally(new_tab):
    state = copy_of(on_the_map())
    state.map, state.node = "lakeyrinth", "buoy-1"
    state.visited |= {"lakeyrinth/buoy-1"}
    tab = new_tab(touch=False).hurried().resume(state)
    tab.run_script("""for (const type of ["keydown", "keyup"])
        for (const key of ["ArrowUp", "ArrowRight"]) dispatchEvent(new KeyboardEvent(type, {key}))""")
    tab.until("document.body.dataset.version == 2")
    tab.rest()
    assert tab.state.node == "buoy-4"
    tab.page.keyboard.press("ArrowLeft")
    tab.until("document.body.dataset.version == 3")
    assert tab.state.node == "buoy-3"


def test_back_closes_each_panel_and_then_leaves(new_tab):
    tab = new_tab().hurried().resume(on_the_map())
    page = tab.page
    for name in "Bag", "Menu":
        tab.press(tab.button(name))
        tab.until(GUARDED)
        page.evaluate("history.back()")
        expect(page.locator(OPEN)).to_have_count(0)
        assert page.url.startswith(tab.server.url)
    for _ in range(2):
        tab.press(tab.button("Bag"))
        expect(page.locator(OPEN)).to_be_visible()
        tab.press(tab.button("Close"))
        expect(page.locator(OPEN)).to_have_count(0)
    page.evaluate("history.back()")
    page.wait_for_url("about:blank")


def test_androids_back_cannot_shut_a_prize_away(new_tab):
    tab = new_tab(touch=False).hurried().resume(offered(Prize(unowned_gear())))
    tab.until(GUARDED)
    # An Escape that the page never hears reaches the dialog as Android's Back does.
    tab.run_script("""addEventListener("keydown", (event) => event.stopPropagation(), true);
        addEventListener("cancel", (event) => { window.forced ||= !event.cancelable }, true)""")
    for _ in range(3):
        tab.page.keyboard.press("Escape")
    tab.until("window.forced")
    expect(tab.button("Take").first).to_be_visible()


def test_a_gamepad_signs_the_letter_and_its_code_is_fetched_only_then(new_tab):
    tab, fetched = new_tab(touch=False).hurried(), []
    tab.page.on("request", lambda request: "gamepad" in request.url and fetched.append(request.url))
    tab.open()
    assert not fetched
    pad = Gamepad(tab)
    assert fetched
    pad.press("A")
    tab.until("document.body.dataset.version == 1")
    pad.press("Right")
    tab.until("document.body.dataset.version == 2")


def test_a_gamepad_fights_and_sets_a_slider(new_tab):
    tab = new_tab(touch=False).hurried().resume(fighting("sprigand-boss"))
    page, pad = tab.page, Gamepad(tab)
    pad.press("A", "Right")
    expect(page.locator(".move.shield")).to_be_focused()
    for version in 2, 3:
        pad.press("A")
        tab.until(f"document.body.dataset.version == {version}")
    pad.press("Start")
    slider = page.get_by_role("slider").first
    before = float(slider.input_value())
    for _ in range(5):
        if not page.locator("input:focus").count():
            pad.press("RB")
    pad.press("Left")
    assert page.evaluate("JSON.parse(localStorage['sss-preferences']).music") == pytest.approx(before - 0.1)
    pad.press("B")
    expect(page.locator(OPEN)).to_have_count(0)
    assert tab.errors == []


def test_a_gamepad_takes_a_prize_opens_the_bag_and_walks(new_tab):
    gear = unowned_gear()
    tab = new_tab(touch=False).hurried().resume(offered(Prize(gear)))
    pad = Gamepad(tab)
    pad.press("Down", "RB", "A")
    tab.until("document.body.dataset.version == 2")
    assert [name for name in gear if name in tab.state.hero.items] == [gear[1]]
    if tab.state.stack:
        pad.press("A")
    expect(tab.page.locator(OPEN)).to_have_count(0)
    pad.press("X")
    expect(tab.page.locator(OPEN)).to_have_attribute("data-kind", "bag")
    pad.press("X")
    expect(tab.page.locator(OPEN)).to_have_count(0)
    start, nodes = tab.save, shipped().maps[tab.state.map].nodes
    here = nodes[start.state.node]
    x, y = (to - at for at, to in zip(here.at, nodes[here.links[0]].at, strict=True))
    pad.flick_stick(x / max(abs(x), abs(y)), y / max(abs(x), abs(y)))
    tab.until(f"document.body.dataset.version > {start.version}")
    assert tab.state.node == here.links[0]


def test_a_gamepads_button_for_nerve_buys_nothing_from_the_pedlar(new_tab):
    state = arrived_at("pedlar").state
    state.run.coins, state.run.wounds = 99, 9
    tab = new_tab(touch=False).hurried().resume(state)
    Gamepad(tab).press("Y")
    assert tab.settled_version() == 1
    tab.page.keyboard.press("4")
    assert tab.settled_version() == 2


def test_a_gamepad_reaches_the_controls_of_a_replay_and_of_a_plain_page(new_tab):
    tab = new_tab(touch=False).hurried().resume(fighting("shield-sprigand"))
    page = tab.page
    while not tab.state.fight.ending:
        tab.do(Pick(counter(tab.state.fight.plan)))
    tab.press(tab.button("Replay"))
    page.goto(page.locator(".link-card input").input_value())
    Gamepad(tab).tap("RB", "RB")
    expect(page.locator("#deck .back")).to_be_focused()

    page.goto(f"{tab.server.url}leaderboard")
    Gamepad(tab).tap("RB")
    expect(page.get_by_role("link").first).to_be_focused()


def test_a_long_press_fast_taps_and_two_fingers_each_play_one_round(new_tab):
    tab = slowed(new_tab()).resume(fighting("sprigand-boss"))
    fingers, sword, shield = Fingers(tab.page), tab.page.locator(".move.sword"), tab.page.locator(".move.shield")
    fingers.hold(shield, ms=900)
    assert (tab.settled_version(), tab.page.evaluate("String(getSelection())")) == (2, "")
    fingers.tap(shield, times=3)
    assert tab.settled_version() == 3
    # A browser takes two fingers for a gesture, so they may well press nothing.
    fingers.hold(sword, shield, ms=60)
    version = tab.settled_version()
    assert version in (3, 4)
    fingers.tap(shield)
    assert (tab.settled_version(), tab.page.evaluate("visualViewport.scale")) == (version + 1, 1)


@pytest.mark.parametrize(("kind", "name"), [(Loot, "Continue"), (Prize, "Take")], ids=["loot", "a prize"])
def test_a_double_tap_does_not_also_answer_the_next_card(new_tab, kind, name):
    gear = unowned_gear()
    tab = slowed(new_tab()).resume(offered(kind(gear[::-1]), kind(gear)))
    Fingers(tab.page).tap(tab.button(name).first, times=2)
    assert tab.settled_version() == 2
    expect(tab.page.locator(OPEN)).to_be_visible()
