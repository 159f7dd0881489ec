"""Does the slowest things that a visitor or a designer can, and reports the longest that a bystander waits meanwhile.

python -m tests.bench.stalls [--scale 0.1] [records] [requests] [crowd] [content] [big_file] [studio]

It asks every 10 ms, so a stall may be that much longer. Each wait is given by the clock, and by the
worker's processor time, which other programs stretch far less.
"""

import json
import resource
import shutil
import time
import wave
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import UTC, datetime
from http.client import HTTPConnection
from io import BytesIO
from multiprocessing import get_context
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Event

from msgspec import to_builtins
from sqlalchemy import Text, cast, func, literal, select

from tests.bench import reports
from tests.bench.server.hosts import Host, store_saves
from tests.play.games import story_commands
from tests.support.server import Server
from tests.support.shipped import story
from tests.web.visitor import Tab, Visitor
from webapp.catalog.loading.binaries import LARGEST_BINARY
from webapp.catalog.snapshots import take_snapshot
from webapp.folders import BUILT_CLIENT, SHIPPED_CONTENT
from webapp.game.wilds.generation import MapPlan
from webapp.store.db.database import open_database
from webapp.store.duels.tables import rankings
from webapp.store.players.saves import SAVE_FORMAT
from webapp.store.playtest.publications import Publications
from webapp.store.replays import UNSHARED_LIFE, replays

DUELLISTS, REPLAYS, TABS, TIMES_THE_CONTENT = 110_000, 1_000_000, 2500, 10
AT_ONCE = 100
PRUNING_SECONDS = 10  # of a prune that is watched; it goes on in steps of the same size
COPIED = ("characters", "enemies", "items", "maps", "scenery", "scenes", "art/puppets", "art/stages", "art/gear")
UNLIMITED = "--command-rate", 0, "--new-players", 0
PROCESSES = get_context("fork")


def keep_asking(host, longest):
    """Asks again and again about a static file, so that any wait is for the event loop."""
    line, name = HTTPConnection("127.0.0.1", host.port), next(BUILT_CLIENT.glob("*.js")).name
    while True:
        began = time.perf_counter(), host.cpu_seconds()
        line.request("HEAD", f"/static/{name}")
        line.getresponse().read()
        waits = time.perf_counter() - began[0], host.cpu_seconds() - began[1]
        longest[:] = [max(pair) for pair in zip(longest, waits, strict=True)]
        time.sleep(0.01)


def host_of(server):
    Visitor(server.port).get("/healthz")
    pid = server.process.pid
    return Host(server.port, int(Path(f"/proc/{pid}/task/{pid}/children").read_text()))


@contextmanager
def watching(server, what):
    longest = PROCESSES.Array("d", 2, lock=False)
    bystander = PROCESSES.Process(target=keep_asking, args=(host_of(server), longest), daemon=True)
    bystander.start()
    while not longest[0]:
        time.sleep(0.01)
    began = time.perf_counter()
    yield
    took = time.perf_counter() - began
    time.sleep(0.05)
    assert bystander.is_alive(), "the bystander was hung up on"
    bystander.kill()
    print(f"{what:58}{longest[0] * 1000:9.0f}{longest[1] * 1000:14.0f}{took:9.1f}", flush=True)


def post(visitor, path, body):
    return visitor.http.post(f"http://127.0.0.1:{visitor.port}{path}", json=body)


def insert_many(connection, table, count, row_of):
    """Inserts rows that the database makes up itself, from an expression for their number."""
    numbers = select(literal(1).label("n")).cte(recursive=True)
    numbers = numbers.union_all(select(numbers.c.n + 1).where(numbers.c.n < count))
    row = row_of(numbers.c.n)
    connection.execute(table.insert().from_select(list(row), select(*row.values())))


def fill(engine, duellists, fights):
    """One replay in ten has expired."""
    now = datetime.now(UTC)

    def ranking(n):
        same = {"name": "Ann", "hidden": False, "sigma": 3.0, "wins": 9, "losses": 9}
        return {name: literal(value) for name, value in same.items()} | {"player": cast(n, Text), "mu": n % 997 / 20}

    def replay(n):
        same = {"shared": False, "foe": "Slime", "ending": "won", "rounds": 5, "format": 1, "tape": bytes(200)}
        whose = dict.fromkeys(("player", "game"), cast(n % duellists, Text))
        created = func.iif(n % 10, now, now - 2 * UNSHARED_LIFE)
        return (
            {name: literal(value) for name, value in same.items()} | whose | {"id": cast(n, Text), "created": created}
        )

    with engine.begin() as connection:
        connection.exec_driver_sql("PRAGMA cache_size = -500000")
        insert_many(connection, rankings, duellists, ranking)
        insert_many(connection, replays, fights, replay)
    engine.dispose()


def records(folder, scale):
    duellists, fights = round(DUELLISTS * scale), round(REPLAYS * scale)
    fill(open_database(f"sqlite:///{folder}/saves.db"), duellists, fights)
    with Server(folder) as server:
        with watching(server, f"Prune among {fights:,} replays"):
            time.sleep(PRUNING_SECONDS)
        with server.saves.engine.connect() as connection:
            assert connection.scalar(select(func.count()).select_from(replays)) < fights
        with watching(server, f"Twenty leaderboards of {duellists:,} duellists"), ThreadPoolExecutor(20) as pool:
            assert all(pool.map(lambda _: "Ann" in Visitor(server.port).get("/leaderboard").text, range(20)))
        (visitor := Visitor(server.port)).get()
        with watching(server, "Delete my data there"):
            post(visitor, "/your-game/delete", {}).raise_for_status()


def save_file(actors):
    state = to_builtins(next(each for each in story() if each.stage and len(each.stack) > 1))
    state["stage"]["actors"] |= {f"{number:x}": {"x": 1, "facing": "left"} for number in range(actors)}
    state["stack"] = [*state["stack"][:1] * 49, state["stack"][-1]]
    file = json.dumps({"kind": "sss-save", "format": SAVE_FORMAT, "state": state}, separators=(",", ":"))
    return {"file": file, "sure": True}


def requests(folder, _scale):
    with Server(folder) as server:
        (visitor := Visitor(server.port)).get()
        for actors, status in (7000, 422), (190, 200):
            body = save_file(actors)
            with watching(server, f"Load a save with {actors:,} actors and a stack of 50"):
                assert post(visitor, "/your-game/load", body).status_code == status
        with watching(server, "POST 50 MB"):
            assert post(visitor, "/your-game/load", "x" * 50_000_000).status_code == 413
        with watching(server, "The first visit in each language"):
            for tag in visitor.get("/pack.json").json()["languages"]:
                visitor.get(f"/?language={tag}").raise_for_status()
        with watching(server, "The first riddle of each weekday"):
            for day in range(7):
                visitor.get(f"/daily/{datetime.fromtimestamp(time.time() - day * 86_400, UTC):%F}").raise_for_status()
        with watching(server, "Every file, maps of the Wilds, and a preview"):
            for path, digest in visitor.get("/pack.json").json()["files"].items():
                visitor.get(f"/content/{digest}/{path}").raise_for_status()
            for biome in range(3):
                visitor.get(f"/content/0/scenery/{MapPlan(biome, 1).id}.json").raise_for_status()
            visitor.get("/preview.png").raise_for_status()


def copy_content(folder, times):
    content = shutil.copytree(SHIPPED_CONTENT, folder / "content")
    for file in [file for part in COPIED for file in (content / part).rglob("*.*")]:
        for number in range(1, times):
            shutil.copy(file, file.with_stem(f"copy{number}-{file.stem}"))
    return content


@contextmanager
def open_tabs():
    """Gives a list, and the future that reads the tabs that are put in it, so that they answer their pings."""
    tabs, over = [], Event()

    def keep_reading():
        while not over.wait(1):
            for tab in tabs:
                tab.read_arrived()

    with ThreadPoolExecutor(1) as pool:
        reader = pool.submit(keep_reading)
        try:
            yield tabs, reader
        finally:
            over.set()


def publish_one_word(server, content, tabs, reader, what):
    """Ends when every tab has its new view."""
    files, publications = take_snapshot(content), Publications(server.saves.engine)
    files["text.json"] = files["text.json"].replace(b"Continue", b"Onward")
    publications.add(str(content.resolve()), "One word", "0", files)
    with watching(server, what):
        while not all(any(packet.startswith('42["view"') for packet in tab.inbox) for tab in tabs):
            assert not reader.done(), reader.exception()
            time.sleep(0.5)


def crowd(folder, scale):
    count, content, states = round(TABS * scale), copy_content(folder, 1), story()
    with Server(folder, "--content", content, *UNLIMITED) as server, open_tabs() as (tabs, reader):
        cookies = store_saves(server.saves.engine, (states[number % len(states)] for number in range(count)))
        with watching(server, f"Open {count:,} tabs"):
            for cookie in cookies:
                (tab := Tab(server.port, {"Cookie": cookie})).hear("view")
                tabs.append(tab)
        publish_one_word(server, content, tabs, reader, "Publish one word to them")
        leaving, tabs[:] = tabs.copy(), []
        time.sleep(2)  # for the reader to let go of them
        with watching(server, f"{AT_ONCE} of them start a new game at once"):
            asked = [tab.post("command", {"version": 1, "command": {"type": "new-game"}}) for tab in leaving[:AT_ONCE]]
            assert all(tab.answer(number)["type"] == "update" for tab, number in zip(leaving, asked, strict=False))
        with watching(server, "They all leave at once"):
            for tab in leaving:
                tab.socket.close()
            host_of(server).come_to_rest()


def content(folder, scale):
    times = max(1, round(TIMES_THE_CONTENT * scale))
    with Server(folder, "--content", copied := copy_content(folder, times)) as server, open_tabs() as (tabs, reader):
        designer = server.let_in(Visitor(server.port))
        tabs.append(designer.open_tab())
        publish_one_word(server, copied, tabs, reader, f"Publish one word of {times} times the content")
        with watching(server, "Go back to a publication of it"):
            post(designer, "/studio/api/testers/back", {"id": 1}).raise_for_status()


def big_file(folder, _scale):
    """The first fight stores the sound for its replay."""
    with Server(folder, "--content", copied := copy_content(folder, 1)) as server:
        files, sound, tab = take_snapshot(copied), BytesIO(), Visitor(server.port).open_tab()
        with wave.open(sound, "wb") as recording:
            recording.setparams((2, 2, 44_100, 0, "NONE", ""))
            recording.writeframes(Random(1).randbytes(LARGEST_BINARY - 100))
        del files["sounds/gong.json"]
        Publications(server.saves.engine).add(
            str(copied.resolve()), "", "0", files | {"sounds/gong.wav": sound.getvalue()}
        )
        with watching(server, "Publish a recording of 16 MB"):
            tab.hear("view")
        with watching(server, "Begin the first fight that may play it"):
            for version, command in enumerate(story_commands()):
                if tab.send(version, command)["patch"].get("fight"):
                    break
        with watching(server, "Fetch it"):
            visitor = Visitor(server.port)
            digest = visitor.get("/pack.json").json()["files"]["sounds/gong.wav"]
            visitor.get(f"/content/{digest}/sounds/gong.wav").raise_for_status()


def studio(folder, _scale):
    reports.fill(open_database(f"sqlite:///{folder}/saves.db"), everyone_finishes=False)
    with Server(folder, "--content", copy_content(folder, 1), command="dev") as server:
        designer = server.let_in(Visitor(server.port))

        def ask(path, body=None, method="POST"):
            answer = designer.http.request(
                "GET" if body is None else method, f"{server.url}studio/api/{path}", json=body
            )
            answer.raise_for_status()
            return answer

        for tab in "jump", "uses", "gallery", "scenes", "editor", "balance", "check", "testers", "notes":
            with watching(server, f"Open the studio's {tab}"):
                ask(tab)
        last = story()[-1]
        with watching(server, "Jump to the end"):
            ask("jump", {"map": last.map, "node": last.node})
        with watching(server, "Inspect a game"):
            ask(f"inspector/{ask('inspector', {}).json()['link']}", {"coins": 5})
        with watching(server, "Save a map, and rename a node"):
            world = ask("editor/maps/world").json()
            world["draft"]["map"]["nodes"]["crossroads"]["at"][0] += 1
            saved = ask("editor/maps/world", world, "PUT").json()
            ask("editor/maps/world/rename", saved | {"old": "crossroads", "new": "fork"})
        with watching(server, f"Every report on {reports.PLAYERS:,} players"):
            for route in reports.ROUTES:
                ask(f"reports{route}")


if __name__ == "__main__":
    trials = {trial.__name__: trial for trial in (records, requests, crowd, content, big_file, studio)}
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="of the records, the tabs and the content")
    parser.add_argument("trials", nargs="*", default=list(trials))
    given = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (2 * TABS, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    print(f"{'':58}{'wait, ms':>9}{'processor, ms':>14}{'took, s':>9}", flush=True)
    for name in given.trials:
        with TemporaryDirectory() as scratch:
            trials[name](Path(scratch), given.scale)
