import pytest
from playwright.sync_api import expect

from tests.support.folders import sample, write
from tests.support.languages import translate
from tests.support.server import Server
from tests.support.shipped import fighting, story
from tests.support.tab import Tab
from webapp.game import commands
from webapp.game.engine import copy_of

pytestmark = pytest.mark.long

RUSSIAN = {"[gold]Zoë[/]? Привет, 你好, {hero}!": "Здравствуй, {hero}!", "Well?": "Итак?", "Menu": "Меню"}


def test_a_player_changes_language_mid_line_while_another_tab_keeps_its_own(new_tab, tmp_path):
    files = sample()
    files["scenes/opening.json"]["steps"].append({"call": "inn"})
    folder = write(tmp_path / "content", files)
    po = translate(folder, "ru", RUSSIAN.get, "--interface")
    with Server(tmp_path, "--content", folder, command="dev") as server:
        tab = new_tab(on=server).open()
        tab.do(commands.Sign("Ann"))
        other = Tab(tab.page.context, server, None, touch=True).open()
        ref, save = tab.ref, tab.save

        for name in ("Menu", "English"):
            tab.press(tab.button(name))
        expect(tab.button("Русский")).to_be_visible()
        assert tab.small_targets() == []
        tab.press(tab.button("Русский"))
        expect(tab.page.locator("html[lang=ru] .words")).to_have_text("Здравствуй, Ann!")
        expect(tab.button("Меню")).to_be_visible()
        assert server.saves.load(ref) == save

        tab.press(tab.button("Continue"))
        expect(tab.page.locator(".words")).to_have_text("Итак?")
        expect(other.page.locator("html[lang=en] .words")).to_have_text("Well?")

        po.write_bytes(po.read_bytes().replace("Итак?".encode(), "И что?".encode()))
        expect(tab.page.locator(".words")).to_have_text("И что?")
        assert tab.errors == other.errors == []


# The typed letters of a line, in the order that they stand from left to right, row by row.
AS_SEEN = """() => [...document.querySelectorAll('.words span span')]
    .map((piece) => [piece.getBoundingClientRect(), piece.textContent])
    .sort(([a], [b]) => (Math.abs(a.top - b.top) > a.height / 2 ? a.top - b.top : a.left - b.left))
    .map(([, letters]) => letters)"""


def test_a_line_is_laid_out_by_the_rules_of_its_scripts(new_tab, tmp_path):
    seen = {
        "{hero}! Two parcels.": [*"הנד!Twoparcels."],
        "For {hero} 2 [shout]go[/]": [*"Forהנד2go"],
        "مرحبا يا [gold]Bo[/]!": ["!", "B", "o", "يا", "مرحبا"],
        "e\u0301👨‍👩‍👧🇵🇱雨": ["é", "👨‍👩‍👧", "🇵🇱", "雨"],
    }
    files = sample()
    files["scenes/opening.json"]["steps"] += [f"uncle: {words}" for words in seen]
    with Server(tmp_path, "--content", write(tmp_path / "content", files)) as server:
        tab = new_tab(on=server, touch=False).hurried()
        tab.page.add_init_script("delete Intl.Segmenter")
        tab.open().do(commands.Sign("דנה"))
        for words, pieces in seen.items():
            assert tab.page.evaluate(AS_SEEN) == pieces, words
            tab.do(commands.Continue())
        assert tab.errors == []


def test_arabic_mirrors_the_controls_but_not_the_fighters_and_counts_in_its_own_way(new_tab):
    def is_left_of(first, second):
        return tab.page.locator(first).bounding_box()["x"] < tab.page.locator(second).bounding_box()["x"]

    state = copy_of(next(state for state in story() if not state.stack))
    state.hero.coins = 2
    tab = new_tab(locale="ar-EG").resume(state)
    assert is_left_of("#corner", "#purse")
    expect(tab.page.locator("#purse").get_by_label("عملتان")).to_be_visible()
    tab.press(tab.button("القائمة"))
    tab.press(tab.button("العربية"))
    expect(tab.page.locator(".languages")).to_contain_text("نموذجُ ذكاء اصطناعي")

    tab.resume(fighting("shield-sprigand"))
    assert is_left_of("#hero-plate", "#foe-plate")
    tab.page.context.new_cdp_session(tab.page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    tab.press(tab.page.locator(".move.sorcery"))
    # Read from the right: Shield loses to Sorcery.
    expect(tab.page.locator("#verdict > *")).to_have_text(["السحر", "يخسر أمام", "الترس"])
    assert tab.errors == []


def test_polish_letters_are_in_the_games_font_which_is_fetched_only_for_them(new_tab):
    tab = new_tab().open()
    fetched = "performance.getEntriesByType('resource').filter(({name}) => name.endsWith('.woff2')).length"
    assert tab.page.evaluate(fetched) == 1
    tab.page.locator(".paper small").evaluate("(hint) => { hint.textContent = 'Zażółć gęślą jaźń ĄĆĘŁŃŚŹŻ' }")
    tab.until(f"{fetched} === 2 && document.fonts.status === 'loaded'")
    devtools = tab.page.context.new_cdp_session(tab.page)
    root = devtools.send("DOM.getDocument")["root"]["nodeId"]
    hint = devtools.send("DOM.querySelector", {"nodeId": root, "selector": ".paper small"})
    devtools.send("CSS.enable")
    assert {font["isCustomFont"] for font in devtools.send("CSS.getPlatformFontsForNode", hint)["fonts"]} == {True}
