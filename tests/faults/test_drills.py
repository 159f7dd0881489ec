"""Faults under load. `make test-faults` runs the full drills, and `make test-cluster` the short ones."""

import signal
import socket
import tempfile
import time
from contextlib import ExitStack, closing

import pytest
from sqlalchemy import make_url

from tests.faults import drills
from tests.faults.crowd import Crowd
from tests.faults.drills import outage, stopped
from tests.faults.host import Host, eventually
from tests.faults.kills import kill_workers
from tests.faults.line import Line
from tests.faults.players import Player
from tests.support.services import Postgres, Redis
from tests.web.visitor import HungUpError, Tab, Visitor

pytestmark = pytest.mark.cluster

LONG_OUTAGE = 20  # seconds: longer than a duel's timers, and than a worker may go without reporting


def test_a_little_of_each_fault_on_sqlite(lone):
    with Line(lone.port) as line, Crowd(lone, 10, 2, line.port) as crowd:
        kill_workers(lone, crowd, 1)
        crowd.await_everybody()
        drills.cut_lines(line, crowd, 1)
        outage(lone, crowd, drills.files_cannot_grow(lone.process), "failing")
        outage(lone, crowd, drills.locked(lone), "stalled")


def test_a_little_of_each_fault_on_postgresql_and_redis(cluster):
    with Crowd(cluster, 10, 2) as crowd:
        drills.without_redis(cluster, crowd, stopped(cluster.redis, cluster.redis.kill))
        cluster.kill_a_worker()
        outage(cluster, crowd, stopped(cluster.postgres, cluster.postgres.kill), "failing")


@pytest.mark.soak
@pytest.mark.parametrize("kind", ["lone", "cluster"])
def test_fifty_killed_workers(kind, request):
    host = request.getfixturevalue(kind)
    with Crowd(host, adventurers=60) as crowd:
        cut_short = kill_workers(host, crowd, 50)
    print(f"Each kill left from {min(cut_short)} to {max(cut_short)} commands unanswered")
    assert min(cut_short) > 0
    assert sum(player.ledger.unanswered for player in crowd.adventurers) >= 50 // 3


@pytest.mark.soak
def test_redis_restarted_killed_and_hung(cluster):
    redis = cluster.redis
    with Crowd(cluster) as crowd:
        for harm in stopped(redis, redis.stop), stopped(redis, redis.kill), redis.hung():
            drills.without_redis(cluster, crowd, harm)


@pytest.mark.soak
def test_postgresql_restarted_crashed_hung_and_read_only(cluster):
    postgres = cluster.postgres
    with Crowd(cluster) as crowd:
        outage(cluster, crowd, stopped(postgres, postgres.stop), "failing")
        outage(cluster, crowd, stopped(postgres, postgres.kill), "failing", LONG_OUTAGE)
        outage(cluster, crowd, postgres.hung(), "hung", LONG_OUTAGE)
        outage(cluster, crowd, drills.read_only(postgres), "failing")


@pytest.mark.soak
def test_workers_that_die_during_an_outage_come_back_after_it(cluster):
    with Crowd(cluster) as crowd:
        for service in cluster.postgres, cluster.redis:
            with stopped(service, service.kill):
                failures = cluster.log.read_text().count("could not start")
                cluster.kill_a_worker()
                cluster.kill_a_worker()
                eventually(lambda: cluster.log.read_text().count("could not start") > failures + 2, "new workers")  # noqa: B023
            crowd.await_everybody()


@pytest.mark.soak
def test_sqlite_locked_by_another_program(lone):
    with Crowd(lone) as crowd:
        outage(lone, crowd, drills.locked(lone), "stalled", LONG_OUTAGE)


@pytest.mark.soak
def test_a_full_disk_under_sqlite_and_the_log_even_through_a_restart(small_disk):
    with Host(small_disk) as host, Crowd(host) as crowd, drills.full(small_disk):
        crowd.await_more("trouble", len(crowd.players))
        host.await_health(503)
        host.kill_a_worker()
        assert host.await_health(503) == {"ok": False, "database": "failing"}
        assert Visitor(host.port).get().status_code == 200


@pytest.mark.soak
def test_a_full_disk_under_postgresql(small_disk, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(small_disk))
    with Postgres() as postgres, Host(tmp_path, postgres.fresh()) as host, Crowd(host) as crowd:
        outage(host, crowd, drills.full(small_disk), "failing")


@pytest.mark.soak
def test_players_lines_reset_cut_before_an_answer_and_silent(lone):
    with Line(lone.port) as line, Crowd(lone, port=line.port) as crowd:
        for _ in range(3):
            drills.cut_lines(line, crowd, 2)
            crowd.await_everybody()
            line.silence()
            crowd.await_everybody()
    assert any(player.ledger.unanswered for player in crowd.adventurers)


@pytest.mark.soak
def test_the_line_to_postgresql_cut_as_it_confirms_a_commit(tmp_path):
    with Postgres() as postgres, Redis() as redis, Line(postgres.port) as line:
        url = str(make_url(postgres.fresh()).set(port=line.port))
        with Host(tmp_path, url, redis.url) as host, Crowd(host) as crowd:
            for _ in range(10):  # one at a time, or the probes that follow would take every cut
                line.cut_at(b"COMMIT", 1)
                eventually(lambda: line.cuts_due <= 0, "a commit to cut")
                crowd.await_more("moves", len(crowd.players))
            line.reset()
    assert any(player.ledger.unanswered for player in crowd.adventurers)


@pytest.mark.long
@pytest.mark.parametrize("kind", ["lone", "cluster"])
def test_sigterm_drains_a_thousand_sockets_and_answers_all_that_it_applied(kind, request):
    host = request.getfixturevalue(kind)
    with Crowd(host) as crowd, ExitStack() as sockets:
        cookies = [Player(host, host.port, seed).headers for seed in range(40)]
        tabs = []
        for _ in range(25):
            for cookie in cookies:
                tabs.append(tab := Tab(host.port, cookie))
                sockets.enter_context(closing(tab.socket))
            for tab in tabs:  # on a busy machine, the first would be dropped as silent before the last had opened
                tab.read_arrived()
        for tab in tabs:
            tab.read("40")
        crowd.await_everybody()
        for tab, number in [(tab, tab.post("look")) for tab in tabs]:  # none has timed out meanwhile
            assert tab.answer(number)["view"]
        unanswered, began = sum(player.ledger.unanswered for player in crowd.adventurers), time.monotonic()
        host.process.send_signal(signal.SIGTERM)
        for tab in tabs:
            with pytest.raises((HungUpError, ConnectionError)):
                tab.read("41")  # which would tell a browser not to come back
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", host.port))
        assert host.process.wait(5) == 0
        print(f"\nDrained in {(took := time.monotonic() - began):.1f} s")
        assert took < 5 and "SIGKILL" not in host.log.read_text()
        host.start()
    assert sum(player.ledger.unanswered for player in crowd.adventurers) == unanswered
