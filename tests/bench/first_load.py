"""How soon the game can be played over a slow line, with nothing in the browser's cache. `make bench` runs it."""

import json
import tempfile
from pathlib import Path
from statistics import median

from rich.console import Console
from rich.table import Table

from tests.bench.line import slow_line
from tests.support.server import Server
from tests.support.shipped import shipped, whole_story
from tests.support.tab import PHONE, Tab, chromium

LOADS = 5
# Presses a control in the first frame that shows it, and notes when the server's answer comes.
STOPWATCH = """(control) => {
  const times = (window.times = {});
  window.WebSocket = class extends WebSocket {
    constructor(...address) {
      super(...address);
      this.addEventListener('message', ({data}) => {
        if (/^43\\d+\\[.*"events"/.test(data)) times.answered_ms ??= performance.now();
      });
    }
  };
  const look = () => {
    if (!document.body?.matches('[data-version][aria-busy=false]')) return requestAnimationFrame(look);
    setTimeout(() => {
      times.drawn_ms = performance.now();
      document.querySelector(control).click();
    });
  };
  look();
}"""


def load(browser, server, state, control=None):
    """One cold load. With a control to press it gives times, and otherwise all that comes before any press."""
    with slow_line(server.port) as line, browser.new_context(**PHONE) as context:
        tab = Tab(context, server, shipped(), touch=True)
        if state:
            context.request.get(server.url)
            assert server.saves.commit(tab.ref, tab.save, state)
        if not control:
            tab.page.goto(line.url, wait_until="networkidle")
            return line.down.carried
        tab.page.add_init_script(f"({STOPWATCH})({json.dumps(control)})")
        tab.page.goto(line.url, wait_until="commit")
        tab.page.wait_for_function("() => window.times?.answered_ms", polling=250)
        assert not tab.errors, tab.errors
        return tab.page.evaluate("times") | {"bytes_by_then": line.down.carried}


def medians(loads):
    return {name: round(median(one[name] for one in loads)) for name in loads[0]}


def players():
    """Who loads the page: their save, and what they press."""
    content = shipped()
    largest = max(content.maps, key=lambda name: len(content.maps[name].nodes))
    roaming = [state for state in whole_story() if state.map == largest and not state.stack]
    late = roaming[-1]
    visited = next(state.node for state in reversed(roaming) if state.node != late.node)
    return {"newcomer": (None, "#letter button"), "returning": (late, f'[data-node="{visited}"]')}


def figures():
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, chromium() as browser:
        first = load(browser, server, None)
        found = {
            name: medians([load(browser, server, *player) for _ in range(LOADS)]) for name, player in players().items()
        }
    return {"first_load_bytes": first} | found


def main():
    found = figures()
    service = Table("Player", "Drawn (ms)", "Press answered (ms)", "Bytes by then")
    for name in "newcomer", "returning":
        service.add_row(name, *(str(found[name][key]) for key in ("drawn_ms", "answered_ms", "bytes_by_then")))
    Console().print(service, f"The first load is {found['first_load_bytes']} bytes.")
    Path("build").mkdir(exist_ok=True)
    Path("build/first_load.json").write_text(json.dumps(found, indent=2))


if __name__ == "__main__":
    main()
