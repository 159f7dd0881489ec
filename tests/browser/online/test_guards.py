"""What the guards look like from a page."""

import json
import sys

import pytest
from playwright.sync_api import expect

from tests.play.games import write_skirmish
from tests.support.folders import sample, write
from tests.support.server import Server
from tests.support.tab import violations
from tests.web.limits.test_capacity import with_room_for
from tests.web.visitor import Visitor
from webapp.folders import SHIPPED_CONTENT
from webapp.game.commands import Pick, Sign
from webapp.web.limits.socket_limits import MOST_TABS

TEXT = json.loads((SHIPPED_CONTENT / "text.json").read_text())
EXPORTED = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 420">
<style type="text/css">.st0 { fill: rgb(1, 2, 3) }</style><script>window.ran = true</script>
<g data-part="root" style="transform-origin:20px 40px"><circle class="st0" r="90" onclick="window.ran = true"/></g>
</svg>"""


def test_a_drawing_as_an_old_replay_holds_it_keeps_its_styles_and_runs_no_script(new_tab, tmp_path):
    with Server(tmp_path, "--content", write(tmp_path / "content", sample())) as server:
        tab = new_tab(on=server)
        tab.page.route("**/puppets/hero.svg", lambda route: route.fulfill(body=EXPORTED))
        tab.open().do(Sign("Pip"))
        circle = tab.page.locator("circle.st0").first
        expect(circle).to_have_css("fill", "rgb(1, 2, 3)")
        expect(circle.locator("..")).to_have_css("transform-origin", "20px 40px")
        assert [violation for violation in violations if "style-src" in violation] == []
        circle.dispatch_event("click")
        tab.page.evaluate("document.body.insertAdjacentHTML('beforeend', '<style>main { opacity: 0.5 }</style>')")
        expect(tab.page.locator("main")).to_have_css("opacity", "1")
        assert tab.page.evaluate("window.ran") is None
        assert any("script-src" in violation for violation in violations)
        violations.clear()


@pytest.mark.long
def test_a_refused_player_is_told_in_words_and_carries_on(new_tab, tmp_path):
    flags = "--content", write_skirmish(tmp_path / "content"), "--command-rate", 1, "--new-players", 1
    with Server(tmp_path, *flags) as server:
        ann, late = new_tab(on=server).open(), new_tab(on=server).open()
        ann.do(Sign("Ann"))
        late.page.get_by_label("Your name").fill("Late")
        late.press(late.button("Continue"))
        expect(late.page.get_by_text(TEXT["refused.crowded"])).to_be_visible()
        late.page.screenshot(path=tmp_path / "crowded.png")
        expect(late.page.get_by_label("Your name")).to_have_value("Late")
        late.page.close()

        twin = Visitor(server.port)
        twin.http.cookies.update({cookie["name"]: cookie["value"] for cookie in ann.page.context.cookies()})
        flooder, told = twin.reconnect(), ann.page.get_by_text(TEXT["refused.too-often"])
        while not told.is_visible():
            while not flooder.ask("look").get("refused"):
                pass
            ann.press(ann.page.locator(".move.sword"))
            ann.rest()
        ann.page.wait_for_timeout(5000)  # for a token to spare
        ann.do(Pick("sword"))


@pytest.mark.long
@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_player_is_told_that_the_house_is_full_and_let_in_when_there_is_room(new_tab, tmp_path):
    with Server(tmp_path, program=with_room_for(150)) as server:  # so an address may have 15 tabs
        tab, other = new_tab(on=server), Visitor(server.port)
        others = [other.open_tab() for _ in range(15)]
        tab.page.goto(server.url)
        expect(tab.page.get_by_text(TEXT["house-full"])).to_be_visible()
        others[0].socket.close()
        expect(tab.page.locator('body[data-link="online"]')).to_be_attached(timeout=30_000)
        tab.do(Sign("Pip"))


@pytest.mark.long
def test_one_tab_too_many_waits_for_another_to_close(new_tab, server):
    twin, tab = Visitor(server.port), new_tab()
    others = [twin.open_tab() for _ in range(MOST_TABS)]
    tab.page.context.add_cookies([{"name": n, "value": v, "url": server.url} for n, v in twin.http.cookies.items()])
    tab.page.goto(server.url)
    expect(tab.page.get_by_text(TEXT["too-many-tabs"])).to_be_visible()
    for other in others:
        other.socket.close()
    expect(tab.page.locator('body[data-link="online"]')).to_be_attached()
    tab.do(Sign("Pip"))
