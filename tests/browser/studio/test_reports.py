"""A tester plays in one browser, and the designer watches in another."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.folders import sample, write
from tests.support.server import Server
from tests.support.tab import AXE
from webapp.store.playtest.designer_key import designer_key

NICKNAME = "=Zoë<b>"
MISHAP = "setTimeout(() => { throw new Error(`Lost at ${location.href}`) })"


@pytest.mark.long
@pytest.mark.parametrize("thorough", [False, True])
def test_the_designer_sees_a_tester_arrive_flee_and_meet_an_error(new_tab, tmp_path, thorough):
    with Server(tmp_path, "--content", write(tmp_path / "content", sample())) as server:
        designer, tester = new_tab(on=server, touch=False), new_tab(on=server)
        studio, game = designer.page, tester.page
        studio.request.post(f"{server.url}studio/api/key", data={"key": designer_key(server.saves.engine)})
        start = {"label": "inn, take 2", "jump": {"fight": "slime"}}
        link = studio.request.post(f"{server.url}studio/api/testers", data=start).json()["url"].rpartition("/")[2]
        studio.goto(f"{server.url}studio#reports/roster")
        expect(studio.get_by_text("Nobody is here yet")).to_be_visible()
        designer.button("Fights").click()
        expect(studio.get_by_text("No fight has ended yet")).to_be_visible()

        game.goto(f"{server.url}play/{link}")
        game.get_by_role("textbox").fill(NICKNAME)
        game.keyboard.press("Enter")
        expect(game.locator('body[data-screen="combat"][data-link="online"]')).to_be_attached()
        expect(game.locator("dialog[open]")).to_have_count(0)
        for _ in range(3):
            game.evaluate(MISHAP)
        tester.press(tester.button("Run"))

        fought = studio.get_by_label("Fights", exact=True).get_by_role("link", name="Slime")
        expect(fought).to_have_attribute("href", "#jump/fight/slime/world", timeout=20_000)
        designer.button("Roster").click()
        row = studio.get_by_role("row").filter(has_text=NICKNAME)
        expect(row).to_contain_text("phone, 390x844", timeout=20_000)
        expect(row).to_contain_text("inn, take 2")
        row.get_by_role("button", name="1 errors").click()
        expect(studio.get_by_label("Their errors")).to_contain_text("Lost at (address)")
        expect(studio.get_by_role("link", name="Ran from Slime")).to_be_visible()
        with studio.expect_download() as download:
            studio.get_by_role("link", name="CSV of testers").click()
        assert f"""1,'{NICKNAME},"inn, take 2",start""" in Path(download.value.path()).read_text("utf-8-sig")

        designer.button("Fights").click()
        expect(studio.get_by_label("Fights", exact=True)).to_contain_text("Slime")
        studio.get_by_label("Label").select_option("No label")
        expect(studio.get_by_text("No fight has ended yet")).to_be_visible()

        studio.get_by_label("Label").select_option("Every label")
        for report in ("Story", "Maps", "Fights", "Scenes", "Roster") if thorough else ():
            designer.button(report).click()
            expect(
                studio.get_by_role("link", name="CSV of " + report.lower().replace("roster", "testers"))
            ).to_be_visible()
            studio.evaluate(AXE.read_text())
            assert [found["id"] for found in studio.evaluate("axe.run()")["violations"]] == [], report
        assert designer.errors == []
