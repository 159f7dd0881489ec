import pytest
from playwright.sync_api import expect

from tests.support.folders import sample, write
from tests.support.languages import translate
from tests.support.server import Server
from tests.support.tab import Tab
from webapp.game import commands

RUSSIAN = {"[gold]Zoë[/]? Привет, 你好, {hero}!": "Здравствуй, {hero}!", "Well?": "Итак?", "Menu": "Меню"}


@pytest.mark.long
def test_a_player_changes_language_mid_line_while_another_tab_keeps_its_own(new_tab, tmp_path):
    files = sample()
    files["scenes/opening.json"]["steps"].append({"call": "inn"})
    folder = write(tmp_path / "content", files)
    po = translate(folder, "ru", RUSSIAN.get)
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
