"""What the page holds after each lap of an hour's play, hurried. `make bench` runs it."""

import json
import tempfile
from pathlib import Path

from rich.console import Console
from rich.table import Table

from tests.support.server import Server
from tests.support.shipped import shipped, whole_story
from tests.support.tab import PHONE, Tab, chromium
from webapp.game import commands, engine
from webapp.game.state import Prize, Shopping
from webapp.studio.bot import Bot

# An hour is 1,800 commands. One more lap comes first, to fill the caches.
LAPS, COMMANDS_A_LAP = 9, 200
HURRIED = 50
COUNTED = ["Animation", "AudioNode", "HTMLCanvasElement", "ImageBitmap", "Worker"]
INSTRUMENTS = """(hurried) => {
  const later = setTimeout, {createObjectURL, revokeObjectURL} = URL;
  window.setTimeout = (then, ms) => later(then, ms < 2000 ? ms / hurried : ms);
  localStorage['sss-preferences'] = JSON.stringify({speed: hurried});
  window.blobUrls = new Set();
  URL.createObjectURL = (blob) => { const url = createObjectURL(blob); blobUrls.add(url); return url };
  URL.revokeObjectURL = (url) => { blobUrls.delete(url); revokeObjectURL(url) };
  window.WebSocket = class extends WebSocket {
    constructor(...address) { super(...address); window.socket = this }
  };
}"""
# Tab.do would take ten minutes over it.
PLAY = """async (moves) => {
  const until = async (find, what) => {
    for (const start = performance.now(); !find(); await new Promise(setTimeout)) {
      if (performance.now() - start > 60000) throw new Error(`Stuck at ${what}`);
    }
    return find();
  };
  for (const controls of moves) {
    const {version} = document.body.dataset;
    for (const control of controls) {
      const ready = `body[aria-busy=false]:not(.settling) :is(${control})`;
      (await until(() => !document.querySelector('.untyped') && document.querySelector(ready), control)).click();
    }
    await until(() => document.body.dataset.version !== version, `the answer to ${controls}`);
  }
}"""
CLOSE = "dialog[open] .close"


def controls(command, state):
    """What to press, in order, to give a command."""
    match command:
        case commands.Continue() if isinstance(state.activity, Shopping):
            return [CLOSE]
        case commands.Continue():
            return ["dialog[open] .main, #read-on:not([hidden])"]
        case commands.Choose(index) if isinstance(state.activity, Prize):
            return [f"dialog[open] .card:nth-child({index + 1}) button"]
        case commands.Choose(index):
            return [f".choice:nth-child({index + 1})"]
        case commands.Go(direction):
            return [f".arrow.{direction}"]
        case commands.Pick(attack):
            return [f"#moves:not([hidden]) .{attack}"]
        case commands.Walk(node):
            return [f'[data-node="{node}"]']
        case commands.Enter():
            return [f'[data-node="{state.node}"]']
        case commands.GoHome():
            return ["#map-buttons .green"]
        case commands.Equip(item) | commands.Buy(item):
            deal = [f'dialog[open] .tile[data-key="{item}"]', "dialog[open] .deeds button"]
            return deal if state.stack else ["#map-buttons .bag", *deal, CLOSE]
        case _:
            raise NotImplementedError(command)


def lap():
    """The stretch of the story that passes through the most maps: where it starts, and its presses."""
    content, states = shipped(), whole_story()
    stretches = (states[at : at + COMMANDS_A_LAP] for at, state in enumerate(states) if not state.stack)
    start = state = max(stretches, key=lambda stretch: len({state.map for state in stretch}))[0]
    bot, moves = Bot(content, "reader", seed=1), []
    for _ in range(COMMANDS_A_LAP):
        command = bot.next_command(state)
        moves.append(controls(command, state))
        state, _ = engine.apply(content, state, command)
    return start, moves


def census(page, devtools):
    def alive(kind):
        """Reachable objects of a class. Its subclasses' prototypes are counted with them."""
        group = {"objectGroup": "census"}
        prototype = devtools.send("Runtime.evaluate", {"expression": f"{kind}.prototype"} | group)["result"]
        found = devtools.send("Runtime.queryObjects", {"prototypeObjectId": prototype["objectId"]} | group)
        devtools.send("Runtime.releaseObjectGroup", group)
        return int(found["objects"]["description"].removeprefix("Array(").removesuffix(")"))

    objects = {kind: alive(kind) for kind in COUNTED}
    devtools.send("HeapProfiler.collectGarbage")
    heap, dom = devtools.send("Runtime.getHeapUsage"), devtools.send("Memory.getDOMCounters")
    return {
        "script_heap_kb": round(heap["usedSize"] / 1000),
        "browser_heap_kb": round(heap["embedderHeapUsedSize"] / 1000),
        "nodes": dom["nodes"],
        "listeners": dom["jsEventListeners"],
        "blob_urls": page.evaluate("blobUrls.size"),
    } | objects


def laps(tab):
    start, moves = lap()
    page, devtools = tab.page, tab.page.context.new_cdp_session(tab.page)
    page.add_init_script(f"({INSTRUMENTS})({HURRIED})")
    tab.resume(start)
    devtools.send("Animation.setPlaybackRate", {"playbackRate": HURRIED})
    page.keyboard.press("Shift")  # starts the music
    for number in range(LAPS + 1):
        page.evaluate(PLAY, moves)
        # The save is put back under the open page, which learns of it by connecting again.
        assert tab.server.saves.commit(tab.ref, tab.save, start)
        page.evaluate("socket.close()")
        tab.until(f"document.body.matches('[data-version=\"{tab.save.version}\"][data-link=online]')")
        if number % 3 == 0:
            page.wait_for_timeout(3000)  # for the last tune to fade, and the next maps to be painted
            yield number * COMMANDS_A_LAP, census(page, devtools)
    assert not tab.errors, tab.errors


def figures():
    """A census for each number of commands since the first lap."""
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, chromium() as browser:
        return dict(laps(Tab(browser.new_context(**PHONE), server, shipped(), touch=True)))


def main():
    found = figures()
    service = Table("After commands", *map(str, found))
    for name in found[0]:
        service.add_row(name, *(str(counts[name]) for counts in found.values()))
    Console().print(service)
    Path("build").mkdir(exist_ok=True)
    Path("build/memory.json").write_text(json.dumps(found, indent=2))


if __name__ == "__main__":
    main()
