"""A real worker that is full, or is sent too much or too slowly."""

import socket
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support.server import SSS, Server
from tests.web.visitor import Visitor
from webapp.web.limits.capacity import MOST_CONNECTIONS, OTHER_FILES

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")

CONNECTIONS, TABS, TABS_OF_AN_ADDRESS = 50, 40, 5


def with_room_for(connections):
    return ["prlimit", f"--nofile={connections + OTHER_FILES}", *SSS]


def connect(server, stack, sent=b""):
    line = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 30))
    line.sendall(sent)
    return line


def refusal_of(visitor):
    return visitor._connect().read("44")


def test_a_full_house_says_so_and_has_room_again_when_someone_leaves(tmp_path):
    with Server(tmp_path, "--command-rate", 0, program=with_room_for(CONNECTIONS)) as server, ExitStack() as stack:
        ann, bob, late = (Visitor(server.port) for _ in range(3))
        tabs = [visitor.open_tab() for visitor in (ann, bob) for _ in range(TABS // 2)]
        assert late.get().ok
        assert "house-full" in refusal_of(late)
        assert late.get("/healthz").ok

        idle = [connect(server, stack) for _ in range(CONNECTIONS)]
        assert idle[-1].recv(999).startswith(b"HTTP/1.1 503")
        stack.close()
        tabs[0].write("41")
        tabs[1].ask("look")
        assert late.open_tab().greeting


def test_one_address_cannot_take_every_place(tmp_path):
    with Server(tmp_path, program=with_room_for(CONNECTIONS)) as server, ExitStack() as stack:
        tabs = [Visitor(server.port).open_tab() for _ in range(TABS_OF_AN_ADDRESS)]
        assert (late := Visitor(server.port)).get().ok
        assert "house-full" in refusal_of(late)
        idle = [connect(server, stack) for _ in range(2 * TABS_OF_AN_ADDRESS)]
        assert idle[-1].recv(999).startswith(b"HTTP/1.1 429")
        assert tabs[0].ask("look")


@pytest.mark.long
def test_a_worker_raises_its_file_limit_and_ends_requests_that_are_huge_or_half_sent(tmp_path):
    usual = ["prlimit", "--nofile=1024:8192", *SSS]
    with Server(tmp_path, program=usual) as server, ExitStack() as stack:
        visitor, pid = Visitor(server.port), server.process.pid
        visitor.get()
        worker = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()[0]
        assert f" {MOST_CONNECTIONS + OTHER_FILES} " in Path(f"/proc/{worker}/limits").read_text()

        huge = visitor.http.post(f"{server.url}your-game/load", json="x" * 50_000_000)
        assert (huge.status_code, huge.headers["Connection"]) == (413, "close")

        cookie = "; ".join(f"{name}={value}" for name, value in visitor.http.cookies.items())
        head = f"POST /your-game/load HTTP/1.1\r\nHost: x\r\nCookie: {cookie}\r\nContent-Type: application/json\r\n"
        no_body = connect(server, stack, f"{head}Content-Length: 9\r\n\r\n{{".encode())
        no_end = connect(server, stack, head.encode())
        assert no_end.recv(999) == b""
        assert no_body.makefile("rb").read().startswith(b"HTTP/1.1 400")
        assert "Traceback" not in server.log.read_text()
