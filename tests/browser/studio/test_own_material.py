"""A game made of bitmaps and recordings, played and edited under `sss dev`."""

import io
import wave
from pathlib import Path

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from tests.browser.test_sound import esbuild
from tests.support.folders import changed, sample, write
from tests.support.server import Server
from webapp.game.commands import Pick, Sign, Walk

RECORDINGS = Path(__file__).parents[1] / "recordings"
RED, GREEN, BLUE, GOLD = (220, 30, 30), (30, 160, 60), (40, 60, 220), (250, 190, 20)

LISTEN = """window.played = [];
window.AudioBufferSourceNode = class extends AudioBufferSourceNode {
  start(...times) { super.start(...times); played.push(this); }
};"""
LOOPS = "played.filter((source) => source.loop && source.loopEnd).map((source) => [source.loopStart, source.loopEnd])"

# For each animation, where a picture is at seven moments.
REHEARSE = """
import { DEFEAT, INTRO, ROUNDS, VICTORY } from "../puppets/fighting";
import { GESTURES } from "../puppets/gestures";
import { playMotion } from "../puppets/play-motion";
import { loadPuppet } from "../puppets/puppet";
import { SWINGS } from "../spectacle/swing-motions";

window.rehearse = async (art) => {
  const puppet = await loadPuppet({ art });
  puppet.element.style.width = "400px";
  document.body.append(puppet.element);
  const place = () => {
    const { x, y, width, height } = puppet.svg.querySelector("image").getBoundingClientRect();
    return [x, y, width, height].map(Math.round);
  };
  const rest = place();
  const track = (motion) => {
    playMotion(puppet, motion, 1);
    return [1, 2, 3, 4, 5, 6, 7].flatMap((eighth) => {
      for (const part of puppet.element.getAnimations({ subtree: true })) part.currentTime = (motion.ms * eighth) / 8;
      return place().map((length, index) => length - rest[index]);
    });
  };
  const rounds = [ROUNDS, SWINGS].flatMap(Object.values).flatMap(Object.values);
  const fighting = [...rounds, INTRO, VICTORY, DEFEAT].map(track);
  const gestures = Object.values(GESTURES).map(track);
  puppet.element.remove();
  return { fighting, gestures };
};"""

# Each sample of the recording is its own number, so what is heard says which was played.
SPIN = """
import { RecordedTune } from "./recording";

window.spin = async (loop) => {
  const context = new OfflineAudioContext(1, 400, 8000);
  const buffer = context.createBuffer(1, 100, 8000);
  buffer.copyToChannel(Float32Array.from({ length: 100 }, (_, index) => index), 0);
  new RecordedTune(context.destination, buffer, { loop }, 0);
  return [...(await context.startRendering()).getChannelData(0)];
};"""


def bitmap(colour, size=(90, 120), kind="png", *, blob=True):
    picture, file = Image.new("RGBA", size, (*colour, 0 if blob else 255)), io.BytesIO()
    ImageDraw.Draw(picture).ellipse((size[0] / 4, size[1] / 4, size[0] * 0.75, size[1] * 0.9), colour)
    picture.save(file, kind, lossless=True)
    return file.getvalue()


def silence(seconds):
    file = io.BytesIO()
    with wave.open(file, "wb") as recording:
        recording.setparams((1, 2, 8000, 0, "NONE", ""))
        recording.writeframes(bytes(round(seconds * 8000) * 2))
    return file.getvalue()


def own_material():
    files = {name: data for name, data in sample().items() if not name.startswith(("art/", "music/", "sounds/"))}
    nodes = {"start": {"at": [300, 400]}, "lair": {"at": [420, 400], "links": ["start"], "kind": "encounter"}}
    nodes["lair"]["fights"] = ["slime"]
    return files | {
        **{f"art/puppets/{name}.png": bitmap(RED) for name in ("hero", "chest", "uncle")},
        **{f"art/gear/{name}.webp": bitmap(RED, (30, 90), "webp") for name in ("stick", "lid", "spark", "thing")},
        "art/puppets/slime.webp": bitmap(RED, (900, 400), "webp"),
        "art/stages/field.png": bitmap(BLUE, (320, 180), blob=False),
        "art/ui/heart.png": bitmap(RED),
        "art/maps/vale.png": bitmap(GREEN, (900, 1000), blob=False),
        "art/props/well.png": bitmap(GOLD),
        "scenery/world.json": {"backdrop": "vale", "sheets": ["well"], "props": [{"prop": "well", "at": [450, 550]}]},
        "maps/world.json": {"name": "Vale", "stage": "field", "tune": "jig", "entry": "start", "nodes": nodes},
        "music/jig.ogg": (RECORDINGS / "jig.ogg").read_bytes(),
        "music/jig.json": {"loop": [0.25, 0.75]},
        "music/unheard.wav": silence(1),
        "sounds/tap.mp3": (RECORDINGS / "tap.mp3").read_bytes(),
        "sounds/thud.wav": silence(0.1),
    }


def spoilt(data):
    """Right at both ends, so that only a decoder can tell."""
    return data[:12] + bytes(len(data) - 24) + data[-12:]


def colour_at(page, x, y):
    spot = {"x": x, "y": y, "width": 1, "height": 1}
    return Image.open(io.BytesIO(page.screenshot(clip=spot))).convert("RGB").getpixel((0, 0))


def terrain_at(page, x, y):
    terrain = page.locator(".map-terrain").bounding_box()
    zoom = terrain["width"] / 900
    return colour_at(page, terrain["x"] + x * zoom, terrain["y"] + y * zoom)


@pytest.mark.long
def test_a_game_of_bitmaps_and_recordings_is_played_and_edited(new_tab, tmp_path):
    files, fetched = own_material(), []
    folder = write(tmp_path / "content", files)
    with Server(tmp_path, "--content", folder, command="dev") as server:
        tab = new_tab(on=server, touch=False)
        page = tab.page
        page.add_init_script(LISTEN)
        page.on("request", lambda request: fetched.append(request.url.rpartition("/")[2]))
        tab.open().do(Sign("Pip"))
        tab.until(f"{LOOPS}.length")
        assert (terrain_at(page, 300, 520), terrain_at(page, 450, 500)) == (GREEN, GOLD)

        # With the painter held up, a new node still shows, over the old terrain.
        held = []
        page.route("**/painter.worker*", lambda route: held.append(route))
        stile = {"at": [200, 330], "links": ["start"]}
        write(folder, {"maps/world.json": changed(files["maps/world.json"], ("nodes", "stile"), stile)})
        expect(page.locator('[data-node="stile"]')).to_be_visible()
        assert terrain_at(page, 450, 500) == GOLD
        assert held

        tab.do(Walk("lair"))
        tab.do(Pick("sword"))
        tab.until("played.some((source) => Math.abs(source.buffer.duration - 0.25) < 0.001)")
        assert page.evaluate(LOOPS) == [[0.25, 0.75]], "one playing serves the letter, the map and the fight"
        assert colour_at(page, 60, 260) == BLUE
        assert not {"unheard.wav", "chest.png", "thing.webp"} & set(fetched)

        assert not tab.errors

        write(folder, {"music/jig.json": {"loop": [0.5, 9]}, "art/stages/field.png": bitmap(GOLD, blob=False)})
        tab.until(f"{LOOPS}.length === 2 && document.querySelector('.painting').viewBox.baseVal.width === 90")
        assert page.evaluate(LOOPS)[1] == [0.5, pytest.approx(1, abs=0.05)], "the end of the file"

        write(folder, {file: spoilt(files[file]) for file in ("art/puppets/hero.png", "music/jig.ogg")})
        expect(page.locator(".actor image")).to_have_count(1)
        tab.do(Pick("shield"))
        assert {error.split()[0] for error in tab.errors} == {"art/puppets/hero.png", "music/jig.ogg"}

        page.emulate_media(reduced_motion="no-preference")
        tab.run_script(esbuild(source=REHEARSE))
        for name, tracks in page.evaluate("rehearse('slime')").items():
            assert all(max(map(abs, track)) >= (40 if name == "fighting" else 5) for track in tracks), name
            assert len({tuple(track) for track in tracks}) == len(tracks) >= 12, name


@pytest.mark.parametrize(("loop", "lap"), [([0.00251, 0.00749], range(20, 60)), ([5, 9], range(100))])
def test_a_loop_neither_drops_nor_repeats_a_sample(browser, loop, lap):
    with browser.new_page() as page:
        page.add_script_tag(content=esbuild(source=SPIN))
        heard = page.evaluate("(loop) => spin(loop)", loop)
    assert heard == pytest.approx([*range(lap.start), *list(lap) * 10][:400], abs=0.01)
