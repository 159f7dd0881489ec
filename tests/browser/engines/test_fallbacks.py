"""Each test takes from Chromium something that a supported browser lacks, and plays on without it."""

import time
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.folders import sample, write
from tests.support.server import Server
from tests.support.shipped import fighting, moment
from webapp.game.commands import Pick, Sign
from webapp.store.players.links import Links

pytestmark = pytest.mark.long

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 16_4 like Mac OS X) AppleWebKit/605.1.15 Version/16.4 Safari/604.1"
CREAM = (0xFF, 0xFA, 0xF0)
WEEK = 7 * 24 * 3600

NO_POPOVERS = """
    for (const name of ['popover', 'togglePopover', 'showPopover', 'hidePopover']) delete HTMLElement.prototype[name];
    // Only the browser's own styles for a popover go. The page's still find the attribute.
    const plain = new CSSStyleSheet();
    plain.replaceSync('@layer { [popover] { display: block; position: static; inset: auto; margin: 0 } }');
    document.adoptedStyleSheets = [plain];"""
KEEP_SOCKET = """
    WebSocket = class extends WebSocket { constructor(...given) { super(...given); window.socket = this } }"""
# Chromium will not hit-test what lets pointers through.
IS_ON_TOP = """(element) => {
    element.style.pointerEvents = 'auto';
    const {x, y, width, height} = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""
LOSE_LOOSE_INPUTS = "HTMLInputElement.prototype.click = function () { this.isConnected && this.showPicker() }"
CAP_COOKIES = f"""
    const {{get, set}} = Object.getOwnPropertyDescriptor(Document.prototype, 'cookie');
    const capped = (cookie) => set.call(document, cookie + '; max-age={WEEK}');
    Object.defineProperty(document, 'cookie', {{get, set: capped}});"""


def without_css(tab, *features):
    """Misspells these features in every stylesheet, so that the browser does not know them."""

    def misspell(route):
        response = route.fetch()
        css = response.text()
        for feature in features:
            css = css.replace(feature, f"no-{feature}")
        route.fulfill(response=response, body=css)

    tab.page.route("**/*.css", misspell)
    return tab


def with_script(tab, script):
    tab.page.add_init_script(script)
    return tab


def drop_the_line(tab):
    tab.page.context.set_offline(True)
    tab.page.evaluate("socket.close()")
    tab.until("document.body.dataset.link === 'offline'")


def test_without_field_sizing_any_name_stays_on_the_paper_and_the_paper_on_the_screen(new_tab):
    tab = without_css(new_tab(), "field-sizing").open()
    field, paper = tab.page.get_by_label("Your name"), tab.page.locator(".paper")
    for width, height in (320, 568), (390, 844), (568, 320):
        tab.page.set_viewport_size({"width": width, "height": height})
        widths = {}
        for name in ("Al", "Alexander Montgomery", "W" * 200):
            field.fill(name)
            widths[name] = field.bounding_box()["width"]
            assert paper.evaluate("(paper) => paper.querySelector('.greeting').scrollWidth < paper.clientWidth")
            assert 0 < (box := paper.bounding_box())["x"] < box["x"] + box["width"] < width
            is_whole = field.evaluate("(input) => input.scrollWidth <= input.clientWidth")
            assert is_whole or len(name) > 20, (width, name)
        assert widths["Al"] < widths["Alexander Montgomery"] / 2


def test_without_popovers_a_lost_line_is_shown_over_a_dialog_and_comes_back(new_tab):
    tab = with_script(new_tab(), NO_POPOVERS + KEEP_SOCKET).resume(fighting("shield-sprigand"))
    tab.press(tab.button("Menu"))
    expect(tab.button("Close")).to_be_visible()
    tab.rest()
    drop_the_line(tab)
    assert tab.page.locator(".toast").evaluate(IS_ON_TOP)
    tab.press(tab.button("Close"))
    tab.rest()
    assert tab.page.locator(".toast").evaluate(IS_ON_TOP)
    tab.page.context.set_offline(False)
    tab.until("document.body.dataset.link === 'online'")
    tab.do(Pick("sorcery"))


def test_without_popovers_a_copy_wears_its_ribbon(new_tab, server):
    tab = with_script(new_tab(), NO_POPOVERS)
    link = Links(server.saves.engine).make("scratch", fighting("shield-sprigand"), "ann")
    tab.page.goto(f"{server.url}play/{link.id}")
    tab.rest()
    ribbon = tab.page.locator("#ribbon")
    assert (ribbon.evaluate(IS_ON_TOP), ribbon.bounding_box()["y"], tab.errors) == (True, 0, [])


def test_a_notice_that_cannot_be_drawn_does_not_stop_the_reconnection(new_tab):
    tab = with_script(new_tab(), KEEP_SOCKET).open()
    tab.page.evaluate("() => { HTMLElement.prototype.togglePopover = () => { throw new Error('No notice') } }")
    drop_the_line(tab)
    tab.page.context.set_offline(False)
    tab.until("document.body.dataset.link === 'online'")
    assert "No notice" in tab.errors


def test_without_a_segmenter_lines_are_typed(new_tab):
    tab = with_script(new_tab(), "delete Intl.Segmenter")
    tab.resume(moment(lambda state: state.node == "ambush" and getattr(state.activity, "line", None)))
    tab.finish_line()
    expect(tab.page.locator(".words")).not_to_be_empty()
    assert tab.errors == []


def test_without_paint_order_the_outline_does_not_cover_the_letters(new_tab):
    def cream_pixels(tab):
        tab.open().page.evaluate("document.fonts.ready.then(() => {})")
        picture = Image.open(BytesIO(tab.page.locator(".onward .inked").screenshot())).convert("RGB")
        return {colour: count for count, colour in picture.getcolors(2**24)}.get(CREAM, 0)

    old_chrome = without_css(new_tab(), "paint-order", "light-dark")
    assert cream_pixels(old_chrome) == pytest.approx(usual := cream_pixels(new_tab()), rel=0.1)
    assert usual > 100


def test_where_a_loose_file_input_is_lost_the_same_file_can_be_chosen_twice(new_tab, tmp_path):
    tab = with_script(new_tab(), LOSE_LOOSE_INPUTS).resume(fighting("shield-sprigand"))
    (file := tmp_path / "save.json").write_text("not a save")
    for name in ("Menu", "Your game"):
        tab.press(tab.button(name))
    for _ in range(2):
        with tab.page.expect_file_chooser() as chooser:
            tab.press(tab.button("Load a file"))
        with tab.page.expect_response("**/your-game/load"):
            chooser.value.set_files(file)
        expect(tab.page.get_by_role("alert")).not_to_be_empty()


def test_where_a_scripts_cookie_lasts_a_week_the_language_lasts_a_year(new_tab, tmp_path):
    with Server(tmp_path, "--content", write(tmp_path / "content", sample() | {"languages/fr.po": ""})) as server:
        tab = with_script(new_tab(on=server), CAP_COOKIES).open()
        tab.do(Sign("Ann"))
        for name in ("Menu", "English", "Français"):
            tab.press(tab.button(name))
        expect(tab.page.locator("html[lang=fr]")).to_be_attached()
        (cookie,) = (cookie for cookie in tab.page.context.cookies() if cookie["name"] == "language")
        assert cookie["expires"] > time.time() + 52 * WEEK


@pytest.mark.parametrize(("device", "mentions"), [({"user_agent": IPHONE}, 1), ({}, 0)], ids=["iPhone", "another"])
def test_the_menu_tells_only_an_iphone_of_silent_mode(new_tab, device, mentions):
    tab = new_tab(**device).resume(fighting("shield-sprigand"))
    tab.press(tab.button("Menu"))
    expect(tab.page.get_by_label("Music")).to_be_visible()
    assert tab.page.get_by_text("Silent mode").count() == mentions
