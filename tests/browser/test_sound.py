"""Renders the shipped music and sounds through the real synthesiser, and drives the live player."""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple, get_args

import pytest
from playwright.sync_api import Browser, Page, Route

from webapp.catalog.schemas.sound import DRUMS, PITCHED, QUALITIES
from webapp.game.vocabulary import Timbre

ROOT = Path(__file__).parents[2]
TUNES = {path.stem: json.loads(path.read_bytes()) for path in sorted(ROOT.glob("content/music/*.json"))}
SOUNDS = {path.stem: json.loads(path.read_bytes()) for path in sorted(ROOT.glob("content/sounds/*.json"))}
VOICE = {"pitch": 260, "pace": 38, "timbre": "round"}

# Levels are in dBFS, over windows of a tenth of a second.
STUDIO = """
import { playEffect } from "./effect";
import { INSTRUMENTS } from "./instruments";
import { Mixer } from "./mixer";
import { QUALITIES } from "./notation";
import { writeScore } from "./score";
import { Sequencer } from "./sequencer";
import { SpeechBlips } from "./speech-blips";

// The limiter takes a moment to open.
const START = 0.3;
const decibels = (power) => 10 * Math.log10(power + 1e-12);

async function render(seconds, perform) {
  const context = new OfflineAudioContext(1, Math.ceil((START + seconds) * RATE), RATE);
  perform(new Mixer(context, { music: 1, effects: 1 }), context);
  const samples = (await context.startRendering()).getChannelData(0).subarray(START * RATE);
  const powers = [];
  for (let at = 0; at < samples.length; at += RATE / 10) {
    powers.push(samples.subarray(at, at + RATE / 10).reduce((sum, x) => sum + x * x, 0) / (RATE / 10));
  }
  return {
    peak: decibels(samples.reduce((peak, x) => Math.max(peak, x * x), 0)),
    rms: decibels(powers.reduce((a, b) => a + b) / powers.length),
    levels: powers.map(decibels),
  };
}

window.studio = {
  INSTRUMENTS, QUALITIES, writeScore,
  tune(tune, arrangement, interruption) {
    const { notes, beats, secondsPerBeat } = writeScore(tune, arrangement);
    const seconds = beats * secondsPerBeat;
    return render(seconds, (mixer, context) => {
      const sequencer = new Sequencer(mixer.music, tune, arrangement, START, 0);
      if (interruption) playEffect(mixer, interruption, START + 1);
      // Scheduled piece by piece, as it is live: notes that wait in the graph slow the rendering.
      for (let at = 0; at < seconds; at += 0.5) {
        context.suspend(at).then(() => { sequencer.play(at, at + 0.7); context.resume(); });
      }
    }).then((measures) => ({ ...measures, notesPerSecond: notes.length / seconds }));
  },
  sound(sound) {
    const scrap = new GainNode(new OfflineAudioContext(1, 1, RATE));
    const seconds = playEffect({ effects: scrap, duck() {} }, sound, 0);
    return render(seconds, (mixer) => playEffect(mixer, sound, START));
  },
  speech: (voice, line, pace) => render(line.length / pace + 0.1, (mixer) => {
    const blips = new SpeechBlips(mixer.effects);
    [...line].forEach((letter, index) => blips.say(voice, letter, START + index / pace));
  }),
};
"""

# Records the pitch of each oscillator that the live player makes.
GAME = """<!doctype html><script id="pack" type="application/json">{"files": {}, "text": {}}</script>
<button onclick="sound.unlock()">Play</button>
<script type="module">
window.pitches = [];
window.OscillatorNode = class extends OscillatorNode {
  start(time) { super.start(time); window.audio = this.context; pitches.push(this.frequency.value); }
};
window.hide = (hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
};
window.sound = await import("/index.js");
window.pack = await import("/content.js");
</script>"""


class Quality(NamedTuple):
    sample_rate: int
    bars_per_section: int | None


def study(*bars: str, beats: int = 4, tempo: int = 240, swing: float = 0, **part: Any) -> dict[str, Any]:
    """A tune for one marimba, which plays an octave higher in a fight."""
    solo = {"instrument": "marimba", "plays": "melody", **part}
    arrangements = {
        name: {"tempo": tempo, "swing": swing, "parts": [{**solo, "octave": octave}]}
        for name, octave in (("map", 0), ("fight", 1))
    }
    return {"beats": beats, "sections": {"a": bars}, "form": ["a"], "arrangements": arrangements}


def esbuild(*arguments: str, source: str = "") -> str:
    command = [str(ROOT / "static/node_modules/.bin/esbuild"), "--bundle", "--log-level=warning", *arguments]
    folder = ROOT / "static/src/sound"
    return subprocess.run(command, input=source, cwd=folder, stdout=subprocess.PIPE, text=True, check=True).stdout


@pytest.fixture(scope="module", params=["draft", pytest.param("full", marks=pytest.mark.long)])
def quality(request: pytest.FixtureRequest) -> Quality:
    return Quality(16_000, 4) if request.param == "draft" else Quality(44_100, None)


@pytest.fixture(scope="module")
def studio(browser: Browser, quality: Quality) -> Iterator[Page]:
    with browser.new_page() as page:
        page.add_script_tag(content=esbuild(f"--define:RATE={quality.sample_rate}", source=STUDIO))
        yield page


def call(studio: Page, name: str, *arguments: Any) -> Any:
    return studio.evaluate("([name, values]) => studio[name](...values)", [name, list(arguments)])


@pytest.fixture
def game(browser: Browser, tmp_path: Path) -> Iterator[Page]:
    """The page's own entry point, playing a tune that is one A4 and then a minute of E5."""
    esbuild(
        "index.ts", "../core/content.ts", "--splitting", "--format=esm", "--entry-names=[name]", f"--outdir={tmp_path}"
    )
    files = {
        "game.html": GAME,
        "study.json": json.dumps(study("A | A4 E5 E5 E5", *["A | E5 E5 E5 E5"] * 60)),
        "sounds.json": json.dumps({"beep": {"layers": [{"wave": "sine", "pitch": 1000, "fade": 0.1}]}}),
        "pack.json": json.dumps({"files": {"music/study.json": "edited"}, "text": {}}),
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)

    def serve(route: Route) -> None:
        path = tmp_path / route.request.url.rpartition("/")[2]
        route.fulfill(path=path) if path.is_file() else route.fulfill(status=404)

    errors: list[Exception] = []
    with browser.new_page() as page:
        page.set_default_timeout(10_000)
        page.on("pageerror", lambda error: errors.append(error))
        page.route("**/*", serve)
        page.goto("http://localhost/game.html")
        page.wait_for_function("window.pack?.assetUrl !== undefined")
        page.evaluate("sound.playTune('study', 'map')")
        page.click("button")
        hear(page, 659)
        yield page
    assert not errors


def hear(game: Page, hertz: int) -> None:
    game.wait_for_function("(hertz) => pitches.map(Math.round).includes(hertz)", arg=hertz)


def heard(game: Page) -> list[int]:
    return [round(pitch) for pitch in game.evaluate("pitches")]


@pytest.mark.parametrize("name", TUNES)
def test_each_arrangement_is_steady_and_the_fight_is_busiest(studio: Page, quality: Quality, name: str) -> None:
    sections = {section: bars[: quality.bars_per_section] for section, bars in TUNES[name]["sections"].items()}
    tune = {**TUNES[name], "sections": sections, "form": list(sections)}
    takes = {arrangement: call(studio, "tune", tune, arrangement) for arrangement in ("scene", "map", "fight")}
    for arrangement, take in takes.items():
        print(f"{name} {arrangement}: peak {take['peak']:.1f}, RMS {take['rms']:.1f}")
        assert take["peak"] < -3, arrangement
        assert -30 < take["rms"] < -18, arrangement
        levels = take["levels"]
        assert all(max(levels[at : at + 15]) > -45 for at in range(len(levels) - 15)), arrangement
    scene, walk, fight = takes.values()
    assert scene["rms"] < fight["rms"]
    assert scene["notesPerSecond"] < walk["notesPerSecond"] < fight["notesPerSecond"]


def test_each_sound_is_audible_and_does_not_clip(studio: Page) -> None:
    for name, sound in SOUNDS.items():
        take = call(studio, "sound", sound)
        print(f"{name}: peak {take['peak']:.1f}, RMS {max(take['levels']):.1f}")
        assert take["peak"] < -0.5, name
        assert -36 < max(take["levels"]) < -10, name


def test_a_din_does_not_clip(studio: Page) -> None:
    din = {"volume": 1, "layers": [{"wave": "sine", "pitch": 220, "hold": 0.3, "fade": 0.2}] * 3}
    assert call(studio, "sound", din)["peak"] < 0


def test_a_fanfare_ducks_the_music_and_gives_it_back(studio: Page) -> None:
    tune = study(*["A | A4 A4 A4 A4"] * 6)
    hush = {"volume": 0.001, "fanfare": True, "layers": [{"wave": "noise", "fade": 2}]}
    levels = call(studio, "tune", tune, "map", hush)["levels"]
    before, during, after = (max(levels[at : at + 5]) for at in (5, 18, 50))
    assert during < before - 10
    assert after > before - 4


@pytest.mark.parametrize("timbre", get_args(Timbre))
def test_hurried_speech_is_no_louder(studio: Page, timbre: str) -> None:
    voice, line = {**VOICE, "timbre": timbre}, "Mind the step, it bites. " * 6
    calm, hurried = (call(studio, "speech", voice, line, pace)["rms"] for pace in (38, 200))
    assert -34 < calm < -22
    assert hurried < calm + 3


def test_punctuation_is_silent(studio: Page) -> None:
    assert call(studio, "speech", VOICE, "... ?!", 38)["peak"] < -100


def test_the_schema_and_the_synthesiser_know_the_same_words(studio: Page) -> None:
    assert set(studio.evaluate("Object.keys(studio.INSTRUMENTS)")) == {*PITCHED, *DRUMS}
    assert set(studio.evaluate("Object.keys(studio.QUALITIES)")) == {"", *QUALITIES}


@pytest.mark.parametrize(
    ("tune", "expected"),
    [
        (study("C | C4,Eb4 - . F#4", "C | - . . ."), [(60, 0, 0.5), (63, 0.5, 1.5), (66, 3, 2)]),
        (study("C | C4+G4 . . ."), [(60, 0, 1), (67, 0, 1)]),
        (study("C | C4,D4 . . .", swing=1), [(60, 0, 0.67), (62, 0.67, 0.33)]),
        (study("Am C/E | . . . .", plays="3^ 5_ b 7"), [(72, 0, 1), (52, 1, 1), (64, 2, 1), (72, 3, 1)]),
        (study("C | . . . .", plays="c - . ."), [(60, 0, 2), (64, 0, 2), (55, 0, 2)]),
    ],
)
def test_notation(studio: Page, tune: dict[str, Any], expected: list[tuple[float, ...]]) -> None:
    notes = call(studio, "writeScore", tune, "map")["notes"]
    assert [(note["key"], round(note["beat"], 2), round(note["beats"], 2)) for note in notes] == expected


def test_a_new_arrangement_keeps_the_place_in_the_tune(game: Page) -> None:
    game.evaluate("sound.playTune('study', 'map'); sound.playTune('study', 'fight')")
    hear(game, 1319)
    assert heard(game).count(440) == 1
    assert 880 not in heard(game)


def test_an_edited_tune_is_picked_up(game: Page, tmp_path: Path) -> None:
    (tmp_path / "study.json").write_text(json.dumps(study("C | C4 C4 C4 C4")))
    game.evaluate("pack.refreshPack('edited').then(() => sound.playTune('study', 'map'))")
    hear(game, 262)


def test_a_hidden_tab_is_silent_and_saves_nothing_up(game: Page) -> None:
    game.evaluate("hide(true)")
    game.wait_for_function("audio.state === 'suspended'")
    game.evaluate("sound.playSound('beep'); hide(false)")
    game.wait_for_function("audio.state === 'running'")
    assert 1000 not in heard(game)
    game.evaluate("sound.playSound('beep'); sound.playSound('beep')")
    assert heard(game).count(1000) == 1


def test_unknown_ids_leave_the_music_playing(game: Page) -> None:
    with game.expect_console_message(lambda message: "nowhere.json: 404" in message.text):
        game.evaluate("sound.playSound('nothing'); sound.playTune('nowhere', 'map'); pitches.length = 0")
    hear(game, 659)
