"""A designer and a tester, each in a browser of their own."""

import subprocess

import pytest
from playwright.sync_api import expect

from tests.play.games import write_skirmish
from tests.support.folders import write
from tests.support.server import SSS, Server
from tests.support.worlds import enemy
from webapp.store.playtest.designer_key import designer_key

NICKNAME, WORDS = "<i>Zoë</i>", "<img src=x> It never ends!"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def make_start_link(designer):
    page = designer.page
    page.request.post(f"{designer.server.url}studio/api/key", data={"key": designer_key(designer.server.saves.engine)})
    page.goto(f"{designer.server.url}studio#jump/fight/dummy")
    page.get_by_label("Label").fill("dummy, second try")
    page.get_by_role("button", name="Make a start link").dblclick()
    expect(page.locator(".start")).to_have_count(1)
    return page.get_by_label("Link", exact=True).input_value()


def join(tester, url):
    tester.page.goto(url)
    tester.page.get_by_label("What shall we call you?").fill(NICKNAME)
    press(tester.page, "Let's go")
    expect(tester.page.locator('body[data-link="online"][data-screen="combat"]')).to_be_attached()


@pytest.mark.long
def test_a_tester_comes_back_to_their_copy_and_the_designer_stands_where_they_wrote_a_note(new_tab, tmp_path):
    with Server(tmp_path, "--content", write_skirmish(tmp_path / "content")) as server:
        designer, tester = new_tab(on=server, touch=False), new_tab(on=server)
        url = make_start_link(designer)
        join(tester, url)
        tester.press(tester.page.locator(".move.shield"))
        tester.until("document.body.dataset.version == 1")
        tester.page.goto(url)
        tester.until("document.body.dataset.version == 1")

        for name in ("Menu", "Send a note", "Puzzled"):
            tester.press(tester.button(name))
            expect(tester.page.locator("dialog[open]")).to_be_visible()
        tester.page.get_by_label("How is it going?").fill(WORDS)
        assert tester.small_targets() == []
        tester.press(tester.button("Send"))
        expect(tester.page.get_by_text("Your note is on its way")).to_be_visible()

        designer.page.get_by_role("link", name="Notes").last.click()
        note = designer.page.get_by_role("article")
        for fact in (NICKNAME, WORDS, "dummy, second try", "390\N{MULTIPLICATION SIGN}844", "pick shield"):
            expect(note).to_contain_text(fact)
        with designer.page.expect_popup() as opened:
            press(designer.page, "Stand there")
        expect(opened.value.locator('body[data-screen="combat"]')).to_be_attached()
        shown = "JSON.parse(document.querySelector('#start').textContent).snapshot.view"
        assert opened.value.evaluate(shown) == tester.page.evaluate(shown)
        note.get_by_role("checkbox", name="Done").click()
        expect(designer.page.get_by_text("1 note, 1 done.")).to_be_visible()
        assert designer.errors == tester.errors == []

        designer.page.get_by_role("link", name="Testers").click()
        designer.page.locator(".start summary").click()
        press(designer.page, "Delete this link")
        press(designer.page, "Delete it")
        expect(designer.page.get_by_text("No start links yet")).to_be_visible()


@pytest.mark.long
def test_a_tester_gets_each_publication_and_nothing_of_the_draft(new_tab, tmp_path):
    def publish(name):
        write(draft, {"enemies/dummy.json": enemy(name=name)})
        subprocess.run([*SSS, "publish", draft, "--database", play.database, "-m", name], check=True)
        expect(tester.page.locator("#combat").get_by_text(name).first).to_be_visible()

    draft = write_skirmish(tmp_path / "content")
    with Server(tmp_path, "--content", draft) as play, Server(tmp_path, "--content", draft, command="dev") as dev:
        designer, tester, stray = new_tab(on=dev, touch=False), new_tab(on=play), new_tab(on=dev)
        url = make_start_link(designer)
        assert f":{play.port}/play/" in url
        join(tester, url)
        publish("Scarecrow")
        publish("Mannequin")
        expect(designer.page.get_by_text("2. Mannequin")).to_be_visible()
        press(designer.page, "Go back")
        expect(tester.page.locator("#combat").get_by_text("Scarecrow").first).to_be_visible()

        join(stray, url.replace(str(play.port), str(dev.port)))
        write(draft, {"enemies/dummy.json": "{"})
        expect(designer.open().page.locator(".problems")).to_be_visible()
        for each in (tester, stray):
            expect(each.page.locator(".problems, .findings")).to_have_count(0)
