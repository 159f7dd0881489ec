"""The zip of `sss embed` on a second loopback site, in a browser that blocks third-party cookies."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from tests.support.folders import write
from tests.support.server import Server
from tests.support.tab import AT_REST, CHROMIUM, MID_PLAY, PHONE, game_of
from tests.support.tavern import tavern_files
from webapp.cli import sss

pytestmark = pytest.mark.long

ONLINE = 'body[data-link="online"]'
PAGE = '<meta name="viewport" content="width=device-width"><iframe src="{}" width="360" height="700"></iframe>'


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Like itch.io, it frames the zip's page, which frames the game. It is `localhost`, and the game is 127.0.0.1."""
    home = tmp_path_factory.mktemp("site")
    game = write(home / "game", tavern_files())
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=home / "www")) as files:
        Thread(target=files.serve_forever, daemon=True).start()
        url = f"http://localhost:{files.server_port}"
        with Server(home, "--content", game, "--embed-sites", url) as server:
            CliRunner().invoke(sss, ["embed", str(game), "--url", server.url, "-o", str(home / "game.zip")])
            ZipFile(home / "game.zip").extractall(home / "www/zip")
            write(home / "www", {"index.html": PAGE.format("zip/"), "studio.html": PAGE.format(f"{server.url}studio")})
            yield SimpleNamespace(url=url, unnamed=f"http://127.0.0.1:{files.server_port}", server=server)
        files.shutdown()


@pytest.fixture(scope="module")
def profile(browser, tmp_path_factory):
    """A browser with "Block third-party cookies" chosen in its settings."""
    folder = write(
        tmp_path_factory.mktemp("profile"), {"Default/Preferences": '{"profile":{"cookie_controls_mode":1}}'}
    )
    with browser.browser_type.launch_persistent_context(
        folder, **CHROMIUM, **PHONE, reduced_motion="reduce"
    ) as context:
        context.add_init_script(MID_PLAY)
        yield context


@pytest.fixture
def page(profile):
    profile.clear_cookies()
    with profile.new_page() as page:
        yield page


def game_in(page):
    return page.frame_locator("iframe").frame_locator("iframe")


def press(game, *names):
    for name in names:
        expect(button := game.get_by_role("button", name=name, exact=True).last).to_be_visible()
        expect(game.locator(AT_REST)).to_be_attached()
        button.tap()


def sign(game, name):
    expect(game.locator(ONLINE)).to_be_attached()
    game.get_by_label("Your name").fill(name)
    press(game, "Continue")
    expect(game.locator("body")).to_have_attribute("data-version", "1")


def heroes(page, site):
    """The hero of each cookie that has a save."""
    cookies = [cookie for cookie in page.context.cookies() if cookie["name"].startswith("sss-")]
    states = (site.server.saves.load(game_of(cookie["value"])).state for cookie in cookies)
    return sorted(state.hero.name for state in states if state)


def test_a_framed_game_keeps_its_own_save_and_language(page, site):
    page.goto(site.server.url)
    sign(page, "Ann")
    page.goto(site.url)
    sign(game := game_in(page), "Bob")
    ordinary = "() => { document.cookie = 'probe=1; samesite=none; secure'; return document.cookie }"
    assert game.locator("body").evaluate(ordinary) == "", "third-party cookies are not blocked"

    press(game, "Menu", "English", "Deutsch")
    expect(game.locator("html")).to_have_attribute("lang", "de")
    page.reload()
    expect(game.locator(f'html[lang="de"] {ONLINE}[data-version="1"]')).to_be_attached()
    assert heroes(page, site) == ["Ann", "Bob"]


def test_a_framed_player_sits_down_in_the_tavern_and_comes_back_to_their_game(page, site):
    page.goto(site.url)
    sign(game := game_in(page), "Bob")
    press(game, "Menu", "Tavern")
    for step in '.room-table[data-game="ambition"]', "dialog[open] .main":
        expect(game.locator(f"{ONLINE} {step}")).to_be_visible()
        expect(game.locator(AT_REST)).to_be_attached()
        game.locator(step).tap()
    expect(game.locator("#table .seat-name", has_text="Bob")).to_be_visible()
    page.reload()
    expect(game.locator(f'{ONLINE}[data-version="1"]')).to_be_attached()
    assert heroes(page, site) == ["Bob"]


def test_a_stolen_press_cannot_delete_a_framed_game(page, site):
    page.goto(site.url)
    sign(game := game_in(page), "Bob")
    press(game, "Menu", "Your game", "Delete my data")
    asked = []
    page.once("dialog", lambda question: (asked.append(question.message), question.dismiss()))
    press(game, "Delete it all")
    assert (asked, heroes(page, site)) == (["Delete it all?"], ["Bob"])
    page.once("dialog", lambda question: question.accept())
    press(game, "Delete it all")
    expect(game.locator("body.leaflet")).to_be_attached()
    assert heroes(page, site) == []


def test_a_browser_that_drops_even_partitioned_cookies_is_offered_a_tab(page, site):
    def without_cookie(route):
        answer = route.fetch(
            headers=route.request.headers | {"sec-fetch-dest": "iframe", "sec-fetch-site": "cross-site"}
        )
        page.context.clear_cookies()
        route.fulfill(body=answer.body(), content_type="text/html")

    page.route(site.server.url, without_cookie)
    page.goto(site.url)
    with page.expect_popup() as opened:
        game_in(page).get_by_role("link", name="Play in a new tab").tap()
    with opened.value as tab:
        sign(tab, "Cat")
    assert heroes(page, site) == ["Cat"]


def test_no_other_site_can_frame_the_game_and_none_the_studio(page, site):
    for url in site.unnamed, f"{site.url}/studio.html":
        with page.expect_console_message(lambda line: "frame-ancestors" in line.text):
            page.goto(url)
