"""One player fights and asks for the link, and another watches."""

import pytest
from playwright.sync_api import expect

from tests.play.games import write_skirmish
from tests.support.folders import write
from tests.support.server import Server
from tests.support.shipped import fighting, story
from tests.support.worlds import each, enemy
from webapp.game.commands import Pick, RunAway, Sign

RAT = '<svg xmlns="http://www.w3.org/2000/svg"><g data-part="root"><circle r="77"/></g></svg>'


def link_shown(tab):
    return tab.page.locator(".link-card input").input_value()


def expect_round(tab, counter, hearts):
    expect(tab.page.locator("#deck .chip")).to_have_text(counter)
    expect(tab.page.locator("#foe-plate .hearts")).to_have_attribute("aria-label", hearts)


def delete_the_rat(server, folder):
    server.kill()
    write_skirmish(folder, opening=({"letter": ["Come."], "greeting": "Dear {hero},"},))
    for file in "enemies/dummy.json", "art/puppets/rat.svg":
        (folder / file).unlink()
    server.start()


@pytest.mark.parametrize("deleted", [False, pytest.param(True, marks=pytest.mark.long)])
def test_a_won_fight_plays_back_whether_or_not_its_enemy_is_deleted(new_tab, tmp_path, deleted):
    folder = write_skirmish(tmp_path / "content")
    rat = enemy(name="Rat", art="rat", health=4, weights=each(0) | {"sorcery": 1})
    write(folder, {"enemies/dummy.json": rat, "art/puppets/rat.svg": RAT})
    with Server(tmp_path, "--content", folder) as server:
        player = new_tab(on=server, touch=False).open()
        for command in Sign("<i>Zoë</i>"), Pick("sword"), Pick("sword"):
            player.do(command)
        expect(player.button("Continue")).to_be_focused()
        player.button("Replay").click()
        link = link_shown(player)
        player.press(player.button("Close"), "Escape")
        expect(player.button("Continue")).to_be_focused()
        player.page.close()

        if deleted:
            delete_the_rat(server, folder)
        viewer, sockets = new_tab(on=server), []
        page = viewer.page
        page.on("websocket", sockets.append)
        page.goto(link)
        page.keyboard.type("ss")
        expect(viewer.button("Speed")).to_have_text("4\N{MULTIPLICATION SIGN}")
        expect(page.locator("#outcome")).to_be_visible()
        expect(page.locator("#outcome")).to_have_text("<i>Zoë</i> beat Rat in round 2.")
        expect_round(viewer, "Round 2 of 2", "Rat: 0 of 4 hearts")
        expect(page.locator('.actor circle[r="77"]')).to_be_attached()
        viewer.button("Step back").tap()
        expect_round(viewer, "Round 1 of 2", "Rat: 2 of 4 hearts")
        page.keyboard.type("sr ")  # slowly, from the start, and pause
        expect_round(viewer, "Replay", "Rat: 4 of 4 hearts")
        expect(viewer.button("Play")).to_be_visible()
        viewer.button("Step forward").tap()
        expect_round(viewer, "Round 1 of 2", "Rat: 2 of 4 hearts")
        assert (sockets, page.context.cookies(), viewer.errors, viewer.small_targets()) == ([], [], [], [])


@pytest.mark.long
def test_a_fight_that_was_run_from_is_found_in_the_menu_and_survives_impatient_keys(new_tab):
    state = fighting(next(state.fight.enemy for state in story() if state.fight and not state.fight.lost_label))
    player = new_tab().resume(state)
    player.do(RunAway())
    if player.page.locator("dialog[open]").count():
        player.press(player.button("Continue"))
    player.press(player.button("Menu"))
    player.press(player.button("Replays"))
    player.press(player.page.locator(".fights button"))
    expect(player.page.get_by_role("link", name="Watch")).to_be_visible()
    assert player.serious_findings() == []

    viewer = new_tab(touch=False, motion=True)
    page = viewer.page
    page.goto(link_shown(player))
    expect(page.locator("#outcome")).to_be_visible()
    expect(page.locator(".actor")).to_have_count(1)
    assert viewer.serious_findings() == []
    for key in ["r", "ArrowRight", "ArrowLeft", " ", "ArrowRight", "ArrowRight", "1", "ArrowLeft"] * 3:
        page.keyboard.press(key)
    expect(page.locator("#deck .chip")).to_have_text("Replay")
    expect(page.locator(".actor")).to_have_count(2)
    page.get_by_role("link", name="Play the game").click()
    expect(page.get_by_label("Your name")).to_be_visible()
    assert viewer.errors == player.errors == []
