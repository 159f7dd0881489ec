"""Art out of drawing programs, compared with the browser's own picture of each file."""

from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.test_sound import esbuild
from tests.support.folders import changed, sample, write
from tests.support.pictures import EXPORTS, cropped, drawing, encoded, unlikeness
from tests.support.server import Server
from webapp.catalog.loading.loader import load_catalog
from webapp.catalog.theme.palette import palette_of
from webapp.game.commands import Pick, Sign, Walk
from webapp.game.views.types import ActorView, Look, StageView
from webapp.web.previews.render import paint
from webapp.web.previews.render_process import art_files, read_art

pytestmark = pytest.mark.long

ALIKE = 0.02
CELL = 260
RED, BLUE, GREY = (220, 30, 30), (40, 60, 220), (128, 128, 128)
INKED = (
    'viewBox="0 0 400 420" fill="none" stroke="#3a2433" stroke-width="8.5" stroke-dasharray="9" paint-order="stroke"'
)
MANNEQUIN = drawing('<g data-part="root"><g data-grip="shield" transform="translate(200 210)scale(2.5)"/></g>', INKED)

# Draws with the game's own code, in the game's own page, and all at once so that drawings could leak into each other.
SHOW = """
import { el, gearIcon, picture } from "../core/dom";
import { drawFigure, loadFigures } from "../map/scenery/prop-sheets";
import { loadPuppet } from "../puppets/puppet";
import { loadBackdrop } from "../stage/backdrop";

const sized = (element) => (element.style.cssText = "position:absolute;inset:0;width:240px;height:240px", element);
const prop = async (sheet, name) => sized(drawFigure((await loadFigures([sheet]))[name]));
const puppet = async (look, face) => {
  const puppet = await loadPuppet(look);
  if (face) puppet.setFace(face);
  puppet.svg.querySelector("[data-part=shadow]")?.remove();
  return sized(puppet.element);
};
const WAYS = {
  file: (url) => sized(picture(url, "")),
  icon: (name) => sized(gearIcon(name)),
  gear: (name) => puppet({ art: "mannequin", gear: { shield: name } }),
  picture: (name) => puppet({ art: name }),
  rigged: (name) => puppet({ art: `rigged ${name}` }),
  mood: (face) => puppet({ art: "tallow" }, face),
  stage: async (name) => sized((await loadBackdrop(`art/stages/${name}.svg`)).behind),
  prop: (name) => prop(name, name),
  group: (name) => prop(name, "art"),
};
window.show = async (rows) => {
  const cell = async ([way, name]) => {
    const cell = el("div", "", await WAYS[way](name));
    cell.style.cssText = "position:relative;overflow:hidden";
    return cell;
  };
  const sheet = el("div", "", ...(await Promise.all(rows.flat().map(cell))));
  sheet.style.cssText = "position:fixed;inset:0;z-index:999;background:#fff;--ink:#fff;display:grid";
  sheet.style.grid = `repeat(${rows.length}, 1fr) / repeat(${rows[0].length}, 1fr)`;
  document.body.append(sheet);
  await Promise.all([...sheet.querySelectorAll("img, image")].map((image) => image.decode()));
};"""


def stripes(mode, left, right):
    picture = Image.new(mode, (120, 160), left)
    picture.paste(Image.new(mode, (40, 160), right), (80, 0))
    return picture


def turned():
    exif = Image.Exif()
    exif[0x0112] = 6  # a camera held on its side
    return encoded(stripes("RGB", RED, BLUE), "JPEG", exif=exif, quality=95)


BITMAPS = {
    "Photo #1.JPEG": turned(),
    "100% deep?.PNG": encoded(stripes("I;16", 0x8080, 0x2020)),
    "cafe\u0301 & co.webp": encoded(stripes("RGB", BLUE, RED), "WEBP", lossless=True),
}
BITMAP_IDS = ["Photo #1", "100% deep?", "caf\u00e9 & co"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    files = sample() | {"art/puppets/mannequin.svg": MANNEQUIN, "art/ui/logo.svg": drawing("")}
    for name, text in EXPORTS.items():
        files |= {f"art/{kind}/{name}.svg": text for kind in ("gear", "props", "puppets")}
        files[f"art/puppets/rigged {name}.SVG"] = text.replace('id="art"', 'id="art" data-part="root"')
        files[f"art/stages/{name}.svg"] = text.replace('id="art"', 'id="art" data-layer="back"')
    for name, body in BITMAPS.items():
        files |= {f"art/{kind}/{name}": body for kind in ("gear", "props", "puppets")}
    for name, colour in {"tallow": RED, "tallow-cross": BLUE, "tallow-all-at-sea": GREY}.items():
        files[f"art/puppets/{name}.png"] = encoded(Image.new("RGB", (60, 90), colour))
    files["art/stages/white.png"] = encoded(Image.new("RGB", (8, 8), "white"))
    files["enemies/slime.json"] = changed(files["enemies/slime.json"], ("art",), "Photo #1")
    nodes = {"start": {"at": [300, 400]}, "lair": {"at": [420, 400], "links": ["start"], "kind": "encounter"}}
    nodes["lair"]["fights"] = ["slime"]
    nodes["inn"] = {"at": [300, 300], "links": ["start"], "kind": "event", "scene": "inn"}
    files["maps/world.json"] = {"name": "Vale", "stage": "field", "tune": "jig", "entry": "start", "nodes": nodes}
    files["scenery/world.json"] = {"sheets": ["figma", "Photo #1"], "props": [{"prop": "figma", "at": [200, 500]}]}
    return write(tmp_path_factory.mktemp("exports"), files)


@pytest.fixture(scope="module")
def server(folder, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), "--content", folder) as running:
        yield running


def shown(new_tab, rows):
    """A picture of each (way, name) in the rows."""
    tab = new_tab(touch=False, viewport={"width": CELL * len(rows[0]), "height": CELL * len(rows)}).open()
    tab.run_script(esbuild(source=SHOW))
    tab.page.evaluate("(rows) => show(rows)", rows)
    sheet = Image.open(BytesIO(tab.page.screenshot()))
    assert not tab.errors
    corners = [[(x * CELL, y * CELL) for x in range(len(row))] for y, row in enumerate(rows)]
    return [[sheet.crop((x, y, x + CELL, y + CELL)) for x, y in row] for row in corners]


def previewed(catalog, look, face="idle"):
    stage = StageView(art="white", tune="jig", actors={"it": ActorView(look=look, x=50, facing="left", face=face)})
    wanted = {path.removeprefix("art/").rpartition(".")[0] for path in catalog.assets} - {"ui/logo"}
    return Image.open(
        BytesIO(paint(stage, "", read_art(art_files(catalog.assets, wanted)), palette_of(catalog.content.game.theme)))
    )


def address(body, media):
    return f"data:{media};base64,{b64encode(body).decode()}"


def test_each_export_looks_as_its_file_does_wherever_it_is_used(new_tab, folder):
    ways, catalog = ["icon", "gear", "picture", "rigged", "stage", "prop", "group"], load_catalog(folder)
    files = {name: ("file", address(text.encode(), "image/svg+xml")) for name, text in EXPORTS.items()}
    rows = shown(new_tab, [[file, *((way, name) for way in ways)] for name, file in files.items()])
    found = {}
    for name, (file, *pictures) in zip(EXPORTS, rows, strict=True):
        looks = {
            "gear": Look("mannequin", gear={"shield": name}),
            "picture": Look(name),
            "rigged": Look(f"rigged {name}"),
        }
        seen = dict(zip(ways, pictures, strict=True))
        seen |= {f"{way} in a preview": previewed(catalog, look) for way, look in looks.items()}
        found |= {(name, way): unlikeness(file, picture) for way, picture in seen.items()}
    assert {place: share for place, share in found.items() if share > ALIKE} == {}
    assert unlikeness(rows[0][0], rows[1][0]) > 10 * ALIKE


def test_bitmaps_of_any_name_and_depth_look_as_their_files_do(new_tab, folder):
    catalog = load_catalog(folder)
    ways = [[(way, name) for way in ("gear", "picture", "prop")] for name in BITMAP_IDS]
    moods = [("mood", face) for face in ("idle", "cross", "all-at-sea", "hurt")]
    *rows, faces = shown(new_tab, [*([*row, row[0]] for row in ways), moods])
    files = [stripes("RGB", RED, BLUE).rotate(-90, expand=True), stripes("L", 0x80, 0x20), stripes("RGB", BLUE, RED)]
    for name, file, row in zip(BITMAP_IDS, files, rows, strict=True):
        previews = [previewed(catalog, look) for look in (Look(name), Look("mannequin", gear={"shield": name}))]
        assert max(unlikeness(file, picture) for picture in (*row, *previews)) <= ALIKE, name

    previews = [previewed(catalog, Look("tallow"), face) for _, face in moods]
    for pictures in faces, previews:
        assert [cropped(picture).getpixel((50, 50)) for picture in pictures] == [RED, BLUE, GREY, RED]


def test_a_name_with_a_hash_is_shown_in_a_fight_and_its_replay(new_tab):
    tab = new_tab().hurried().open()
    tab.do(Sign("Pip"))
    tab.do(Walk("lair"))
    photo = tab.page.locator('.actor image[href$="/Photo%20%231.jpg"]')
    expect(photo).to_be_visible()
    while not tab.state.fight.ending:
        tab.do(Pick("sword"))
    path = tab.page.request.post(f"{tab.server.url}/replays", data={}).json()["path"]
    tab.page.goto(tab.server.url + path)
    expect(photo).to_be_visible()
    assert "/kept/" in photo.get_attribute("href")
    assert tab.page.request.get(f"{tab.server.url}{path}/preview.png").ok
    assert not tab.errors


def test_play_goes_on_when_no_art_can_be_fetched(new_tab):
    tab = new_tab().hurried()
    tab.page.route("**/art/**", lambda route: route.fulfill(status=500 if "/hero." in route.request.url else 404))
    tab.open().do(Sign("Pip"))
    tab.do(Walk("lair"))
    tab.do(Pick("sword"))
    expect(tab.page.locator(".actor path")).to_have_count(2)  # under dust sheets


def test_a_picture_that_never_comes_is_not_waited_for_and_is_shown_if_it_does(new_tab):
    tab, held = new_tab(), []
    tab.page.route("**/puppets/Photo*", lambda route: held.append(route))
    tab.open().do(Sign("Pip"))
    tab.do(Walk("lair"))
    photo = tab.page.locator('.actor image[href$=".jpg"]')
    expect(photo).to_have_count(0)
    with tab.page.expect_request_finished():
        held[0].continue_()
    tab.do(Pick("shield"))
    expect(photo).to_be_visible()
