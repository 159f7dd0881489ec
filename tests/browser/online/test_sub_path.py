"""The shipped game under a sub-path, behind nginx, which passes on nothing outside it."""

import pytest
from playwright.sync_api import expect

from tests.browser.online.test_sharing import share, visit
from tests.support.nginx import nginx
from tests.support.server import Server
from tests.support.services import free_port
from tests.support.shipped import fighting
from tests.support.tavern_tab import await_phase, invite_to
from webapp.game.commands import Pick, Sign

pytestmark = pytest.mark.cluster


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    home, port = tmp_path_factory.mktemp("proxied"), free_port()
    url = f"https://127.0.0.1:{port}/games/sss/"
    with Server(home, "--public-url", url, "--proxies", 1) as server:
        server.url = url
        with nginx(home, port, free_port(), [server.port], root="/games/sss"):
            yield server


@pytest.fixture
def tab(new_tab, proxied):
    """Its test fails if any page, frame or worker asks for something outside the root, or in vain."""
    tab, astray = new_tab(on=proxied, ignore_https_errors=True).hurried(), []

    def note(response):
        if response.status >= 400 or not response.url.startswith((proxied.url, "blob:")):
            astray.append(response.url)

    tab.page.context.on("response", note)
    yield tab
    assert astray == tab.errors == []


def links_of(page):
    return page.locator("a[href]").evaluate_all("(links) => links.map((link) => link.href)")


def test_a_player_plays_shares_and_visits_the_other_pages(tab, proxied):
    page, sockets = tab.page, []
    page.on("websocket", lambda socket: sockets.append(socket.url))
    tab.open().do(Sign("Ann"))
    assert sockets[0].startswith(f"wss{proxied.url.removeprefix('https')}socket.io/")
    assert [cookie["path"] for cookie in page.context.cookies()] == ["/games/sss/"]

    tab.resume(fighting("sprigand-boss")).do(Pick("sword"))
    link = share(tab)
    assert link.startswith(f"{proxied.url}play/")
    visit(tab, link)
    preview = page.locator('meta[property="og:image"]').get_attribute("content")
    assert page.request.get(preview).headers["content-type"] == "image/png"

    for path in "leaderboard", "daily":
        page.goto(proxied.url + path, wait_until="networkidle")
        assert proxied.url in links_of(page) and all(link.startswith(proxied.url) for link in links_of(page))


def test_a_table_in_the_tavern_has_its_link_and_outlasts_a_reload(tab, proxied):
    link = invite_to(tab, "puff")
    assert link.startswith(f"{proxied.url}tavern/")
    tab.press(tab.page.locator('[data-key="link"]'))
    assert tab.page.get_by_role("textbox", name="Link").input_value() == link
    tab.page.reload()
    tab.press(tab.page.locator('[data-key="start"]'))
    await_phase(tab, "playing")


def test_the_designer_jumps_and_inspects(tab, proxied):
    page = tab.page
    proxied.let_in(page.context)
    page.goto(f"{proxied.url}studio#jump/fight/sprigand-boss")
    tab.button("Inspect").click()
    expect(page.frame_locator("iframe").locator('body[data-link="online"][data-screen="combat"]')).to_be_attached()
    assert all(link.startswith(proxied.url) for link in links_of(page))
