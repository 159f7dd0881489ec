"""Faults that players have reported in games like this one."""

import pytest
from playwright.sync_api import expect
from sqlalchemy import update

from tests.support.server import Server
from tests.support.shipped import fighting, moment, shipped
from tests.support.tab import Tab
from webapp.game.commands import Choose, Continue, Pick, Sign
from webapp.game.engine import copy_of
from webapp.game.state import Chest, Prize, Shopping, Victory
from webapp.game.views.build import view_of
from webapp.store.db.tables import games

pytestmark = pytest.mark.long

LETTER_BOXES = """() => [...document.querySelectorAll('.balloon, .words span')]
    .map((box) => [box.offsetLeft, box.offsetTop, box.offsetWidth, box.offsetHeight])"""


def at(kind):
    return moment(lambda state: isinstance(state.activity, kind))


def long_line():
    def is_long(state):
        scene = view_of(shipped(), state).scene
        return scene and scene.line and not scene.choices and sum(len(span.text) for span in scene.line.spans) > 70

    return moment(is_long)


def slow_reader(new_tab, **options):
    tab = new_tab(**options)
    tab.page.add_init_script("""localStorage.setItem('sss-preferences', '{"speed": 0.05}')""")
    return tab.resume(long_line())


def rich_shopper():
    state = copy_of(moment(lambda s: isinstance(s.activity, Shopping) and shipped().shops[s.activity.shop].buys))
    state.hero.coins = 999
    return state


@pytest.mark.parametrize(
    ("state", "name"),
    [(lambda: at(Victory), "Continue"), (lambda: at(Chest), "Sword"), (rich_shopper, "Buy")],
    ids=["Continue", "a chest", "a purchase"],
)
def test_a_double_click_counts_once(new_tab, state, name):
    tab = new_tab(touch=False).resume(state())
    tab.finish_line()
    tab.button(name).last.dblclick(delay=60)
    tab.rest()
    assert tab.save.version == 2


def test_two_fingers_on_two_attacks_play_one_round(new_tab):
    tab = new_tab().resume(fighting("sprigand-boss"))
    tab.page.evaluate("for (const move of document.querySelectorAll('.move')) move.click()")
    tab.rest()
    assert (tab.state.fight.round, tab.save.version) == (2, 2)


def test_a_finger_that_hurries_a_round_does_not_press_the_button_that_appears_under_it(new_tab):
    tab = new_tab().resume(fighting("sprigand-boss"))
    page, box = tab.page, tab.button("Run Away").bounding_box()
    device = page.context.new_cdp_session(page)
    device.send("Animation.setPlaybackRate", {"playbackRate": 0})
    tab.press(tab.button("Sword"))
    tab.until("document.querySelector('.pick') && !document.body.matches('.settling')")
    finger = {"x": box["x"] + 30, "y": box["y"] + 20}
    device.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    tab.rest()
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_timeout(200)
    tab.rest()
    assert (tab.save.version, tab.state.fight.round) == (2, 2)


def test_pressing_space_through_the_overlays_takes_no_prize(new_tab):
    tab = new_tab(touch=False).resume(at(Prize))
    tab.page.keyboard.press("Space")
    tab.rest()
    assert tab.save.version == 1
    tab.do(Choose(1))


def test_an_old_tab_cannot_undo_newer_progress_and_catches_up(new_tab, server):
    tab = new_tab().resume(fighting("shield-sprigand"))
    assert server.saves.commit(tab.ref, tab.save, fighting("sprigand-boss"))
    tab.press(tab.button("Sword"))
    expect(tab.page.locator("#foe-plate")).to_contain_text("Sprigand Boss")
    expect(tab.page.get_by_role("status")).to_contain_text("Caught up")
    assert tab.state == fighting("sprigand-boss")


def test_a_second_tab_follows_along_and_a_reload_resumes_mid_fight(new_tab, server):
    first = new_tab().resume(fighting("shield-sprigand"))
    second = Tab(first.page.context, server, shipped(), touch=True).open()
    first.page.bring_to_front()
    first.do(Pick("sorcery"))
    for tab in second, first.open():
        expect(tab.page.get_by_role("img", name="Shield Sprigand: 1 of 2 hearts")).to_be_visible()


def test_the_page_says_when_the_server_is_killed_and_recovers_by_itself(new_tab, tmp_path):
    with Server(tmp_path) as server:
        tab = new_tab(on=server).resume(fighting("shield-sprigand"))
        tab.do(Pick("sorcery"))
        server.kill()
        expect(tab.page.get_by_role("status")).to_contain_text("No connection")
        tab.press(tab.button("Sword"))
        server.start()
        expect(tab.page.get_by_role("status")).to_be_empty()
        tab.rest()
        assert tab.save.version == 2
        tab.do(Pick("sorcery"))
        expect(tab.page.get_by_role("dialog")).to_contain_text("Victory!")


def test_a_tap_on_an_unfinished_line_never_skips_it(new_tab):
    tab = slow_reader(new_tab)
    tab.press(tab.button("Continue"))
    tab.rest()
    assert tab.save.version == 1


def test_holding_hurries_a_line_without_moving_a_word_selecting_or_going_on(new_tab):
    tab = slow_reader(new_tab, touch=False)
    page = tab.page
    page.evaluate("document.fonts.ready")
    before = page.evaluate(LETTER_BOXES)
    assert page.locator(".untyped").count() > 40
    page.mouse.move(500, 150)
    page.mouse.down()
    page.mouse.move(800, 200)
    expect(page.locator(".untyped")).to_have_count(0)
    page.mouse.up()
    tab.rest()
    assert (page.evaluate(LETTER_BOXES), page.evaluate("String(getSelection())"), tab.save.version) == (before, "", 1)
    tab.do(Continue())


def test_news_for_a_hidden_tab_is_shown_and_not_performed(new_tab, server):
    hidden = new_tab().resume(fighting("sprigand-boss"))
    hidden.page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    playing = Tab(hidden.page.context, server, shipped(), touch=True).open()
    playing.do(Pick("sword"))
    hearts = playing.page.locator(".hearts").evaluate_all("(rows) => rows.map((row) => row.ariaLabel)")
    for label in hearts:
        expect(hidden.page.get_by_role("img", name=label)).to_be_attached()
    assert (hidden.page.locator(".pick").count(), playing.page.locator(".pick").count()) == (0, 2)


def test_a_name_shows_exactly_as_typed(new_tab):
    name = "<b>Zoë[red]{hero}👩‍🚀"
    tab = new_tab().open()
    tab.do(Sign(name))
    for state, place in (fighting("shield-sprigand"), ".name >> nth=0"), (moment(hero_speaks), ".who"):
        named = copy_of(state)
        named.hero.name = tab.state.hero.name
        expect(tab.resume(named).page.locator(f"#theatre {place}")).to_have_text(name)


def hero_speaks(state):
    scene = view_of(shipped(), state).scene
    return scene and scene.line and scene.line.actor == "hero"


def test_an_unreadable_save_is_reported_and_left_alone(new_tab, server):
    tab = new_tab().resume(fighting("shield-sprigand"))
    with server.saves.engine.begin() as connection:
        connection.execute(update(games).where(games.c.id == tab.ref.game).values(state=b"{torn"))
    expect(tab.open().page.get_by_role("dialog")).to_contain_text("Your save cannot be read")
    assert tab.save.unreadable
    tab.press(tab.button("New Game"))
    expect(tab.page.get_by_label("Your name")).to_be_visible()
