"""What each screen does beyond passing commands along."""

import json
import shutil

from playwright.sync_api import expect

from tests.support.server import Server
from tests.support.shipped import fighting, moment, shipped, story
from webapp.folders import SHIPPED_CONTENT
from webapp.game.commands import Go, Pick, Sign, Walk
from webapp.game.engine import copy_of
from webapp.game.state import Shopping
from webapp.web.plain_pages import client_manifest

FIRST_LOAD_LIMIT = 135_000
NOTE_HANDSHAKE = """window.WebSocket = class extends WebSocket {
    constructor(...address) { super(...address); this.addEventListener('message', () => (window.shookHands = true)) }
}"""
HOLD_PAINTER = """{
    const post = Worker.prototype.postMessage, released = new Promise((resolve) => (window.releasePainter = resolve));
    Worker.prototype.postMessage = function (...job) { released.then(() => post.apply(this, job)) };
}"""


def on_map(map_id):
    return [state for state in story() if state.map == map_id and not state.stack][-1]


def test_the_first_load_is_within_135_kb(new_tab):
    tab, sizes = new_tab(), []
    network = tab.page.context.new_cdp_session(tab.page)
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    network.on("Network.webSocketFrameReceived", lambda event: sizes.append(len(event["response"]["payloadData"])))
    network.send("Network.enable")
    tab.open().page.wait_for_load_state("networkidle")
    expect(tab.button("Continue")).to_be_visible()
    print(f"first load: {sum(sizes)} bytes")
    assert 50_000 < sum(sizes) <= FIRST_LOAD_LIMIT


def test_a_page_that_opens_on_a_map_names_its_files_and_is_sent_nothing_twice(new_tab):
    tab, packets = new_tab().open(), []
    tab.resume(on_map("world"))
    tab.page.on("websocket", lambda socket: socket.on("framereceived", lambda packet: packets.append(packet)))
    tab.open()
    fetched = tab.page.evaluate("performance.getEntriesByType('resource').map((e) => [e.name, e.initiatorType])")
    for part in "/scenery/world.json", "/props/markers.svg", "/later-screens-":
        assert {by for name, by in fetched if part in name} <= {"link", "other"} and part in str(fetched)
    assert len([name for name, _ in fetched if "/scenery/world.json" in name]) == 1
    assert "/puppets/hero.svg" not in str(fetched)
    expect(tab.page.locator(".map-hero [data-grip='sword'] path").first).to_be_attached()
    assert packets and not any(packet.startswith('42["view"') for packet in packets)


def test_a_page_that_opens_on_a_map_is_played_on_a_sketch_until_the_terrain_is_painted(new_tab):
    tab, state = new_tab(), on_map("world")
    tab.page.add_init_script(HOLD_PAINTER)
    tab.resume(state)
    sketch, props = tab.page.locator(".map-sketch"), tab.page.locator(".map-life")
    neighbour = tab.content.maps["world"].nodes[state.node].links[0]
    tab.do(Walk(neighbour))
    assert tab.state.node == neighbour
    expect(sketch).to_be_visible()
    expect(props).to_have_css("opacity", "0")

    tab.page.evaluate("releasePainter()")
    expect(sketch).to_have_count(0)
    expect(tab.page.locator(".map-terrain[width]")).to_be_visible()
    expect(props).to_have_css("opacity", "1")


def test_the_socket_opens_before_the_main_script_comes_and_is_then_used(new_tab):
    tab, held, sockets = new_tab(), [], []
    tab.page.route(f"**/{client_manifest()['chunks'][-1]}", lambda route: held.append(route))
    tab.page.on("websocket", lambda socket: sockets.append(socket))
    tab.page.add_init_script(NOTE_HANDSHAKE)
    tab.page.goto(tab.server.url, wait_until="commit")
    tab.until("window.shookHands")
    held.pop().continue_()
    tab.rest()
    tab.do(Sign("Ann"))
    assert (tab.state.hero.name, len(sockets), tab.errors) == ("Ann", 1, [])


def test_a_failed_download_of_the_later_screens_reloads_and_loses_nothing(new_tab):
    tab = new_tab().open()
    tab.page.route("**/later-screens-*", lambda route: route.abort(), times=1)
    tab.page.get_by_label("Your name").fill("Ann")
    with tab.page.expect_event("load"):
        tab.press(tab.button("Continue"))
    tab.rest()
    tab.do(Go("right"))
    assert tab.state.hero.name == "Ann"


def test_a_round_hides_the_buttons_and_shows_both_picks_until_a_tap_hurries_it(new_tab):
    tab = new_tab(touch=False).resume(fighting("shield-sprigand"))
    # With the clock stopped, only the tap can end the round.
    tab.page.context.new_cdp_session(tab.page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    tab.page.keyboard.press("3")
    expect(tab.page.locator("#verdict")).to_have_text("SorcerybeatsShield")
    expect(tab.page.locator("body")).not_to_contain_class("settling")
    expect(tab.button("Sword")).to_have_count(0)
    tab.page.mouse.click(640, 300)
    expect(tab.button("Run Away")).to_be_visible()


def test_nothing_loops_under_reduced_motion(new_tab):
    looping = "document.getAnimations().filter((a) => a.effect.getTiming().iterations === Infinity).length"
    for state in fighting("shield-sprigand"), on_map("world"):
        assert new_tab(motion=False).resume(state).page.evaluate(looping) == 0
    assert new_tab(motion=True).resume(fighting("shield-sprigand")).page.evaluate(looping) > 0


def test_dragging_pans_the_map_and_walks_nowhere(new_tab):
    tab = new_tab(touch=False, viewport={"width": 600, "height": 700}).resume(on_map("forest"))
    here, mouse = tab.page.locator("[aria-current]"), tab.page.mouse
    before = here.bounding_box()
    x, y = before["x"] + 30, before["y"] + 60
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + 90, y, steps=5)
    assert here.bounding_box()["x"] > before["x"] + 50
    mouse.up()
    tab.rest()
    assert tab.save.version == 1


def test_an_arrow_key_walks_and_a_tap_during_the_walk_is_refused(new_tab):
    tab = new_tab(touch=False, motion=True).resume(moment(lambda state: state.node == "p1" and not state.stack))
    tab.page.context.new_cdp_session(tab.page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    tab.page.keyboard.press("ArrowRight")
    expect(tab.page.locator(".map-hero .walking")).to_be_attached()
    tab.page.locator('[data-node="dock"]').click()
    expect(tab.page.locator(".map-flash.cross")).to_be_attached()
    assert (tab.state.node, tab.save.version) == ("p2", 2)


def test_the_menu_keeps_settings_dyes_the_hero_and_asks_before_a_new_game(new_tab):
    tab = new_tab().resume(on_map("world"))
    page = tab.page
    tab.press(tab.button("Menu"))
    page.get_by_label("Music").fill("0.2")
    tab.press(tab.button("Hair 3"))
    expect(tab.button("Hair 3")).to_have_attribute("aria-pressed", "true")
    assert (tab.serious_findings(), tab.small_targets()) == ([], [])

    tab.open().press(tab.button("Menu"))
    expect(page.get_by_label("Music")).to_have_value("0.2")
    assert tab.state.hero.dyes == {"hair": shipped().game.hero.palettes["hair"][2]}
    tab.press(tab.button("New Game"))
    expect(page.get_by_role("dialog")).to_contain_text("Start again?")
    assert tab.state.hero.xp > 0
    tab.press(tab.button("Start again"))
    expect(page.get_by_label("Your name")).to_be_visible()
    assert tab.state.hero.xp == 0


def test_the_bag_compares_gear_and_the_bestiary_lists_those_met(new_tab):
    tab = new_tab().resume(on_map("hollow"))
    page, hero = tab.page, tab.state.hero
    tab.press(tab.button("Bag"))
    tab.press(page.locator('.tile[data-key="old-sword"]'))
    expect(page.locator(".card")).to_contain_text(f"Instead of {shipped().items[hero.worn['sword']].name}")
    expect(page.locator(".card .worse")).to_be_visible()
    assert (tab.serious_findings(), tab.small_targets()) == ([], [])
    tab.press(tab.button("Bestiary"))
    expect(page.locator(".beast")).to_have_count(len(tab.state.bestiary))
    expect(page.locator(".silhouette")).to_have_count(len(shipped().enemies) - len(tab.state.bestiary))
    page.locator(".silhouette").first.scroll_into_view_if_needed()
    expect(page.locator(".silhouette > svg").first).to_be_visible()
    assert tab.serious_findings() == []


def test_a_shop_buys_what_is_not_worn_and_sells_it_back_after_a_reload(new_tab):
    state = copy_of(moment(lambda s: s.activity == Shopping("haggle")))
    state.hero.items.append("splinter")
    tab = new_tab().resume(state)
    tab.press(tab.button("Sell"))
    tab.press(tab.page.locator(".tile:has(.purse)").first)
    expect(tab.page.locator(".deeds button")).to_contain_text("Sell")
    assert (tab.serious_findings(), tab.small_targets()) == ([], [])
    tab.press(tab.page.locator(".deeds button"))
    expect(tab.page.locator(".deeds")).to_have_count(0)
    after = tab.state.hero
    assert (len(after.items), after.worn) == (len(state.hero.items) - 1, state.hero.worn)
    assert after.coins > state.hero.coins
    tab.open().press(tab.button("Buy back"))
    tab.press(tab.page.locator(".tile"))
    tab.press(tab.page.locator(".deeds button"))
    expect(tab.page.get_by_text("Whatever you sell waits here")).to_be_visible()
    assert (tab.state.hero.coins, set(tab.state.hero.items)) == (state.hero.coins, set(state.hero.items))


def test_an_edit_reaches_an_open_browser_and_a_broken_one_only_shows_its_error(new_tab, tmp_path):
    folder = shutil.copytree(SHIPPED_CONTENT, tmp_path / "content")
    file = folder / "enemies/shield-sprigand.json"
    with Server(tmp_path, "--content", folder, command="dev") as server:
        tab = new_tab(on=server).resume(fighting("shield-sprigand"))
        edited = json.dumps(json.loads(file.read_text()) | {"name": "Lid Enthusiast", "health": 5})
        file.write_text(edited)
        expect(tab.page.get_by_role("img", name="Lid Enthusiast: 5 of 5 hearts")).to_be_visible()

        file.write_text(edited[:-1] + ",}")
        expect(tab.page.locator(".problems")).to_contain_text(f"enemies/shield-sprigand.json:1:{len(edited)} trailing")
        tab.do(Pick("sorcery"))
        file.write_text(edited)
        expect(tab.page.locator(".problems")).to_have_count(0)
        expect(tab.page.get_by_role("img", name="Lid Enthusiast: 4 of 5 hearts")).to_be_visible()
