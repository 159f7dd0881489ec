"""The tavern's room and what every table has, played on a short game of Ambition."""

import json
import shutil
from itertools import groupby

import pytest
from playwright.sync_api import expect

from tests.layout import moments
from tests.layout.visit import LAY_OUT_ONLY
from tests.support.server import Server
from tests.support.shipped import shipped
from tests.support.tavern_tab import (
    assert_nothing_is_asked,
    await_phase,
    dismiss_lessons,
    enter_room,
    follow_link,
    invite_to,
    open_card,
    play_ambition_card,
    sit_at,
    watch_from_the_start,
)
from webapp.folders import SHIPPED_CONTENT
from webapp.store.matches.tables import matches

STEP_THROUGH_NAMES = """(forward) => Array.from({length: 80}, (_, step) => {
    if (step) forward.click();
    return document.querySelector('.seat[data-place="0"] .seat-name').textContent;
})"""
MARKUP = "<b>Hi</b> [gold]all[/] {other}"


@pytest.fixture(scope="module")
def short(tmp_path_factory):
    """A server on which everybody gets home after exactly three turns of Ambition, and one win earns its hat."""
    folder = tmp_path_factory.mktemp("short")
    file = shutil.copytree(SHIPPED_CONTENT, folder / "content") / "tavern/ambition.json"
    table = json.loads(file.read_text())
    level = {"good": 10, "me": 10}
    table["rules"] |= {"goal": 31, "slopes": [], "deck": {"quandary": 1}}
    table["rules"]["payoffs"] = dict.fromkeys(table["rules"]["payoffs"], level)
    table["prizes"]["items"][0]["wins"], table["seconds"] = 1, 600
    file.write_text(json.dumps(table))
    with Server(folder, "--content", folder / "content") as server:
        yield server


@pytest.fixture
def guest(new_tab, short):
    tabs = []

    def make(*, painted=False, **options):
        tabs.append(new_tab(on=short, **options).hurried())
        if not painted:
            tabs[-1].page.add_init_script(LAY_OUT_ONLY)
        return tabs[-1]

    yield make
    assert [tab.errors for tab in tabs if tab.errors] == []


def table(tab):
    return tab.page.locator("#table")


def names(tab):
    return tab.page.locator(".seat-name")


def change_table(server, link, **columns):
    with server.saves.engine.begin() as connection:
        connection.execute(matches.update().where(matches.c.id == link.split("/")[-1]).values(columns))


def play_to_the_end(*tabs):
    for turn in range(int(table(tabs[0]).get_attribute("data-turn")), 4):
        for tab in tabs:
            play_ambition_card(tab, turn)
    for tab in tabs:
        expect(tab.page.locator('dialog[open][data-kind="table-result"]')).to_be_visible()


def chat(tab, words):
    tab.press(tab.button("Chat"), "t")
    field = tab.page.get_by_label("Say something")
    field.fill(words)
    field.press("Enter")
    expect(field).to_have_value("")
    tab.press(tab.button("Close"), "Escape")


def talk_log(tab):
    tab.press(tab.button("Chat"), "t")
    said = tab.page.locator(".talk-log p").all_inner_texts()
    tab.press(tab.button("Close"), "Escape")
    return said


def test_a_newcomer_is_taught_wins_prizes_watches_the_replay_and_plays_again(guest):
    tab = sit_at(guest(), "ambition")
    assert dismiss_lessons(tab) == [shipped().tables["ambition"].lessons["play"]]
    play_to_the_end(tab)

    for prize in "Slipped Halo", "Upwardly Mobile":
        expect(tab.page.locator("dialog[open]")).to_contain_text(prize)
    assert "slipped-halo" in tab.state.hero.items

    watch_from_the_start(tab)
    assert_nothing_is_asked(tab)
    expect(tab.page.locator(".seat-badge")).to_have_text(["1"] * 4)
    tab.press(tab.button("Result"))
    first = tab.page.url
    tab.press(tab.button("Play again"))
    await_phase(tab, "playing")
    assert tab.page.url != first
    assert dismiss_lessons(tab) == []


@pytest.mark.long
def test_by_keyboard_a_game_is_fetched_only_when_sat_at_and_waits_for_the_player(guest):
    tab, fetched = guest(touch=False, painted=True), []
    tab.page.on("request", lambda request: fetched.append(request.url))

    def games_files():
        return [url for url in fetched if "/static/table-" in url or "/ambition/quandary" in url]

    enter_room(tab)
    assert tab.serious_findings() == []
    assert games_files() == []
    sit_at(tab, "ambition", "ferrywoman")
    assert games_files()
    expect(names(tab).nth(1)).to_have_text("Ferrywoman")
    expect(tab.page.get_by_role("timer")).to_be_hidden()
    tab.press(tab.button("Rules"), "h")
    expect(tab.page.locator(".table-rules h3")).to_have_count(len(shipped().tables["ambition"].help))
    assert tab.serious_findings() == []
    tab.press(tab.button("Close"), "h")
    play_ambition_card(tab, 1)

    tab.press(tab.button("Menu"), "m")
    tab.press(tab.button("Other tables"))
    in_room = tab.page.locator('.room-table[data-game="ambition"]')
    expect(in_room).to_contain_text("Your game waits")
    tab.press(in_room, "1")
    tab.press(tab.page.locator("dialog[open] .main"))
    expect(table(tab)).to_have_attribute("data-turn", "2")

    tab.press(tab.button("Menu"), "m")
    tab.press(tab.button("Give up"))
    tab.press(tab.page.locator('dialog[data-kind="sure"] .sword'))
    expect(in_room).to_contain_text("4 players")


@pytest.mark.long
def test_four_friends_play_and_chat_while_one_reloads(guest):
    host, *friends = tabs = [guest() for _ in range(4)]
    link = invite_to(host, "ambition")
    for friend, name in zip(friends, ("Ann", "<i>Bo", "Zoë"), strict=True):
        follow_link(friend, link).page.get_by_label("Your name").fill(name)
        friend.press(friend.button("Use this name"))
    ann, bo, zoe = friends
    expect(names(host)).to_have_text([shipped().tavern.guests[0], "Ann", "<i>Bo", "Zoë"])
    host.press(host.button("Start"))
    for tab in tabs:
        play_ambition_card(tab, 1)
    expect(zoe.page.get_by_role("timer")).to_be_visible()

    ann.press(ann.button("Chat"))
    ann.press(ann.button("Mute <i>Bo"))
    ann.press(ann.button("Close"))
    chat(bo, MARKUP)
    chat(zoe, "Quiet, Bo.")
    expect(host.page.locator("#announcer")).to_contain_text(f"<i>Bo: {MARKUP}")
    expect(ann.page.locator("#announcer")).to_contain_text("Zoë: Quiet, Bo.")
    expect(ann.page.locator("#announcer")).not_to_contain_text(MARKUP)

    hand = ann.page.locator(".hand .middle").all_text_contents()
    follow_link(ann, link)
    assert sorted(ann.page.locator(".hand .middle").all_text_contents()) == sorted(hand)
    expect(ann.page.locator('.seat[data-place="0"] .seat-name')).to_have_text("Ann")
    assert talk_log(ann) == ["Zoë Quiet, Bo."]
    assert talk_log(host)[-2:] == [f"<i>Bo {MARKUP}", "Zoë Quiet, Bo."]

    play_to_the_end(*tabs)
    for tab in tabs:
        expect(tab.page.locator(".winners .table-token")).to_have_count(4)
    host.press(host.button("Play again"))
    expect(zoe.page.locator(".eager")).to_contain_text(shipped().tavern.guests[0])


@pytest.mark.long
def test_somebody_who_missed_two_turns_takes_back_their_seat_and_the_replay_says_who_played(guest, short):
    host, friend = guest(), guest()
    link = invite_to(host, "ambition")
    follow_link(friend, link)
    host.press(host.button("Start"))
    own_name, take_back = names(friend).nth(1), friend.button("Take back my seat")
    for turn in 1, 2:
        expect(take_back).to_be_hidden()
        play_ambition_card(host, turn)
        change_table(short, link, due=0)
    friend.press(take_back)
    expect(take_back).to_be_hidden()
    expect(own_name).to_have_text(name := shipped().tavern.guests[1])
    play_ambition_card(host, 3)  # for which the stand-in has chosen already

    watch_from_the_start(friend)
    seen = friend.button("Step forward").evaluate(STEP_THROUGH_NAMES)
    assert [who == name for who, _ in groupby(seen)] == [True, False, True]
    expect(friend.page.locator(".table-prompt")).to_have_text(shipped().tables["ambition"].words["prompt.over"])


@pytest.mark.long
def test_a_game_goes_on_after_the_server_restarts(guest, short):
    tab = sit_at(guest(), "ambition")
    play_ambition_card(tab, 1)
    short.kill()
    expect(tab.page.locator("body")).to_have_attribute("data-link", "offline")
    short.start()
    expect(tab.page.locator("body")).to_have_attribute("data-link", "online")
    play_to_the_end(tab)
    tab.errors.clear()  # of the attempts to reconnect


@pytest.mark.long
def test_a_player_is_told_of_a_game_that_can_no_longer_be_read_and_begins_another(guest, short):
    tab = sit_at(guest(), "ambition")
    change_table(short, tab.page.url, state=b"{}")
    tab.page.reload()
    expect(tab.page.locator(".toast")).to_contain_text("can no longer be opened")
    expect(tab.page.locator('.room-table[data-game="ambition"]')).to_contain_text("Cannot resume")
    open_card(tab, "ambition")
    expect(tab.page.locator("dialog[open]")).to_contain_text("does not count as a defeat")
    tab.press(tab.button("Sit down"))
    await_phase(tab, "playing")


@pytest.mark.long
def test_the_bar_and_the_menu_lead_to_the_room_and_the_story_keeps_its_place(guest):
    tab = guest().resume(moments.at_the_bar())
    before = tab.save
    for presses in ["Table games"], ["Menu", "Tavern"]:
        for name in presses:
            tab.press(tab.button(name))
        expect(tab.page.locator(".room-table")).to_have_count(len(shipped().tables))
        tab.press(tab.page.get_by_role("link", name="To the story"))
        expect(tab.button("Must dash")).to_be_visible()
    assert tab.save == before
