"""One browser shares, and another plays on."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.play.games import write_skirmish
from tests.support.server import Server
from tests.support.shipped import shipped, story
from tests.support.tab import DESKTOP, PHONE, Tab
from webapp.game.commands import Pick, Sign
from webapp.game.state import Reading, Victory
from webapp.store.players.links import Links
from webapp.store.players.saves import GameRef

GUIDE = Path(__file__).parents[3] / "docs/designers/playtesting.md"


def share(tab):
    tab.press(tab.button("Share"))
    url = tab.page.get_by_role("textbox", name="Link").input_value()
    expect(tab.page.get_by_alt_text("QR code")).to_be_visible()
    return url


def visit(tab, url):
    tab.page.goto(url)
    expect(tab.page.locator('body[data-link="online"]')).to_be_attached()
    tab.rest()
    return GameRef.copy(tab.ref.player, url.rpartition("/")[2])


def give(tab, control):
    version = tab.page.get_attribute("body", "data-version")
    tab.press(control)
    tab.until(f"document.body.dataset.version > {version}")


def test_a_friend_plays_on_from_a_shared_fight_in_a_copy(new_tab, tmp_path):
    with Server(tmp_path, "--content", write_skirmish(tmp_path / "content")) as server:
        ann, bob = new_tab(on=server).open(), new_tab(on=server)
        ann.do(Sign("Ann"))
        moment, url = ann.state, share(ann)
        assert not ann.small_targets()
        ann.press(ann.button("Close"))
        assert ann.state.dice.seed != moment.dice.seed
        ann.do(Pick("sword"))
        own = ann.save

        copy = visit(bob, url)
        ribbon = bob.page.locator("#ribbon")
        expect(ribbon).to_contain_text("copy")
        assert ribbon.bounding_box()["height"] < bob.page.locator("#hero-plate").bounding_box()["y"]
        give(bob, bob.page.locator(".move.shield"))
        assert server.saves.load(copy).state.fight.last.foe == moment.fight.plan
        give(bob, bob.button("Restart"))
        assert server.saves.load(copy).state == moment

        bob.press(bob.page.get_by_role("link", name="Back to my game"))
        expect(bob.page.get_by_label("Your name")).to_be_visible()
        assert (ann.save, bob.save.version, ribbon.count()) == (own, 0, 0)
        assert ann.errors == bob.errors == []


@pytest.mark.long
def test_a_line_and_an_overlay_are_shared_as_they_stand_and_outlive_a_restart(new_tab, tmp_path):
    line = next(state for state in story()[5:] if isinstance(state.activity, Reading) and state.activity.line)
    victory = next(state for state in story() if isinstance(state.activity, Victory))
    with Server(tmp_path) as server:
        ann, bob = new_tab(on=server, touch=False).resume(line), new_tab(on=server)
        other_tab = Tab(ann.page.context, server, shipped(), touch=False).open()
        at_line, words = share(ann), ann.page.locator(".balloon").text_content()
        other_tab.until(f"document.body.dataset.version == {ann.save.version}")
        assert not ann.serious_findings()
        at_victory = share(ann.resume(victory))
        server.kill()
        server.start()

        visit(bob, at_line)
        expect(bob.page.locator(".balloon")).to_have_text(words)
        visit(bob, at_victory)
        assert not bob.serious_findings()
        give(bob, bob.button("Restart"))
        expect(bob.page.get_by_role("dialog", name="Victory")).to_be_visible()
        assert bob.page.goto(at_line[:-1]).status == 404
        assert not bob.serious_findings()
        bob.page.get_by_role("link", name="Go to my game").tap()
        expect(bob.page.get_by_label("Your name")).to_be_visible()


@pytest.mark.long
def test_a_copy_that_has_come_far_asks_before_it_restarts(new_tab, server):
    tab, moment = new_tab(), story()[0]
    url = f"{server.url}play/{Links(server.saves.engine).make('scratch', moment, 'ann').id}"
    copy = visit(tab, url)
    for state in story()[1:32]:
        server.saves.commit(copy, server.saves.load(copy), state)
    visit(tab, url)
    expect(tab.page.locator("#ribbon")).to_contain_text("scratch")
    tab.press(tab.button("Restart"))
    give(tab, tab.button("Start again"))
    assert server.saves.load(copy).state == moment


@contextmanager
def nginx(folder, port, location):
    """On loopback, with all its files in the folder."""
    paths = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (settings := folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}"
        f"http {{ access_log off; {paths} server {{ listen 127.0.0.1:{port}; {location} }} }}"
    )
    with subprocess.Popen(["nginx", "-e", "stderr", "-c", settings]) as process:
        try:
            yield
        finally:
            process.terminate()


@pytest.mark.long
@pytest.mark.skipif(not shutil.which("nginx"), reason="needs nginx")
@pytest.mark.parametrize("flag", ["--proxies", "--public-url"])
def test_the_guides_proxy_carries_a_link_that_is_copied_on_plain_http(browser, tmp_path, flag):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    public, location = f"http://game.test:{port}", re.search(r"```nginx\n(.*?)```", GUIDE.read_text(), re.DOTALL)[1]
    if flag == "--public-url":  # for a proxy that says nothing of where it was reached
        location = re.sub(r"proxy_set_header (Host|X-).*", "", location)
    # Any name but localhost makes the page insecure, as it is on a home network.
    rules = ["--host-resolver-rules=MAP game.test 127.0.0.1", "--no-proxy-server", "--disable-background-networking"]
    with (
        Server(tmp_path, flag, 1 if flag == "--proxies" else public) as server,
        nginx(tmp_path, port, location.replace("8000", str(server.port))),
        browser.browser_type.launch(executable_path=shutil.which("chromium"), args=rules) as remote,
    ):
        ann, bob = (
            Tab(remote.new_context(**kind), server, shipped(), touch=kind is PHONE) for kind in (DESKTOP, PHONE)
        )
        assert ann.page.request.get(server.url).ok  # waits for the worker
        ann.page.context.clear_cookies()
        visit(ann, f"{public}/")
        assert ann.page.evaluate("navigator.clipboard") is None
        ann.page.get_by_label("Your name").fill("Ann")
        url = share(ann)
        ann.press(ann.button("Copy"))
        expect(ann.page.get_by_text("Copied!")).to_be_visible()
        ann.press(ann.button("Close"))
        expect(ann.page.get_by_label("Your name")).to_have_value("Ann")
        ann.page.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
        ann.page.keyboard.press("ControlOrMeta+v")
        assert ann.page.locator("textarea").input_value() == url and url.startswith(f"{public}/play/")

        visit(bob, url)
        assert bob.page.get_attribute('[property="og:image"]', "content") == f"{url}/preview.png"
        give(bob, bob.button("Continue"))
        assert ann.errors == bob.errors == []
