"""Each does one kind of harm to a host while a crowd plays, and returns once it is mended."""

import errno
import resource
import sqlite3
import time
from contextlib import closing, contextmanager

import pytest

from tests.faults.host import eventually, workers_of
from tests.web.visitor import Tab, Visitor


def outage(host, crowd, harm, finding, seconds=0):
    """During `harm`, players are told, /healthz says so, and pages still come."""
    with harm:
        began = time.monotonic()
        crowd.await_more("lines lost" if finding == "hung" else "trouble", len(crowd.players) // 2)
        told = host.await_health(503)
        assert told["database"] == ("stalled" if finding == "hung" else finding)
        assert finding == "hung" or Visitor(host.port).get().status_code == 200
        time.sleep(max(0, began + seconds - time.monotonic()))
    host.await_health(200)
    crowd.await_everybody()


@contextmanager
def stopped(service, how):
    how()
    yield
    service.start()


@contextmanager
def locked(host):
    with closing(sqlite3.connect(host.engine.url.database, timeout=30)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def read_only(postgres):
    def switch(to):
        postgres.run(f"ALTER SYSTEM SET default_transaction_read_only = {to}")
        postgres.run("SELECT pg_reload_conf()")

    switch("on")
    yield
    switch("off")


@contextmanager
def files_cannot_grow(master):
    """A full disk for the workers alone, which needs no privilege."""

    def limit(size):
        for worker in workers_of(master):
            resource.prlimit(worker, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    limit(0)
    try:
        yield
    finally:
        limit(resource.RLIM_INFINITY)


@contextmanager
def full(small_disk):
    ballast = small_disk / "ballast"
    with ballast.open("wb", buffering=0) as file, pytest.raises(OSError) as refusal:
        for _ in range(100_000):
            file.write(bytes(4096))
    assert refusal.value.errno == errno.ENOSPC
    yield
    ballast.unlink()


def without_redis(host, crowd, harm):
    """Games go on and sharing works. Afterwards a second tab, on whichever worker, is told to catch up."""
    onlooker = Tab(host.port, crowd.adventurers[0].headers)
    with closing(onlooker.socket):
        onlooker.hear("view")
        with harm:
            lost = crowd.count("trouble")
            eventually(lambda: "redis" in host.await_health(200), "/healthz to miss Redis")
            crowd.await_everybody()
            visitor = Visitor(host.port)
            visitor.get()
            shared = visitor.http.post(f"http://127.0.0.1:{host.port}/share", json={"link": None}, timeout=10)
            assert (shared.status_code, crowd.count("trouble")) == (200, lost)
            onlooker.ask("look")
            onlooker.inbox.clear()
        onlooker.read('42["missed"')
        assert onlooker.hear("view")["type"] == "update"
    eventually(lambda: host.await_health(200) == {"ok": True}, "/healthz to find Redis")


def cut_lines(line, crowd, times):
    for _ in range(times):
        line.reset()
        crowd.await_everybody(crowd.adventurers)
        line.cut_at(b"", len(crowd.players))  # answers to commands that have been committed
        eventually(lambda: line.cuts_due <= 0, "answers to cut")
        crowd.await_everybody(crowd.adventurers)
