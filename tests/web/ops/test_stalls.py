"""What keeps the event loop free, and the measure of its stalls. Work is counted in calls, never timed."""

import gc
import gzip
import shutil
import sys
import weakref
from itertools import count
from random import Random
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from tests.support.hosted import hosted
from tests.support.shipped import story
from tests.web.visitor import Visitor
from webapp import offloading
from webapp.catalog.loading.assets import GZIP_PIECE, gzip_in_turns
from webapp.catalog.snapshots import take_snapshot
from webapp.folders import SHIPPED_CONTENT
from webapp.play.saves.save_files import write_file
from webapp.store.db.database import open_database
from webapp.store.playtest.designer_key import designer_key
from webapp.store.playtest.publications import Publications
from webapp.web.ops.garbage import BLOCKS_OF_A_TAB, GarbageCollector
from webapp.web.ops.stalls import WINDOW_SECONDS, StallMonitor

MOST_CALLS = 100_000  # without a turn for anyone else


def test_the_longest_stall_is_that_of_the_last_minute():
    monitor = StallMonitor()
    for now, stall in enumerate((0.002, 0.3, 0.04, 0.001)):
        monitor.record(now, stall)
    assert monitor.longest == 0.3
    monitor.record(1.5 + WINDOW_SECONDS, 0.001)
    assert monitor.longest == 0.04
    assert monitor.counts == [3, 0, 1, 0, 0, 1, 0, 0]


def test_old_garbage_waits_until_memory_has_grown_by_more_than_the_tabs_explain(monkeypatch):
    def ring():
        return ring

    blocks, tabs, garbage = 1000, 1, weakref.ref(ring)
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: blocks)
    collector, ring.itself = GarbageCollector(lambda: tabs), ring
    gc.collect(1)
    ring = None
    blocks += BLOCKS_OF_A_TAB
    collector.collect_all_if_bloated()
    assert garbage()
    tabs = 0
    collector.collect_all_if_bloated()
    assert not garbage()


def test_a_big_file_is_compressed_in_turns(monkeypatch):
    rests, data = [], Random(1).randbytes(5 * GZIP_PIECE)
    monkeypatch.setattr(offloading, "time", SimpleNamespace(monotonic=count().__next__, sleep=rests.append))
    assert gzip.decompress(gzip_in_turns(data)) == data
    assert len(rests) == 5
    assert gzip.decompress(gzip_in_turns(b"")) == b""


def test_jobs_that_arrive_together_rest_after_each_turn_and_no_oftener(monkeypatch):
    clock, done = SimpleNamespace(now=1.0), []
    fake = SimpleNamespace(monotonic=lambda: clock.now, sleep=lambda _: done.append("rest"))
    monkeypatch.setattr(offloading, "time", fake)
    queue = offloading.TurnQueue()
    for job in range(6):
        queue.wait()
        done.append(job)
        clock.now += offloading.TURN_SECONDS * 0.4
    assert done == ["rest", 0, 1, 2, "rest", 3, 4, 5]


@pytest.mark.long
def test_nothing_slow_that_a_visitor_or_a_designer_asks_for_runs_on_the_event_loop(tmp_path):
    content, engine = shutil.copytree(SHIPPED_CONTENT, tmp_path / "content"), open_database(f"sqlite:///{tmp_path}/db")
    published = Publications(engine).add("elsewhere", "", "hash", take_snapshot(content))
    Publications(engine).withdraw()  # so that going back to it changes something
    with hosted(
        tmp_path / "log", app="tests.web.counted_calls:app", content=content, database=engine.url, dev=1
    ) as host:
        visitor, worst = Visitor(host.port), {}
        visitor.http.headers["Authorization"] = f"Bearer {designer_key(engine)}"

        def ask(path, body=None, method="POST"):
            url = f"http://127.0.0.1:{host.port}{path}"
            answer = visitor.http.request("GET" if body is None else method, url, json=body)
            assert answer.ok, answer.text
            worst[path] = int(visitor.get("/most-calls").text)
            return answer

        ask("/healthz")
        for path in "/", "/?language=de", "/daily":
            ask(path)
        late = next(state for state in story()[::-1] if len(state.stack) > 1)
        deep = replace(late, stack=late.stack[:1] * 40 + late.stack, flags=frozenset(map(str, range(9000))))
        ask("/your-game/load", {"file": write_file(deep)})
        for tab in "jump", "uses", "uses/node/world/crossroads", "gallery", "editor", "reports/testers.csv":
            ask(f"/studio/api/{tab}")
        ask("/studio/api/jump", {"map": "world", "node": "crossroads"})
        ask(f"/studio/api/inspector/{ask('/studio/api/inspector', {}).json()['link']}", {"coins": 5})
        ask("/studio/api/testers/back", {"id": published.id})
        tab, world = visitor.open_tab(), ask("/studio/api/editor/maps/world").json()
        world["draft"]["map"]["nodes"]["crossroads"]["at"][0] += 1
        saved = ask("/studio/api/editor/maps/world", world, "PUT").json()
        assert tab.hear("view")["content"] != tab.greeting["content"]
        ask("/studio/api/editor/maps/world/rename", saved | {"old": "crossroads", "new": "fork"})
    engine.dispose()
    assert min(worst.values()) > 0
    assert {path: calls for path, calls in worst.items() if calls > MOST_CALLS} == {}
