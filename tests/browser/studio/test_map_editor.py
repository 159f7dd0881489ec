"""A designer edits a map in the studio, while a text editor has the same file open."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.folders import problems, sample, write
from tests.support.server import Server
from tests.support.tab import DESKTOP, PHONE

pytestmark = pytest.mark.long

SHEET = '<svg xmlns="http://www.w3.org/2000/svg"><g id="rock"><path d="M-30 0V-50H30V0Z"/></g></svg>'


class Bench:
    def __init__(self, page, folder):
        self.page, self.folder, self.file = page, folder, folder / "maps/world.json"

    @property
    def nodes(self):
        """As they are on disk, once the page says that it has saved."""
        expect(self.page.locator(".editor-status")).to_have_text("Saved")
        return json.loads(self.file.read_text())["nodes"]

    @property
    def props(self):
        assert self.nodes
        return json.loads((self.folder / "scenery/world.json").read_text())["props"]

    def node(self, node):
        return self.page.locator(f'[data-node="{node}"]')

    def spot(self, node, down=0):
        # A node has no box for the moment in which it is drawn again.
        box = next(filter(None, (self.node(node).bounding_box() for _ in range(20))))
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2 + down

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=2)
        self.page.mouse.up()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def change_id(self, node, wanted):
        self.node(node).click()
        self.page.get_by_label("Id", exact=True).fill(wanted)
        self.page.keyboard.press("Enter")

    @property
    def aliases(self):
        assert self.nodes
        return json.loads((self.folder / "aliases.json").read_text())["node"]

    def hold_edits(self):
        """Makes a typo in another file, and gives the way to undo it."""
        scene = self.folder / "scenes/inn.json"
        written = scene.read_bytes()
        scene.write_bytes(written + b",")
        expect(self.page.locator("#trouble")).to_contain_text("inn.json")
        return lambda: scene.write_bytes(written)

    def type_in_file(self, old, new):
        self.file.write_text(self.file.read_text().replace(old, new))


@pytest.fixture
def open_bench(browser, tmp_path):
    files = sample() | {"art/props/stones.svg": SHEET}
    for node in files["maps/world.json"]["nodes"].values():
        node["at"] = [node["at"][0] + 100, 200]
    folder, errors = write(tmp_path / "content", files), []

    def make(device):
        page = browser.new_page(**device, reduced_motion="reduce")
        page.on("pageerror", lambda error: errors.append(str(error)))
        server.let_in(page.context)
        page.goto(f"{server.url}studio/#editor")
        expect(page.locator(".editor-surface.painted")).to_be_visible()
        pages.append(page)
        return Bench(page, folder)

    pages = []
    with Server(tmp_path, "--content", folder, command="dev") as server:
        yield make
        for page in pages:
            page.close()
    assert (errors, problems(folder)) == ([], [])


def test_dragging_linking_undoing_and_meeting_a_newer_file(open_bench):
    bench = open_bench(DESKTOP)
    page, written = bench.page, bench.file.read_bytes()

    bench.drag(bench.spot("crack"), bench.spot("crack", down=90))
    assert bench.nodes["crack"]["at"][1] > 280
    bench.press("Road")
    bench.drag(bench.spot("crack"), bench.spot("start"))
    assert bench.nodes["crack"]["links"] == ["spot", "start"]
    bench.press("Undo")
    page.keyboard.press("Control+z")
    assert bench.nodes and bench.file.read_bytes() == written

    bench.drag(bench.spot("crack"), bench.spot("spot"))
    expect(page.locator(".editor-notice")).to_contain_text("no road leads here")
    assert bench.file.read_bytes() == written
    bench.type_in_file("Not yet.", "Later.")
    expect(page.locator(".editor-notice")).to_contain_text("changed on disk")
    bench.drag(bench.spot("crack"), bench.spot("inn"))
    bench.press("Load it, and add my change")
    assert (bench.nodes["crack"]["links"], bench.nodes["lair"]["lock"]["says"]) == (["inn"], "Later.")

    bench.type_in_file('"Field"', '"Meadow"')
    expect(page.get_by_label("Name", exact=True)).to_have_value("Meadow")
    bench.press("Undo")
    bench.press("Undo")
    assert bench.nodes
    assert bench.file.read_bytes() == written.replace(b"Not yet.", b"Later.").replace(b'"Field"', b'"Meadow"')


def test_changing_an_id_is_a_rename_and_so_is_undoing_it(open_bench):
    bench = open_bench(DESKTOP)
    written = bench.file.read_bytes()
    bench.drag(bench.spot("inn"), bench.spot("inn", down=90))
    bench.change_id("inn", "pub")
    assert (bench.nodes["crack"]["opens"], bench.aliases) == ({"done": "world/pub"}, {"world/inn": "world/pub"})

    bench.change_id("lair", "inn")
    expect(bench.page.locator(".editor-notice")).to_contain_text("saves may still hold 'world/inn'")
    bench.press("Undo")
    assert "lair" in bench.nodes
    bench.type_in_file('"auto": true', '"name": "The Pub"')
    bench.node("pub").click()
    expect(bench.page.get_by_label("Name", exact=True)).to_have_value("The Pub")
    bench.press("Undo")
    bench.press("Undo")
    assert bench.aliases == {"world/pub": "world/inn"}
    assert bench.file.read_bytes() == written.replace(b'"auto": true', b'"name": "The Pub"')


def test_held_edits_show_on_every_map_and_are_saved_once_a_typo_is_undone(open_bench):
    bench = open_bench(DESKTOP)
    page, undo_typo = bench.page, bench.hold_edits()
    bench.drag(bench.spot("inn"), bench.spot("inn", down=90))
    bench.change_id("inn", "pub")
    expect(page.locator(".editor-status")).to_have_text("Not saved")
    page.get_by_label("Map", exact=True).select_option("cave")
    expect(page.locator(".editor-notice")).to_contain_text("another map is not saved")
    expect(page.locator(".editor-status")).to_have_text("Not saved")
    undo_typo()
    assert (bench.nodes["pub"]["at"][1] > 280, bench.aliases) == (True, {"world/inn": "world/pub"})
    expect(page.locator(".editor-notice")).to_be_empty()


@pytest.mark.parametrize("conflicting", [True, False])
def test_new_props_outlast_a_conflict_over_another(open_bench, conflicting):
    bench = open_bench(DESKTOP)

    def plant(at):
        scenery = {"size": [800, 600], "sheets": ["stones"], "props": [{"prop": "rock", "at": at}]}
        write(bench.folder, {"scenery/world.json": scenery})

    if conflicting:
        plant([200, 330])
        bench.page.locator(".editor-prop > *").click(force=True)
        expect(bench.page.get_by_role("heading", name="Prop: rock")).to_be_visible()
    undo_typo = bench.hold_edits()
    bench.page.keyboard.press("ArrowRight")
    bench.press("Prop")
    expect(bench.page.get_by_role("button", name="rock")).to_have_attribute("aria-pressed", "true")
    for node in "spot", "crack":
        bench.page.mouse.click(*bench.spot(node, down=-80))
    plant([250, 450])
    undo_typo()
    expect(bench.page.locator("#trouble")).to_be_hidden()
    bench.press("Load it, and add my change")
    assert [prop["at"][0] for prop in bench.props] == pytest.approx([250, 400, 500], abs=2)


def test_a_held_rename_meets_a_newer_file(open_bench):
    bench = open_bench(DESKTOP)
    undo_typo = bench.hold_edits()
    bench.change_id("lair", "den")
    bench.change_id("inn", "pub")
    bench.type_in_file("Not yet.", "Later.")
    bench.type_in_file('"spot"', '"pub"')
    undo_typo()
    expect(bench.page.locator("#trouble")).to_be_hidden()
    bench.press("Load it, and add my change")
    assert list(bench.nodes) == ["start", "inn", "den", "pub", "crack"]
    assert (bench.nodes["den"]["lock"]["says"], bench.aliases) == ("Later.", {"world/lair": "world/den"})


def test_a_new_node_never_takes_an_id_that_saves_may_hold(open_bench):
    bench = open_bench(DESKTOP)
    bench.press("Node")
    bench.page.mouse.click(*bench.spot("inn", down=120))
    assert "p1" in bench.nodes
    bench.change_id("p1", "well")
    bench.page.mouse.click(*bench.spot("spot", down=120))
    assert list(bench.nodes)[-2:] == ["well", "p2"]


def test_building_a_new_map_and_playing_it(open_bench):
    bench = open_bench(DESKTOP)
    page = bench.page
    bench.node("lair").click()
    page.keyboard.press("Delete")
    assert ("lair" in bench.nodes, bench.nodes["inn"]["links"]) == (False, ["start", "spot"])

    bench.press("Prop")
    expect(page.get_by_role("button", name="rock")).to_have_attribute("aria-pressed", "true")
    page.mouse.click(*bench.spot("inn", down=200))
    [planted] = bench.props
    bench.press("Move")
    bench.drag(bench.spot("inn", down=180), bench.spot("spot", down=180))
    page.get_by_role("checkbox", name="Flip").click()
    [moved] = bench.props
    assert (moved["prop"], moved["flip"], moved["at"][0] - planted["at"][0] > 150) == ("rock", True, True)
    bench.press("Delete prop")
    assert bench.props == []

    bench.press("New map")
    page.get_by_label("Name").fill("Île Deux")
    bench.press("Make the map")
    bench.file = bench.folder / "maps/île-deux.json"
    expect(bench.node("gate")).to_be_visible()
    bench.press("Node")
    page.mouse.click(*bench.spot("p1", down=120))
    page.get_by_label("Id", exact=True).fill("den")
    page.keyboard.press("Enter")
    page.get_by_label("Kind").select_option("encounter")
    expect(page.locator(".editor-notice")).to_contain_text("needs 'fights' or 'scene'")
    page.get_by_role("combobox", name="Fights").select_option("slime")
    page.get_by_label("Add a setting").select_option("lock")
    page.get_by_role("combobox", name="Until").fill('{"has": "stick"}')
    page.get_by_role("textbox", name="Says").fill("No.")
    page.keyboard.press("Enter")
    den = bench.nodes["den"]
    assert (den["fights"], den["lock"]) == (["slime"], {"until": {"has": "stick"}, "says": "No."})

    bench.node("p1").click()
    with page.expect_popup() as game:
        bench.press("Play from here")
    expect(game.value.locator('[data-node="p1"]')).to_have_attribute("aria-current", "location")


def test_a_node_keeps_its_note_of_a_tune_when_it_becomes_a_path(open_bench):
    bench = open_bench(DESKTOP)
    write(bench.folder, {"sounds/ding.json": {"layers": [{"wave": "sine", "pitch": 440, "fade": 0.2}]}})
    bench.type_in_file('"kind": "secret",', '"kind": "secret", "sound": "ding",')
    bench.node("crack").click()
    sound = bench.page.get_by_role("combobox", name="Sound", exact=True)
    expect(sound).to_have_value("ding")
    bench.page.get_by_label("Kind").select_option("path")
    expect(bench.page.get_by_role("button", name="Undo")).to_be_enabled()
    assert ("kind" in bench.nodes["crack"], bench.nodes["crack"]["sound"]) == (False, "ding")
    expect(sound).to_have_value("ding")


def test_a_finger_drags_a_node_and_pans_the_ground(open_bench):
    bench = open_bench(PHONE)
    touch = bench.page.context.new_cdp_session(bench.page)

    def swipe(x, y):
        for kind, down in ("touchStart", 0), ("touchMove", 20), ("touchMove", 40):
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y + down}]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    start = bench.spot("start")
    swipe(*bench.spot("inn"))
    expect(bench.page.get_by_role("button", name="Undo")).to_be_enabled()
    nodes = bench.nodes
    assert (nodes["inn"]["at"], bench.spot("start")) == ([200, 280], start)
    swipe(*bench.spot("start", down=120))
    assert (bench.nodes, bench.spot("start", down=-40)) == (nodes, pytest.approx(start))


def test_the_press_that_ends_the_typing_of_an_id_counts(open_bench):
    bench = open_bench(DESKTOP)
    page, box = bench.page, bench.page.get_by_label("Id", exact=True)

    def press_slowly(target):
        target.click(delay=150)

    bench.node("inn").click()
    box.fill("tavern")
    press_slowly(page.get_by_role("textbox", name="Name"))
    page.keyboard.press("Control+a")
    page.keyboard.type("The Tavern\n")
    assert bench.nodes["tavern"]["name"] == "The Tavern" and "inn" not in bench.nodes

    box.fill("pub")
    press_slowly(bench.node("crack"))
    expect(box).to_have_value("crack")
    box.fill("cranny")
    with page.context.expect_page():
        press_slowly(page.get_by_role("button", name="Play from here"))
    assert {"pub", "cranny"} < bench.nodes.keys()


def test_coasts_and_rivers_are_drawn_and_reshaped_and_nodes_stay_on_the_map(open_bench):
    bench = open_bench(DESKTOP)
    page, (x, y) = bench.page, bench.spot("inn")

    def scenery():
        assert bench.nodes
        return json.loads((bench.folder / "scenery/world.json").read_text())

    def draw(*points):
        page.mouse.move(*points[0])
        page.mouse.down()
        for point in points[1:]:
            page.mouse.move(*point, steps=4)
        page.mouse.up()

    def middle(handle):
        box = handle.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    bench.drag((x, y), (x, 2))
    assert bench.nodes["inn"]["at"][1] == 40

    bench.press("Terrain")
    draw((x - 150, y - 80), (x + 150, y - 80), (x + 150, y + 90), (x - 150, y + 90), (x - 150, y - 70))
    assert 8 <= len(scenery()["lands"][-1]["outline"]) <= 14
    bench.press("River")
    draw((x, y - 40), (x + 30, y + 10), (x, y + 60))
    page.get_by_role("group", name="Width").get_by_label("More").click()
    [river] = scenery()["rivers"]
    assert river["width"] == 45

    source = middle(page.locator(".editor-handle:not(.gap)").first)
    bench.drag(source, (source[0] - 60, source[1]))
    gap = middle(page.locator(".editor-handle.gap").first)
    bench.drag(gap, (gap[0], gap[1] - 25))
    reshaped = scenery()["rivers"][0]["line"]
    assert reshaped[0][0] < river["line"][0][0] - 50 and reshaped[2:] == river["line"][1:]
    bench.press("Delete point")
    assert scenery()["rivers"][0]["line"] == [reshaped[0], *reshaped[2:]]
