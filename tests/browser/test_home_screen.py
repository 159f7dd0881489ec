"""The game as an app on a phone."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.support.shipped import shipped
from tests.support.tab import PHONE, Tab
from webapp.game.commands import Sign
from webapp.studio.jumping.start import JumpStart, state_after

# Headless Chromium cannot open an installed app.
AS_AN_APP = "{ const real = matchMedia; matchMedia = (query) => real(query.replace('standalone', 'browser')) }"
NOTCHED = {"left": 47, "right": 47, "bottom": 21}


def test_chromium_finds_the_game_installable_but_not_the_studio(browser, server, tmp_path):
    # Nothing can be installed from a private window, which is what other tests' tabs are.
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    options = {"executable_path": path, "args": ["--disable-background-networking"]}
    with browser.browser_type.launch_persistent_context(tmp_path, reduced_motion="reduce", **options) as context:
        tab = Tab(context, server, shipped(), touch=False).open()
        devtools = context.new_cdp_session(tab.page)
        assert devtools.send("Page.getAppManifest")["errors"] == []
        assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        assert tab.errors == []
        tab.page.goto(f"{server.url}studio")
        assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]


@pytest.mark.long
def test_an_app_with_cookies_of_its_own_brings_the_game_from_the_browser(new_tab):
    browsing, app = new_tab().open(), new_tab()
    expect(browsing.button("Bring my game here")).to_have_count(0)
    browsing.do(Sign("Ann"))
    code = browsing.page.request.post(f"{browsing.server.url}your-game/key", data={}).json()["code"]

    app.page.add_init_script(AS_AN_APP)
    app.press(app.open().button("Bring my game here"))
    app.page.get_by_role("textbox", name="Private key").fill(code)
    app.press(app.button("Continue"))
    expect(app.page.locator("dialog[open] .green:focus")).to_have_text("Switch")
    with app.page.expect_navigation():
        app.press(app.button("Switch"))
    assert app.state.hero.name == "Ann"


@pytest.mark.long
def test_the_menu_fits_a_notched_phone_on_its_side(new_tab):
    tab = new_tab(viewport={"width": 844, "height": 390})
    tab.page.context.new_cdp_session(tab.page).send("Emulation.setSafeAreaInsetsOverride", {"insets": NOTCHED})
    tab.press(tab.open().button("Menu"))
    assert tab.page.locator(".settings").evaluate("(menu) => menu.scrollHeight - menu.clientHeight") == 0
    box = tab.page.locator("dialog[open]").bounding_box()
    assert box["x"] >= NOTCHED["left"]
    assert box["y"] + box["height"] <= 390 - NOTCHED["bottom"]


@pytest.mark.long
def test_the_largest_foe_stands_wholly_on_a_phones_screen(new_tab):
    enemies = shipped().enemies
    largest = max(enemies, key=lambda enemy: enemies[enemy].look.size)
    tab = new_tab().resume(state_after(shipped(), JumpStart(fight=largest, story=False)))
    hero, foe = sorted((actor.bounding_box() for actor in tab.page.locator(".actor").all()), key=lambda box: box["x"])
    assert hero["x"] >= 0
    assert foe["x"] + foe["width"] <= PHONE["viewport"]["width"]
