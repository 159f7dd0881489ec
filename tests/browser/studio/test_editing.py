"""A designer saves a file while a page is open under `sss dev`."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.support.server import Server
from tests.support.shipped import fighting, moment, shipped
from webapp.folders import SHIPPED_CONTENT
from webapp.game.commands import Continue, Pick
from webapp.game.state import Reading
from webapp.game.turn import Situation
from webapp.game.views.scene import present_line
from webapp.game.world import reachability

pytestmark = pytest.mark.long


class Desk:
    """The designer's folder. Like most editors, it saves by renaming a temporary file into place."""

    def __init__(self, folder, server):
        self.folder, self.server = folder, server

    def read(self, file):
        return json.loads((self.folder / file).read_text())

    def save(self, file, data):
        temporary = self.folder / f"{file}.tmp"
        temporary.write_text(json.dumps(data, indent=2))
        temporary.replace(self.folder / file)


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    home = tmp_path_factory.mktemp("desk")
    folder = shutil.copytree(SHIPPED_CONTENT, home / "content")
    with Server(home, "--content", folder, command="dev") as server:
        yield Desk(folder, server)


def opened(new_tab, desk, state, **options):
    tab = new_tab(on=desk.server, **options).resume(state)
    tab.page.on("load", lambda _: tab.errors.append("the page was loaded again"))
    return tab


def plain_line(state):
    ambushed = isinstance(state.activity, Reading) and state.activity.scene == "ambush"
    return ambushed and (line := present_line(Situation(shipped(), state))) and len(line.spans) == 1


def test_editing_mid_line_retypes_it_and_keeps_the_place(new_tab, desk):
    state, scene = moment(plain_line), desk.read("scenes/ambush.json")
    words = present_line(Situation(shipped(), state)).spans[0].text
    index = next(i for i, step in enumerate(scene["steps"]) if isinstance(step, str) and step.endswith(words))
    tab = opened(new_tab, desk, state)

    scene["steps"][index : index + 1] = ["hero: Rewritten.", "hero: And what follows."]
    scene["steps"].insert(0, "hero: Far above.")
    desk.save("scenes/ambush.json", scene)
    expect(tab.page.locator("#speech")).to_contain_text("Rewritten.")
    tab.do(Continue())
    expect(tab.page.locator("#speech")).to_contain_text("And what follows.")
    assert not tab.errors


def test_editing_mid_fight_changes_the_enemy_and_a_typo_is_explained(new_tab, desk):
    file, tab = "enemies/sprigand-boss.json", opened(new_tab, desk, fighting("sprigand-boss"))
    enemy = desk.read(file) | {"name": "Big Cheese", "health": 9}

    desk.save(file, enemy | {"art": "sprigand-bos"})
    expect(tab.page.locator(".problems")).to_contain_text("did you mean 'sprigand-boss'?")
    expect(tab.page.locator(".problems pre")).to_contain_text('"art": "sprigand-bos"')
    desk.save(file, enemy)
    expect(tab.page.locator("#foe-plate")).to_contain_text("Big Cheese")
    expect(tab.page.locator(".problems")).to_have_count(0)
    tab.do(Pick("sword"))
    assert tab.state.fight.foe.health >= 8
    assert not tab.errors


def test_a_softlock_is_shown_after_the_edit_that_made_it(new_tab, desk):
    tab, area = opened(new_tab, desk, fighting("shield-sprigand")), desk.read("maps/world.json")
    stragglers = area["nodes"]["stragglers"] | {"lock": {"until": {"has": "cabin-key"}, "says": "No."}}
    desk.save("maps/world.json", area | {"nodes": area["nodes"] | {"stragglers": stragglers}})
    expect(tab.page.locator(".findings")).to_contain_text("ending", timeout=60_000)
    desk.save("maps/world.json", area)
    expect(tab.page.locator(".findings")).to_have_count(0, timeout=60_000)


def test_deleting_the_destination_mid_walk_moves_the_hero_and_undoing_moves_them_back(new_tab, desk):
    def can_stroll(state):
        return (
            not state.stack and state.here == "world/boss" and "p1" in reachability.routes(Situation(shipped(), state))
        )

    tab, area = opened(new_tab, desk, moment(can_stroll), motion=True), desk.read("maps/world.json")
    nodes = {name: node for name, node in area["nodes"].items() if name != "p1"}
    nodes["dock"] = nodes["dock"] | {"links": ["p2"]}

    tab.press(tab.node("p1"))
    expect(tab.page.locator(".walking").first).to_be_attached()
    desk.save("maps/world.json", area | {"nodes": nodes})
    expect(tab.page.locator('[data-node="p1"]')).to_have_count(0)
    expect(tab.page.locator("[aria-current]")).to_have_attribute("data-node", "p2")
    desk.save("maps/world.json", area)
    expect(tab.page.locator("[aria-current]")).to_have_attribute("data-node", "p1")
    assert not tab.errors
