"""What an edit costs, with today's content and with ten times as much."""

import json
import shutil
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from rich.console import Console
from rich.table import Table

from tests.bench.stall_watch import StallWatch
from tests.support.server import Server
from tests.web.visitor import Visitor
from webapp.catalog.live_content import LiveContent
from webapp.catalog.loading.file_listing import list_files
from webapp.folders import SHIPPED_CONTENT

EDITS = 20
TICK = 0.1  # seconds; long enough for a saved file's stamp to be trusted


def multiplied(folder, times):
    """The shipped game, and further copies of each thing under other ids."""
    shutil.copytree(SHIPPED_CONTENT, folder)
    for path in [folder / file for file in list_files(folder) if "/" in file and not file.endswith(".po")]:
        for number in range(1, times):
            shutil.copy(path, path.with_stem(f"{path.stem}-copy-{number}"))
    time.sleep(TICK)
    return folder


def largest(folder, kind):
    return max(sorted((folder / kind).glob("*.json")), key=lambda path: path.stat().st_size)


def edit(path):
    data = json.loads(path.read_bytes()) | {"note": str(time.time_ns())}
    draft = path.with_name(".draft")
    draft.write_text(json.dumps(data))
    draft.replace(path)


def cpu_ms(work):
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def refresh_costs(folder):
    cold = median(cpu_ms(lambda: LiveContent(folder)) for _ in range(3))
    live_content = LiveContent(folder)
    costs = {"Loading from nothing, CPU": cold}
    costs["A poll that finds no edit, CPU"] = median(cpu_ms(live_content.refresh) for _ in range(EDITS))
    for label, kind in ("enemy", "enemies"), ("scene", "scenes"):
        path, times = largest(folder, kind), []
        for _ in range(EDITS):
            before = live_content.catalog.content.hash
            edit(path)
            times.append(cpu_ms(live_content.refresh))
            assert live_content.catalog.content.hash != before
        costs[f"Taking in an edit to the largest {label}, CPU"] = median(times)
    return costs


def waits(folder):
    path, dice, times = largest(folder, "scenes"), Random(1), []
    with (
        Server(folder.parent, "--content", folder, command="dev") as server,
        StallWatch(server.port, server.key) as stall,
    ):
        tab = Visitor(server.port).open_tab()
        seen = tab.greeting["content"]
        for _ in range(EDITS):
            time.sleep(TICK + dice.random() * TICK)  # so that saves fall anywhere between two polls
            edit(path)
            start = time.perf_counter()
            while (heard := tab.hear("view")["content"]) == seen:
                pass
            times.append((time.perf_counter() - start) * 1000)
            seen = heard
    return {
        "From saving that scene to the `view` message, median": median(times),
        "The same, slowest": max(times),
        "The longest stall": stall.ms,
    }


def main():
    columns = {}
    for times in 1, 10:
        with tempfile.TemporaryDirectory() as scratch:
            folder = multiplied(Path(scratch) / "content", times)
            columns[f"{len(list_files(folder)):,} files"] = refresh_costs(folder) | waits(folder)
    service = Table("Milliseconds", *columns)
    for label in next(iter(columns.values())):
        service.add_row(label, *(f"{column[label]:,.0f}" for column in columns.values()))
    Console().print(service)


if __name__ == "__main__":
    main()
