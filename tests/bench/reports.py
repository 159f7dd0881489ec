"""Times the reports over 10,000 players' records, and a player's commands meanwhile. See docs/designers/playtesting.md.

python -m tests.bench.reports [--everyone-finishes]
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from msgspec import json, to_builtins

from tests.bench.stall_watch import StallWatch
from tests.support.server import Server
from tests.support.shipped import shipped, story
from tests.web.visitor import Visitor
from webapp.game.story.milestones import milestones_of
from webapp.store.db import tables
from webapp.store.db.database import open_database
from webapp.store.playtest import analytics_tables, publications, start_links
from webapp.store.playtest.active_time import now_ms
from webapp.store.playtest.designer_key import designer_key
from webapp.studio import node_contents

PLAYERS, FIGHTS, SCENES, GOALS = 10_000, 90, 70, 40  # of the whole game
LABELS = ["", "", "bakery, first try", "bakery, second try", "school club"]
VERSIONS = [f"{number:x}" * 8 for number in range(10, 15)]
ROUTES = ["", "/story", "/maps", "/fights", "/scenes", "/testers", "/testers.csv"]
FILTERS = [{}, {"label": LABELS[2]}, {"version": VERSIONS[0]}, {"label": "", "version": VERSIONS[1]}]
DAY = 86_400_000


def fill(engine, everyone_finishes):
    """Today's places, enemies and goals, dealt round to the length of the whole game."""
    content, dice, now = shipped(), Random(1), now_ms()
    met = [
        (enemy, f"{map_id}/{node_id}")
        for map_id, area in content.maps.items()
        for node_id, node in area.nodes.items()
        for enemy in node_contents.enemies_at(content, node)
    ]
    scenes, steps, state = list(content.scenes), milestones_of(content.game), json.encode(story()[-1])
    steps[-1:-1] = [type(steps[0])(f"goal-{n}", f"Goal {n}") for n in range(len(steps), GOALS)]
    rows = {
        service: []
        for service in (
            tables.players,
            tables.games,
            start_links.testers,
            analytics_tables.runs,
            analytics_tables.milestones,
        )
    }
    rows |= {analytics_tables.fights: [], analytics_tables.readings: [], analytics_tables.errors: []}
    created = datetime.now(UTC)
    for number in range(1, PLAYERS + 1):
        player = dice.randbytes(16).hex()
        share = 1 if everyone_finishes or dice.random() < 0.15 else dice.random() ** 2
        game = {"game": f"own-{player}"}
        stamps = {"player": player, "label": dice.choice(LABELS), "content": dice.choice(VERSIONS)}
        reached, times = int(share * (len(steps) - 1)), {"active": int(share * DAY / 8)}
        seen, stop = now - dice.randrange(9 * DAY), met[int(share * FIGHTS) % len(met)][1]
        rows[tables.players].append({"id": player, "created": created})
        save = {"id": game["game"], "player": player, "version": 1, "format": 1, "state": state, "ticked": seen}
        rows[tables.games].append(save | times)
        if stamps["label"]:
            rows[start_links.testers].append(
                game | {"player": player, "link": "", "nickname": f"Tester {number}", "created": created}
            )
        run = {"id": number, "origin": "own", "seen": seen, "place": stop, "milestone": steps[reached].key}
        doing = {"scene": dice.choice([None, *scenes]), "scenes": {}, "device": "phone, 390x844"}
        rows[analytics_tables.runs].append(stamps | game | times | run | doing)
        for step in range(reached + 1):
            marks = {"run": number, "milestone": steps[step].key, "joined": not step, "passed": step < reached}
            rows[analytics_tables.milestones].append(stamps | marks)
        for index in range(int(share * FIGHTS)):
            enemy, place = met[index % len(met)]
            [ending] = dice.choices(["won", "lost", "ran"], [15, 1 + index % len(met), 1])
            facts = {"ending": ending, "rounds": dice.randint(3, 15), "level": 1 + index // 9}
            rows[analytics_tables.fights].append(stamps | facts | {"enemy": enemy, "place": place})
        for index in range(int(share * SCENES)):
            spent = int(dice.lognormvariate(9 + index % len(scenes) / len(scenes) * 2, 0.5))
            rows[analytics_tables.readings].append(stamps | {"scene": scenes[index % len(scenes)], "active": spent})
        if dice.random() < 0.05:
            rows[analytics_tables.errors].append(
                stamps | game | {"message": f"TypeError {number % 9}", "times": 2, "seen": seen}
            )
    rows[analytics_tables.editions] = [
        {"content": each, "seen": now, "milestones": to_builtins(steps)} for each in VERSIONS
    ]
    rows[start_links.labels] = [{"name": name, "open": True, "created": created} for name in LABELS if name]
    blank = {"created": created, "message": "A gentler boss", "folder": "", "files": b"{}"}
    rows[publications.publications] = [blank | {"content": each} for each in VERSIONS[2:]]
    with engine.begin() as connection:
        for service, made in rows.items():
            connection.execute(service.insert(), made)
    print(f"{sum(map(len, rows.values())):,} rows, {len(rows[analytics_tables.fights]):,} of them fights")


def measure(server):
    designer, player = Visitor(server.port), Visitor(server.port)
    designer.http.headers["Authorization"] = f"Bearer {designer_key(server.saves.engine)}"
    while designer.get("/studio/api/balance").json()["waiting"]:
        sleep(1)
    [worker] = Path(f"/proc/{server.process.pid}/task/{server.process.pid}/children").read_text().split()

    def clocks():
        """The time, and the worker's processor time, which other programs do not stretch."""
        return perf_counter() * 1000, int(Path(f"/proc/{worker}/schedstat").read_text().split()[0]) / 1e6

    def timed(job, *arguments):
        began = clocks()
        job(*arguments)
        return [now - then for now, then in zip(clocks(), began, strict=True)]

    def ask(route, chosen):
        designer.get(f"/studio/api/reports{route}", params=chosen).raise_for_status()

    print(f"{'ms':14}{'answer':>10}{'processor':>11}{'player waits':>14}{'processor':>11}")
    for route in ROUTES:
        medians = [map(median, zip(*(timed(ask, route, each) for _ in range(3)), strict=True)) for each in FILTERS]
        tab, waits = player.open_tab(), []
        versions = count(tab.greeting["version"])
        with ThreadPoolExecutor(1) as pool:
            asking = pool.submit(ask, route, {})
            while not (waits and asking.done()):
                waits.append(timed(tab.send, next(versions), {"type": "new-game"}))
            asking.result()
        worst = [max(column) for figures in (medians, waits) for column in zip(*figures, strict=True)]
        print("{:14}{:10.0f}{:11.0f}{:14.0f}{:11.0f}".format(route or "(totals)", *worst), flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        fill(open_database(f"sqlite:///{folder}/saves.db"), "--everyone-finishes" in sys.argv)
        with Server(Path(folder)) as running, StallWatch(running.port, running.key) as stall:
            measure(running)
        print(stall)
