"""The studio, as a designer uses it."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.folders import sample, write
from tests.support.server import Server
from tests.support.tab import AXE
from webapp.store.players.saves import GameRef
from webapp.store.playtest.designer_key import issue_token

PUPPET = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 420"><g data-part="root"/></svg>'
# Notes each motion's poses and hurries it, and counts the notes and noises that are begun.
SPY = """
window.poses = new Set();
window.notes = 0;
const { animate } = Element.prototype, { start } = AudioScheduledSourceNode.prototype;
Element.prototype.animate = function (frames, options) {
  if (this.dataset.part === "root") poses.add(JSON.stringify(frames));
  return animate.call(this, frames, { ...options, duration: 1 });
};
AudioScheduledSourceNode.prototype.start = function (...when) { notes++; return start.apply(this, when); };
"""


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path / "content", sample() | {"art/puppets/slime.svg": PUPPET})


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_designer_unlocks_the_studio_jumps_into_a_fight_and_tours_the_gallery(new_tab, folder, tmp_path):
    with Server(tmp_path, "--content", folder) as server:
        key = server.key
        tab = new_tab(on=server, touch=False)
        page = tab.page
        page.add_init_script(SPY)
        page.goto(f"{server.url}studio")
        page.get_by_label("Designer's key").fill(key)
        press(page, "Unlock")

        press(page, "A fight")
        expect(page.get_by_role("combobox", name="Node", exact=True)).to_have_value("inn")
        page.get_by_role("combobox", name="Charm").select_option("charm")
        expect(page.get_by_role("button", name="begun")).to_be_visible()
        page.get_by_role("group", name="Level").get_by_label("More").click()
        page.reload()
        with page.context.expect_page() as opened:
            press(page, "Jump in")
        game = opened.value
        expect(game.locator('body[data-screen="combat"][aria-busy="false"]:not(.settling)')).to_be_attached()
        game.keyboard.press("1")
        expect(game.locator('body[data-version="1"]')).to_be_attached()
        scratch = server.saves.load(GameRef.copy(tab.ref.player, game.url.rpartition("/")[2])).state
        assert (scratch.fight.level, scratch.hero.worn["charm"], scratch.flags) == (2, "charm", {"begun"})
        assert tab.save.version == 0
        game.close()

        page.get_by_role("link", name="Gallery").click()
        press(page, "Slime")
        expect(page.get_by_role("heading", name="Slime")).to_be_visible()
        page.locator(".twelve button").evaluate_all("buttons => buttons.forEach(button => button.click())")
        assert page.evaluate("poses.size") == 12
        press(page, "Voice")
        tab.until("() => notes > 0")
        page.get_by_role("link", name="music").click()
        heard = page.evaluate("notes")
        press(page, "fight")
        tab.until(f"() => notes > {heard + 2}")

        assert [error for error in tab.errors if "401" not in error] == []
        assert key not in server.log.read_text() + page.url


def test_the_one_time_link_lets_one_browser_in_and_stays_out_of_its_history(new_tab, folder, tmp_path):
    with Server(tmp_path, "--content", folder) as server:
        token = issue_token(server.saves.engine)
        first, second = new_tab(on=server).page, new_tab(on=server).page
        for _ in range(2):
            first.goto(f"{server.url}studio/enter#{token}")
            expect(first.locator('body[data-link="online"]')).to_be_attached()
        history = first.context.new_cdp_session(first).send("Page.getNavigationHistory")["entries"]
        assert {entry["url"] for entry in history} == {"about:blank", server.url}
        first.goto(f"{server.url}studio")
        expect(first.get_by_role("link", name="Gallery")).to_be_visible()

        second.goto(f"{server.url}studio/enter#{token}")
        expect(second.get_by_text("That link has been used")).to_be_visible()
        assert second.url == f"{server.url}studio"
        second.get_by_label("Designer's key").fill(server.key)
        press(second, "Unlock")
        expect(second.get_by_role("link", name="Gallery")).to_be_visible()


@pytest.mark.long
@pytest.mark.parametrize("touch", [True, False])
def test_every_tab_follows_an_edit_and_is_accessible(new_tab, folder, tmp_path, touch):
    with Server(tmp_path, "--content", folder, command="dev") as server:
        tab = new_tab(on=server, touch=touch)
        page = tab.page
        slime = sample()["enemies/slime.json"]
        for place, edit, shown in [
            ("jump/fight/slime", {"enemies/slime.json": slime | {"name": "Gloop"}}, "Gloop (slime)"),
            ("gallery/cast/enemy/slime", {"enemies/slime.json": slime | {"name": "Ooze"}}, "Ooze"),
            ("balance", {"enemies/slime.json": slime | {"health": 9}}, "% to "),
            ("scenes/opening", {"scenes/opening.json": {"steps": ["uncle: Fresh.", {"set": "begun"}]}}, "Fresh."),
            ("uses/flag/begun", {"scenes/spare.json": {"steps": [{"set": "begun"}]}}, "scenes/spare.json:4"),
            ("check", {"scenes/spare.json": json.dumps({"steps": [{"fight": "slim"}]})}, "did you mean 'slime'"),
        ]:
            page.goto(f"{server.url}studio#{place}")
            expect(page.locator(".card h2").first).to_be_visible()
            write(folder, edit)
            expect(page.locator("main")).to_contain_text(shown)
            page.evaluate(AXE.read_text())
            assert [found["id"] for found in page.evaluate("axe.run()")["violations"]] == [], place
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), place
        assert tab.errors == []


@pytest.mark.long
def test_a_problem_far_along_a_line_is_marked_where_it_is(new_tab, folder, tmp_path):
    with Server(tmp_path, "--content", folder, command="dev") as server:
        page = new_tab(on=server, touch=False).page
        page.goto(f"{server.url}studio#check")
        write(folder, {"scenes/spare.json": json.dumps({"steps": [*["uncle: On and on."] * 20, {"fight": "slim"}]})})
        expect(page.locator(".quote", has_text="did you mean").locator("mark")).to_have_text('"fight"')
