"""Duels between two real browsers."""

import json
import subprocess

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tests.support.duellists import (
    LINE,
    PAY,
    accept,
    answer,
    carry_on,
    pick,
    reads,
    run_away,
    search,
    switch,
    write_arena,
)
from tests.support.server import SSS, Server
from tests.support.tab import Tab
from webapp.game.commands import Continue, Enter, Sign
from webapp.game.duels.config import DuelTimers
from webapp.store.duels.rankings import leaderboard

BOB = "<b>Zoë</b>"


def with_timers(**timers):
    return pytest.mark.parametrize("timers", [timers], ids=["short"])


@pytest.fixture
def timers():
    return {}


@pytest.fixture
def server(tmp_path, timers):
    with Server(tmp_path, "--content", write_arena(tmp_path / "content", timers)) as running:
        yield running
        assert "Traceback" not in running.log.read_text()


def past_the_prologue(tab, name):
    expect(switch(tab.open())).to_have_count(0)
    tab.do(Sign(name))
    return tab


@pytest.fixture
def ann(new_tab):
    return past_the_prologue(new_tab(), "Ann")


@pytest.fixture
def bob(new_tab):
    return past_the_prologue(new_tab(touch=False), BOB)


@pytest.fixture
def duelling(ann, bob):
    search(ann)
    search(bob)
    accept(ann, bob)


def another_tab(tab):
    return Tab(tab.page.context, tab.server, tab.content, touch=tab.touch).open()


def orders_sent(tab):
    """Grows by the name of each message that the page sends, once it has been reloaded."""
    names = []

    def note(frame):
        if frame.startswith("42"):
            names.append(json.loads(frame[frame.index("[") :])[0])

    tab.page.on("websocket", lambda socket: socket.on("framesent", note))
    tab.open()
    return names


@pytest.mark.usefixtures("duelling")
def test_a_duel_shows_the_last_picks(ann, bob):
    pick(ann, "sword")
    pick(bob, "sorcery")
    expect(bob.button("Sword")).to_have_accessible_name("Sword, deals 3, beats Sorcery")
    pick(bob, "shield")
    expect(ann.page.locator("#foe-plate")).to_contain_text("Has picked!")
    expect(ann.button("Sword")).to_be_visible()
    rounds = ann.page.get_by_role("list", name="The last rounds").get_by_role("listitem")
    expect(rounds).to_have_text([f"You: Sword. {BOB}: Sorcery. You won."])


def test_two_players_fight_a_whole_duel_and_go_back_to_where_they_were(ann, bob):
    before = ann.state
    search(ann)
    reads(ann, "Searching for challengers!")
    expect(switch(ann)).to_contain_text("1 searching")
    search(bob)
    accept(ann, bob)
    expect(ann.page.locator("#foe-plate .name")).to_have_text(BOB)
    expect(ann.button("Share")).to_have_count(0)

    for _ in range(2):
        pick(ann, "sword")
        expect(bob.page.locator("#foe-plate")).to_contain_text("Has picked!")
        pick(bob, "sorcery")
    reads(ann, f"You beat {BOB}!")
    reads(bob, "Ann wins this one.")
    assert ann.page.request.get(ann.page.get_by_role("link", name="Watch the replay").evaluate("a => a.href")).ok

    carry_on(ann)
    expect(ann.page.locator("#purse .purse")).to_have_text(str(before.hero.coins + PAY))
    assert replace(ann.state, hero=before.hero) == before
    assert ann.errors + bob.errors == []


@pytest.mark.long
@with_timers(offer=10, reoffer=4)
def test_a_decline_and_an_offer_that_times_out_are_told_to_both(ann, bob):
    for tab in ann, bob:
        search(tab)
    answer(bob, "Decline")
    reads(ann, "The challenger declined.")
    answer(ann, "Accept")
    reads(ann, f"Waiting for {BOB}")
    reads(bob, "You didn't answer in time")
    reads(ann, "The challenger declined.")
    for tab in ann, bob:
        expect(switch(tab)).to_have_attribute("aria-pressed", "true")


@pytest.mark.long
def test_tapping_on_cannot_answer_an_offer(ann, bob):
    ann.page.evaluate("setInterval(() => document.body.dispatchEvent(new Event('pointerdown')), 100)")
    for tab in ann, bob:
        search(tab)
    expect(bob.button("Accept")).to_be_enabled()
    for key in "Space", "Enter":
        bob.page.keyboard.press(key)
    for name in "Accept", "Decline":
        ann.button(name).tap(force=True)
    ann.page.wait_for_timeout(2000)
    for tab in ann, bob:
        expect(tab.button("Accept")).to_be_visible()
    assert (bob.serious_findings(), ann.small_targets()) == ([], [])


@pytest.mark.long
def test_a_friends_link_takes_a_newcomer_from_the_letter_and_its_maker_from_a_shop(ann, new_tab):
    ann.press(ann.button("Challenge links"))
    ann.press(ann.button("Challenge a friend"))
    link = ann.page.locator(".link-card input").input_value()
    ann.press(ann.button("Close"))
    ann.do(Enter())
    ann.do(Continue())
    counter = ann.page.locator("dialog[open] .counter").inner_text()

    friend = new_tab()
    friend.page.goto(link)
    reads(friend, "A friendly duel, unrated.")
    friend.press(friend.button("Accept"))
    accept(ann)
    friend.press(friend.button("Say something"))
    friend.press(friend.button("Huzzah!"))
    expect(ann.page.locator("#quips")).to_have_text("Huzzah!")
    expect(ann.page.locator("#quips")).to_be_empty()  # a fading bubble would be judged by its passing contrast
    assert (ann.serious_findings(), ann.small_targets()) == ([], [])
    run_away(ann)
    reads(friend, "ran away.")
    for tab in ann, friend:
        carry_on(tab)
    expect(ann.page.locator("dialog[open] .counter")).to_have_text(counter, use_inner_text=True)
    expect(friend.page.get_by_label("Your name")).to_be_visible()
    assert leaderboard(ann.server.saves.engine) == []


@pytest.mark.long
def test_a_waiting_friend_outlasts_a_reload_and_a_lost_signal(ann, new_tab):
    ann.press(ann.button("Challenge links"))
    ann.press(ann.button("Challenge a friend"))
    link = ann.page.locator(".link-card input").input_value()
    ann.page.goto("about:blank")

    friend = new_tab()
    friend.page.goto(link)
    reads(friend, "A friendly duel, unrated.")
    friend.press(friend.button("Accept"))
    reads(friend, "Ann is away or busy")
    reads(friend.open(), "Ann is away or busy")
    friend.page.context.set_offline(True)
    expect(friend.page.locator('body[data-link="offline"]')).to_be_attached()
    friend.press(friend.button("Stop waiting"))
    reads(friend, "Duels need a connection.")
    friend.page.context.set_offline(False)
    reads(friend, "Ann is away or busy")
    ann.open()
    reads(friend, "Waiting for Ann")
    friend.open()
    accept(ann)
    expect(friend.page.locator("#foe-plate .name")).to_have_text("Ann")


@pytest.mark.long
@pytest.mark.usefixtures("duelling")
def test_run_away_asks_first_and_stops_asking_when_the_duel_ends(ann, bob):
    for key in "r", "r", "Space":
        bob.press(bob.page.locator("#combat"), key)
    expect(bob.page.locator("dialog[open]")).to_have_count(0)
    ann.press(ann.button("Run Away"))
    reads(ann, f"{BOB} wins, and your rating goes down.")
    ann.rest()
    assert (ann.serious_findings(), ann.small_targets()) == ([], [])
    run_away(bob)
    reads(ann, f"{BOB} ran away.")
    carry_on(ann)
    expect(ann.page.locator("dialog[open]")).to_have_count(0)


@pytest.mark.long
def test_a_draft_server_and_a_publication_change_nothing_in_a_live_duel(ann, bob, server, tmp_path):
    for tab in ann, bob:
        search(tab)
    accept(ann, bob)
    draft = tmp_path / "content"
    terms = json.loads((draft / "duels.json").read_text()) | {"pay": [999], "timers": {"pick": 3, "silence": 3}}
    (draft / "duels.json").write_text(json.dumps(terms))
    for unreachable in draft.glob("*/cave.json"):
        unreachable.unlink()
    subprocess.run([*SSS, "rename", "stage", "field", "meadow", "--content", draft], check=True)
    with Server(tmp_path, "--content", draft, command="dev"):
        published = ann.page.request.get(f"{server.url}pack.json").json()["content"]
        subprocess.run([*SSS, "publish", draft, "--database", server.database], check=True)
        while ann.page.request.get(f"{server.url}pack.json").json()["content"] == published:
            ann.page.wait_for_timeout(100)
        ann.open()
        for _ in range(2):
            pick(ann, "sword")
            pick(bob, "sorcery")
        reads(ann, f"You beat {BOB}!")
    assert (ann.state.hero.coins, ann.errors + bob.errors) == (PAY, [])


@pytest.mark.long
def test_a_reader_comes_back_to_the_same_line(ann, bob):
    search(ann)
    ann.do(Enter())
    ann.finish_line()
    version = ann.save.version
    search(bob)
    accept(ann, bob)
    run_away(ann)
    reads(ann, "You ran away")
    carry_on(ann)
    expect(ann.page.locator("#speech")).to_contain_text(LINE)
    assert ann.save.version == version


@pytest.mark.long
@with_timers(spar=3, beat=0.5)
def test_a_lone_player_is_offered_a_bot_and_sends_nothing_until_the_duel(ann):
    sent = orders_sent(ann)
    search(ann)
    expect(ann.button("No challenger")).to_be_visible()
    assert sent == ["duel"]
    ann.press(ann.button("No challenger"))
    expect(ann.page.locator("#foe-plate .name")).to_have_text("Sparring bot")
    run_away(ann)
    reads(ann, "Practice against a bot, unrated.")
    beats = sent.count("beat")
    ann.page.wait_for_timeout(1500)
    assert sent.count("beat") == beats > 1


@pytest.mark.long
@with_timers(pick=6)
@pytest.mark.usefixtures("duelling")
def test_missed_rounds_are_shown_and_three_lose_the_duel(ann, bob):
    expect(bob.page.locator("#hero-plate")).to_contain_text("Rounds missed: 1")
    expect(bob.page.locator("#hero-plate")).to_contain_text("Rounds missed: 2")
    pick(ann, "sword")
    reads(ann, "missed too many rounds")
    reads(bob, "You missed too many rounds")


@pytest.mark.long
@with_timers(pick=5)
@pytest.mark.usefixtures("duelling")
def test_a_duel_in_which_both_stop_picking_counts_for_nobody(ann, bob):
    for tab in ann, bob:
        reads(tab, "You both stopped picking")


@pytest.mark.long
@pytest.mark.usefixtures("duelling")
def test_a_reload_a_short_drop_and_closing_one_of_two_tabs_lose_nothing(ann, bob):
    pick(ann, "shield")
    ann.open()
    expect(ann.page.locator(".waiting").get_by_alt_text("Shield")).to_be_visible()
    expect(ann.page.locator("#moves")).to_be_hidden()

    ann.page.context.set_offline(True)
    expect(ann.page.locator('body[data-link="offline"]')).to_be_attached()
    pick(bob, "sword")
    ann.page.context.set_offline(False)
    expect(ann.page.get_by_role("img", name=f"{BOB}: 3 of 6")).to_be_visible()

    second = another_tab(ann)
    ann.page.close()
    second.page.wait_for_timeout(1000 * DuelTimers().silence + 1000)
    pick(second, "shield")
    pick(bob, "sword")
    reads(second, "You beat")


@pytest.mark.long
@with_timers(beat=0.5, silence=4, together=2)
@pytest.mark.usefixtures("duelling")
def test_whoever_leaves_a_duel_loses_and_is_told_on_return(ann, bob):
    bob.page.close()
    expect(ann.page.locator("#foe-plate")).to_contain_text("Connection lost")
    reads(ann, "was disconnected, so you win")
    bob = another_tab(bob)
    reads(bob, "You were disconnected for too long")
    carry_on(bob)
    expect(switch(bob)).to_have_attribute("aria-pressed", "false")


@pytest.mark.long
@with_timers(beat=0.5, silence=4, together=2)
@pytest.mark.usefixtures("duelling")
def test_a_duel_that_both_leave_counts_for_nobody(ann, bob):
    for tab in ann, bob:
        tab.page.goto("about:blank")
    ann.page.wait_for_timeout(5000)
    for tab in ann, bob:
        reads(tab.open(), "You were both disconnected")
    assert leaderboard(ann.server.saves.engine) == []


@pytest.mark.long
@pytest.mark.usefixtures("duelling")
def test_a_duel_that_the_server_leaves_counts_for_nobody(ann, bob):
    ann.server.kill()
    ann.server.start()
    for tab in ann, bob:
        reads(tab, "The server stopped, so the duel counts for nobody.")
    assert leaderboard(ann.server.saves.engine) == []


@pytest.mark.long
def test_losing_the_connection_declines_an_offer_and_keeps_the_switch_off(ann, bob):
    for tab in ann, bob:
        search(tab)
    expect(ann.button("Accept")).to_be_visible()
    ann.page.context.set_offline(True)
    reads(ann, "You were disconnected, so Duels is off.")
    ann.press(switch(ann))
    reads(ann, "Duels need a connection.")
    expect(switch(ann)).to_have_attribute("aria-pressed", "false")
    reads(bob, "The challenger declined.")
    ann.page.context.set_offline(False)
    reads(ann, "You were disconnected, so Duels is off.")
    expect(switch(ann)).to_have_attribute("aria-pressed", "false")
