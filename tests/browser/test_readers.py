"""The game for other eyes: zoom, text size, reduced motion, battle speed, forced colours and screen readers."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.layout.moments import telling
from tests.support.shipped import fighting, moment, shipped, story
from tests.support.shipped_wilds import running
from webapp.game.commands import Pick

LOOPING = "document.getAnimations().filter((each) => each.effect.getTiming().iterations === Infinity).length"
WATCH_ANIMATIONS = """() => {
    const {animate} = Element.prototype;
    window.started = [];
    Element.prototype.animate = function (...options) {
        started.push(animate.apply(this, options));
        return started.at(-1);
    };
}"""


def text_px(tab, selector):
    """The size of some words, in the screen's own pixels."""
    return tab.page.locator(selector).evaluate("(it) => parseFloat(getComputedStyle(it).fontSize) * devicePixelRatio")


def letter_px(tab):
    return text_px(tab, ".paper")


def open_settings(tab):
    tab.press(tab.button("Menu"))
    tab.press(tab.button("Reading and motion"))
    return tab.page


def colour_in(part):
    picture = Image.open(BytesIO(part.screenshot())).convert("RGB")
    return picture.getpixel((picture.width // 2, picture.height // 2))


def on_the_road():
    return moment(lambda state: state.node == "p2" and not state.stack)


@pytest.mark.long
@pytest.mark.parametrize(
    ("touch", "width", "height", "zoom", "growth"),
    [(False, 1280, 720, 2, 2), (False, 1920, 1080, 2, 1.6), (True, 400, 850, 1.25, 1.2)],
)
def test_zooming_enlarges_the_text(new_tab, touch, width, height, zoom, growth):
    def zoomed(times):
        viewport = {"width": round(width / times), "height": round(height / times)}
        return letter_px(new_tab(touch=touch, viewport=viewport, device_scale_factor=times).open())

    assert round(zoomed(zoom) / zoomed(1), 2) >= growth


def test_the_browsers_font_size_and_the_menu_enlarge_the_text(new_tab):
    tab = new_tab().open()
    usual = letter_px(tab)
    open_settings(tab)
    tab.press(tab.button("Largest"))
    assert (tab.serious_findings(), tab.small_targets()) == ([], [])
    assert letter_px(tab.open()) == pytest.approx(usual * 1.5, rel=0.01)

    other = new_tab()
    other.page.context.new_cdp_session(other.page).send("Page.setFontSizes", {"fontSizes": {"standard": 20}})
    assert letter_px(other.open()) == pytest.approx(usual * 1.25, rel=0.01)


@pytest.mark.long
def test_the_menu_reduces_motion_and_sets_the_battle_speed(new_tab):
    tab = new_tab(motion=True).resume(fighting("shield-sprigand"))
    assert tab.page.evaluate(LOOPING) > 0
    page = open_settings(tab)
    tab.press(tab.button("Reduced"))
    page.get_by_label("Battle speed").fill("2")
    assert page.evaluate(LOOPING) == 0

    tab.open().page.evaluate(WATCH_ANIMATIONS)
    assert page.evaluate(LOOPING) == 0
    tab.do(Pick("shield"))
    assert page.evaluate("Math.max(...started.map((each) => each.playbackRate))") == 2


@pytest.mark.long
def test_a_fights_hints_and_plain_pages_follow_the_menus_settings(new_tab):
    tab = new_tab(motion=True).hurried()

    def read_a_plain_page():
        tab.page.goto(f"{tab.server.url}play/unknown")
        motion = tab.page.locator(".crest .icon").evaluate("(it) => getComputedStyle(it).animationName")
        return text_px(tab, ".aside"), motion

    usual_words, usual_motion = read_a_plain_page()
    usual_tell = text_px(tab.resume(telling("sprigand-queen", 0, "sword")), ".omen.tell")
    for name in "Menu", "Reading and motion", "Reduced", "Largest":
        tab.page.get_by_role("button", name=name).click()  # which waits for a dialog to stop growing
    assert text_px(tab, ".omen.tell") > usual_tell * 1.3
    assert usual_motion != "none"
    assert read_a_plain_page() == (pytest.approx(usual_words * 1.5, rel=0.01), "none")


def test_forced_colours_keep_outlined_words_bars_and_swatches(new_tab):
    tab = new_tab(forced_colors="active", color_scheme="dark").resume(on_the_road())
    page = tab.page
    strokes = page.locator(".inked").evaluate_all(
        "(all) => all.map((it) => getComputedStyle(it).webkitTextStrokeWidth)"
    )
    assert set(strokes) == {"0px"}
    tab.press(tab.button("Menu"))
    expect(tab.button("Normal")).to_have_css("outline-style", "double")
    swatches = page.get_by_role("button", name="Hair").all()
    assert len({colour_in(swatch) for swatch in swatches}) == len(shipped().game.hero.palettes["hair"])

    tab.resume(moment(lambda state: state.fight and shipped().enemies[state.fight.enemy].health > 12))
    red, green, blue = colour_in(page.locator(".foe .health .track"))
    assert red > max(green, blue) + 50


@pytest.mark.long
def test_forced_colours_put_a_plate_behind_a_runs_hearts(new_tab):
    tab = new_tab(forced_colors="active", color_scheme="light").resume(running().state)
    figure = Image.open(BytesIO(tab.page.locator(".run-hearts b").screenshot())).convert("RGB")
    assert {(0, 0, 0), (255, 255, 255)} <= {colour for _, colour in figure.getcolors(2**24)}


def test_a_screen_reader_hears_each_nodes_kind_and_roads(new_tab):
    tab = new_tab().resume(on_the_road())
    here, ahead = (tab.page.locator(f'[data-node="{node}"]').get_attribute("aria-label") for node in ("p2", "ambush"))
    assert all(words in here for words in ("Path", "you are here", "Roads lead to", "Rustling Bushes"))
    assert all(words in ahead for words in ("Encounter", "a creature bars the way"))


def test_a_screen_reader_can_tell_every_node_from_the_others(new_tab):
    tab = new_tab().resume([state for state in story() if state.map == "hollow" and not state.stack][-1])
    labels = tab.page.locator("[data-node]").evaluate_all("(all) => all.map((it) => it.ariaLabel)")
    names = [label.replace(".", ",").split(",")[0] for label in labels]
    assert sum(name.startswith("Path") for name in names) > 1
    assert len(set(names)) == len(names)
