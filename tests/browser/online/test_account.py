"""Two browsers take one game along, by key and by file, and then delete it."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tests.support.server import Server
from tests.support.shipped import fighting, moment
from tests.support.tab import Tab
from webapp.store.players.saved_games import MOST_SAVED_GAMES, add_saved_game


def named(name):
    state = moment(lambda state: not state.stack)
    return replace(state, hero=replace(state.hero, name=name))


def choose(tab, *names):
    for name in names:
        tab.press(tab.page.locator("dialog[open]").get_by_role("button", name=name, exact=True).last)


def your_game(tab, *names):
    tab.press(tab.button("Menu"))
    choose(tab, "Your game", *names)


def switch(tab, deed="Switch"):
    with tab.page.expect_event("load"):
        choose(tab, deed)
    tab.rest()


def beside(tab):
    return Tab(tab.page.context, tab.server, tab.content, touch=tab.touch).open()


@pytest.mark.long
def test_a_private_link_continues_the_game_on_another_device_until_it_is_revoked(new_tab):
    ann, bob = new_tab(touch=False).resume(named("Ann")), new_tab().resume(named("Bob"))
    your_game(ann, "Make a key")
    link = ann.page.get_by_role("textbox", name="Link").input_value()
    asked = []
    bob.page.on("request", lambda request: asked.append((request.url.partition("#")[0], request.headers)))
    bob.page.goto(link)
    expect(bob.page.locator(".game-card .about b")).to_have_text(["Bob", "Ann"])
    assert bob.state.hero.name == "Bob"
    switch(bob)
    assert bob.ref == ann.ref
    assert link.partition("#key-")[2] not in str([asked, bob.page.url, ann.server.log.read_text()])

    choose(ann, "Close", "Revoke")
    expect(ann.page.get_by_role("heading", name="Shut the others out?")).to_be_visible()
    choose(ann, "Revoke")
    expect(bob.page.get_by_role("heading", name="Shut out")).to_be_visible()
    assert (bob.open().state.hero.name, ann.state.hero.name) == ("Bob", "Ann")
    assert ann.errors == bob.errors == []


@pytest.mark.long
def test_a_typed_code_takes_every_tab_along_and_back(new_tab):
    ann, bob = new_tab().resume(fighting("sprigand-boss")), new_tab(touch=False).resume(named("Bob"))
    other = beside(bob)
    your_game(ann, "Make a key")
    code = ann.page.locator("dialog code").inner_text()
    assert ann.serious_findings() == ann.small_targets() == []
    your_game(bob, "Enter a key")
    bob.page.get_by_role("textbox", name="Private key").fill("wrong")
    choose(bob, "Continue")
    expect(bob.page.get_by_role("alert")).to_contain_text("opens nothing")
    bob.page.get_by_role("textbox", name="Private key").fill(code.lower())
    choose(bob, "Continue")
    switch(bob)
    expect(other.page.locator("body")).to_have_attribute("data-screen", "combat")
    your_game(bob)
    switch(bob, "Go back")
    expect(other.page.locator("body")).to_have_attribute("data-screen", "map")


@pytest.mark.long
def test_a_downloaded_save_loads_in_another_browser_whose_tabs_follow(new_tab, tmp_path):
    ann, bob = new_tab().resume(fighting("sprigand-boss")), new_tab(touch=False).resume(named("Bob"))
    other = beside(bob)
    with ann.page.expect_download() as download:
        your_game(ann, "Download")
    assert ann.serious_findings() == ann.small_targets() == []
    (tmp_path / "list.json").write_text('["eggs"]')
    your_game(bob)
    for file, told in (tmp_path / "list.json", "not a save"), (download.value.path(), "In the file"):
        with bob.page.expect_file_chooser() as chooser:
            choose(bob, "Load a file")
        chooser.value.set_files(file)
        expect(bob.page.locator("dialog[open]").last).to_contain_text(told)
        assert bob.state.hero.name == "Bob"
    switch(bob)
    assert bob.state == replace(fighting("sprigand-boss"), loaded=True)
    expect(other.page.locator("body")).to_have_attribute("data-screen", "combat")


@pytest.mark.long
def test_a_copy_offers_no_key_or_file_and_deleting_from_it_reaches_every_tab(new_tab):
    ann, bob = new_tab().resume(named("Ann")), new_tab(touch=False).resume(named("Bob"))
    other, gone = beside(bob), bob.ref
    bob.page.goto(ann.server.url + ann.page.request.post(f"{ann.server.url}share", data={}).json()["path"][1:])
    your_game(bob)
    expect(bob.page.locator(".yours button")).to_have_text(["What is recorded", "Delete my data"])
    choose(bob, "Delete my data", "Delete it all")
    for tab in bob, other:
        expect(tab.page.get_by_role("heading", name="All gone")).to_be_visible()
    assert bob.open().ref != gone
    assert (bob.server.saves.load(gone).version, ann.state.hero.name) == (0, "Ann")


@pytest.mark.long
def test_a_player_who_returns_during_an_outage_is_told_and_then_gets_their_game(new_tab, tmp_path):
    with Server(tmp_path) as server:
        ann = new_tab(on=server).resume(named("Ann"))
        with server.saves.engine.begin() as connection:
            connection.exec_driver_sql("ALTER TABLE lapsed RENAME TO gone")
        assert ann.page.reload().ok
        expect(ann.page.get_by_text("The server cannot save just now. Your game is safe")).to_be_visible()
        with server.saves.engine.begin() as connection:
            connection.exec_driver_sql("ALTER TABLE gone RENAME TO lapsed")
        expect(ann.page.locator("body")).to_have_attribute("data-screen", "map")


@pytest.mark.long
def test_new_game_at_the_limit_has_the_player_choose_what_goes(new_tab):
    ann = new_tab().resume(named("Ann"))
    with ann.server.saves.engine.begin() as connection:
        for number in range(MOST_SAVED_GAMES):
            add_saved_game(connection, ann.ref.player, named(f"Old {number}"))
    ann.press(ann.button("Menu"))
    choose(ann, "New Game", "Start again")
    expect(ann.page.get_by_role("heading", name="No room")).to_be_visible()
    assert ann.serious_findings() == ann.small_targets() == []
    assert ann.state.hero.name == "Ann"
    choose(ann, "Delete Old 3, level 1", "Delete")
    expect(ann.page.locator("body")).to_have_attribute("data-screen", "story")
    kept = ann.page.request.post(f"{ann.server.url}your-game/look", data={}).json()["kept"]
    assert [game["name"] for game in kept.values()] == ["Ann", *(f"Old {n}" for n in (9, 8, 7, 6, 5, 4, 2, 1, 0))]
