"""The Daily Riddle in a browser, on a server in this process so that a test can turn the day."""

import re
from datetime import timedelta
from threading import Thread
from types import SimpleNamespace

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect
from werkzeug.serving import make_server

from tests.support.riddles import THURSDAY, Calendar, picks_that
from webapp.game.combat.attacks import ATTACKS
from webapp.game.riddle.schedule import make_riddle
from webapp.web.app import create_app
from webapp.web.settings import Settings

DAY = timedelta(days=1)
GREEN, RED = "\U0001f7e9", "\U0001f7e5"


@pytest.fixture
def calendar(monkeypatch):
    return Calendar(monkeypatch)


@pytest.fixture
def server(tmp_path, calendar, monkeypatch):
    monkeypatch.setattr("webapp.web.app.watch_for_restores", lambda *_: None)
    # A frail stranger keeps the fights short.
    monkeypatch.setattr("webapp.play.riddles.service.make_riddle", lambda *args: replace(make_riddle(*args), health=4))
    app = create_app(Settings(database=f"sqlite:///{tmp_path / 'saves.db'}"))
    http = make_server("127.0.0.1", 0, app, threaded=True)
    Thread(target=http.serve_forever, daemon=True).start()
    yield SimpleNamespace(url=f"http://127.0.0.1:{http.server_port}/", app=app)
    http.shutdown()
    http.server_close()


def visit(tab, path="daily"):
    tab.page.goto(tab.server.url + path)
    tab.rest()
    return tab


def begin(tab, name="Begin"):
    tab.press(tab.button(name))
    expect(tab.page.locator("#moves")).to_be_visible()


def play(tab, picks):
    """Presses Space to cut each round's animation short."""
    for pick in picks:
        tab.until("document.body.ariaBusy === 'false'")
        tab.page.keyboard.press(str(ATTACKS.index(pick) + 1))
        tab.until("() => (dispatchEvent(new KeyboardEvent('keydown', {key: ' '})), document.body.ariaBusy === 'false')")


def card(tab, name):
    return tab.page.get_by_role("dialog", name=name)


@pytest.mark.long
def test_a_newcomer_plays_a_riddle_across_midnight(new_tab, server, calendar):
    tab = visit(new_tab(permissions=["clipboard-read", "clipboard-write"]))
    expect(card(tab, "The Daily Riddle")).to_contain_text("Thursday")
    assert (tab.serious_findings(), tab.small_targets()) == ([], [])
    begin(tab)
    picks = picks_that(server.app, THURSDAY, "loss", "loss", "win")
    tab.press(tab.page.locator(f".move.{picks[0]}"))
    play(tab, picks[1:3])

    calendar.today += DAY
    play(tab, picks[3:4])
    visit(tab)
    expect(tab.page.locator("#notices")).to_contain_text("yesterday's riddle")
    expect(tab.button("Notes")).to_contain_text("Round 5")
    play(tab, picks[4:])

    solved = card(tab, "Solved!")
    expect(solved).to_contain_text("You kept 6 of 8 hearts.")
    expect(solved.locator(".rule")).to_contain_text("After it picks")
    expect(solved.locator(".chart .own")).to_contain_text("Solved with 6 left: 1.")
    expect(solved.locator(".tally > b")).to_have_text("1")
    assert (tab.serious_findings(), tab.small_targets()) == ([], [])
    tab.page.set_viewport_size({"width": 568, "height": 320})
    for part in ".celebration", ".chart", ".tally":
        expect(solved.locator(part)).to_be_in_viewport(ratio=0.95)
    tab.press(tab.button("Round by round"))
    review = card(tab, "Round by round")
    expect(review.locator(".rounds li")).to_have_count(len(picks))
    expect(review.locator(".rounds li").last.locator(".letter")).to_have_text(re.compile("[AB]"))
    assert tab.serious_findings() == []
    tab.press(review.get_by_role("button", name="Close"))
    tab.press(tab.button("Copy result"))
    expect(tab.page.locator("#notices")).to_contain_text("Copied!")
    line = f"The Daily Riddle, Jan 7 {GREEN * 6}{RED * 2} 6/8 {server.url}daily/{THURSDAY}"
    assert tab.page.evaluate("navigator.clipboard.readText()") == line

    expect(tab.button("Practise")).to_be_visible()
    tab.press(solved.get_by_role("link", name="Today's riddle"))
    expect(card(tab, "The Daily Riddle")).to_contain_text("Friday")
    calendar.today += DAY
    tab.press(tab.button("Begin"))
    expect(card(tab, "The Daily Riddle")).to_contain_text("Saturday")
    assert tab.errors == []


@pytest.mark.long
def test_a_second_tab_catches_up_and_practice_outlasts_a_reload(new_tab, server):
    tab = visit(new_tab(touch=False))
    begin(tab)
    assert tab.page.request.post(
        f"{server.url}daily/pick", data={"day": str(THURSDAY), "round": 1, "attack": "sword"}
    ).ok
    play(tab, ["shield"])
    expect(tab.page.locator("#notices")).to_contain_text("Caught up")
    tab.press(tab.button("Notes"), "n")
    expect(card(tab, "Notes").locator(".rounds li")).to_contain_text(["Sword"])
    assert tab.serious_findings() == []
    tab.page.emulate_media(forced_colors="active", color_scheme="dark")
    expect(tab.page.locator(".rounds li > span:not(.won)").first).to_have_css("border-top-color", "rgb(0, 0, 0)")

    begin(visit(tab, f"daily/{THURSDAY - 3 * DAY}"), "Practise")
    play(tab, ["sword", "sword"])
    tab.page.reload()
    expect(tab.button("Notes")).to_contain_text("Round 3")
    expect(tab.page.locator(".move.sword")).to_be_disabled()
    expect(tab.page.locator("#omens")).to_contain_text("Sword rests")
    assert tab.errors == []
