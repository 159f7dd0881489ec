"""Frame rates and waits, from Chromium traces of the real game. `make bench` runs it."""

import json
import tempfile
from itertools import pairwise
from pathlib import Path

from rich.console import Console
from rich.table import Table

from tests.support.server import Server
from tests.support.shipped import shipped, whole_story
from tests.support.tab import DESKTOP, PHONE, Tab, chromium
from webapp.game import commands
from webapp.game.combat.attacks import ATTACKS
from webapp.game.state import Fight

CATEGORIES = ["disabled-by-default-devtools.timeline.frame", "blink.user_timing"]
SCREENS = {"390x844": PHONE, "1280x720": DESKTOP}
SLOWDOWN = 4
# A square that moves every frame: the most that this machine and browser can show.
BASELINE = """<div style="width:99px;height:99px;background:red;animation:m 1s infinite alternate"></div>
<style>@keyframes m{to{translate:200px}}</style>"""
PAN = """async (ms) => {
  const map = document.querySelector('.map'), start = performance.now();
  for (let now = start; now - start < ms; now = await new Promise(requestAnimationFrame)) {
    const angle = (now - start) / 350;
    map.dispatchEvent(new WheelEvent('wheel', {deltaX: 7 * Math.cos(angle), deltaY: 7 * Math.sin(angle)}));
  }
}"""


def trace(browser, page, action, slowdown=1):
    """The frames drawn while `action` ran, and the longest that the picture stood still."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    browser.start_tracing(page=page, categories=CATEGORIES)
    page.evaluate("performance.mark('from')")
    action()
    page.evaluate("performance.mark('to')")
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    events = json.loads(browser.stop_tracing())["traceEvents"]
    start, end = (next(event["ts"] for event in events if event["name"] == name) for name in ("from", "to"))

    def times(name):
        return sorted(event["ts"] for event in events if event["name"] == name and start <= event["ts"] <= end)

    frames, seconds = times("DrawFrame"), (end - start) / 1e6
    return {
        "fps": round(len(frames) / seconds, 1),
        # Throttling slows only the page's thread, and the compositor can draw without it.
        "page_fps": round(len(times("BeginMainThreadFrame")) / seconds, 1),
        "longest_wait_ms": round(max(b - a for a, b in pairwise([start, *frames, end])) / 1000),
    }


def measure(browser, server, device):
    content, states = shipped(), whole_story()
    with browser.new_context(**device) as context:
        tab = Tab(context, server, content, touch=False)
        page = tab.page

        def take_up(state):
            tab.resume(state)
            page.keyboard.press("Shift")  # starts the music
            page.wait_for_timeout(4000)

        page.set_content(BASELINE)
        yield "baseline", trace(browser, page, lambda: page.wait_for_timeout(2000))

        largest = max(content.maps, key=lambda name: len(content.maps[name].nodes))
        take_up([state for state in states if state.map == largest and not state.stack][-1])
        yield "panning", trace(browser, page, lambda: page.evaluate(PAN, 3000))
        yield "panning, throttled", trace(browser, page, lambda: page.evaluate(PAN, 3000), SLOWDOWN)
        yield "changing maps", trace(browser, page, lambda: tab.do(commands.GoHome(), hurry=False))

        def boss_fight(state):
            return (
                isinstance(state.activity, Fight) and state.map == largest and content.enemies[state.fight.enemy].boss
            )

        def three_rounds():
            for pick in ATTACKS:
                tab.do(commands.Pick(pick), hurry=False)

        for name, slowdown in ("fighting", 1), ("fighting, throttled", SLOWDOWN):
            take_up(next(filter(boss_fight, states)))
            yield name, trace(browser, page, three_rounds, slowdown)

        before, after = next((a, b) for a, b in pairwise(states) if not a.stack and b.fight and a.map == largest)
        take_up(before)
        yield "map to fight", trace(browser, page, lambda: tab.do(commands.Walk(after.node), hurry=False))
        yield "fight to map", trace(browser, page, lambda: tab.do(commands.RunAway(), hurry=False))


def figures():
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, chromium() as browser:
        return {screen: dict(measure(browser, server, device)) for screen, device in SCREENS.items()}


def main():
    found = figures()
    service = Table("Screen", "While", "Frames a second", "The page's own", "Against baseline", "Longest wait (ms)")
    for screen, runs in found.items():
        for name, run in runs.items():
            ratio = f"{run['fps'] / runs['baseline']['fps']:.2f}"
            service.add_row(screen, name, str(run["fps"]), str(run["page_fps"]), ratio, str(run["longest_wait_ms"]))
    Console().print(service)
    Path("build").mkdir(exist_ok=True)
    Path("build/frames.json").write_text(json.dumps(found, indent=2))


if __name__ == "__main__":
    main()
