"""Revoking reaches sockets that another worker holds."""

import shutil
import socket
import subprocess

import pytest

from tests.support.server import Server
from tests.web.visitor import Visitor


def post(visitor, action, **body):
    return visitor.http.post(f"http://127.0.0.1:{visitor.port}/your-game/{action}", json=body, timeout=30).json()


@pytest.mark.long
@pytest.mark.skipif(not shutil.which("redis-server"), reason="needs redis-server")
def test_a_socket_on_another_worker_is_closed_too(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as redis:
        try:
            next(line for line in redis.stdout if b"ready to accept" in line.lower())
            flags = "--redis", f"redis://127.0.0.1:{port}"
            with Server(tmp_path, *flags) as here, Server(tmp_path, *flags) as there:
                owner, guest = Visitor(here.port), Visitor(there.port)
                own_tab = owner.open_tab()
                guest.get()
                post(guest, "unlock", code=post(owner, "key")["code"], sure=True)
                tab = guest.open_tab()
                post(owner, "revoke")
                assert tab.hear("shut-out") == "revoked"
                tab.read("41")
                tab.post("command", {"version": 0, "command": {"type": "sign", "name": "Thief"}})
                tab.write("40")
                assert "shut-out" in tab.read("44")
                assert own_tab.ask("look")["version"] == 0
        finally:
            redis.terminate()
