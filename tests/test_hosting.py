"""The nginx configuration and the systemd unit, as docs/hosts/hosting.md gives them."""

import json
import os
import random
import shutil
import socket
import ssl
import subprocess
import sys
import time
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
import requests
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.play.games import SIGN, write_skirmish
from tests.support.folders import write
from tests.support.hosted import CHECKOUT, hosted
from tests.support.nginx import block, nginx
from tests.support.server import SSS
from tests.support.services import free_port
from tests.web.visitor import Visitor

pytestmark = pytest.mark.cluster


@pytest.fixture
def site(postgres, redis, tmp_path):
    secure, plain, content = free_port(), free_port(), write_skirmish(tmp_path / "content")
    settings = {"database": postgres.fresh(), "redis": redis.url, "content": content, "proxies": 1}
    with hosted(tmp_path / "log", **settings) as first, hosted(tmp_path / "log", **settings) as second:
        assert all(Visitor(server.port).get("/healthz").ok for server in (first, second))
        with nginx(tmp_path, secure, plain, [first.port, second.port]), requests.Session() as http:
            http.trust_env, http.verify = False, str(tmp_path / "fullchain.pem")
            yield SimpleNamespace(url=f"https://127.0.0.1:{secure}", port=secure, plain=plain, http=http, first=first)


@contextmanager
def tab(site, origin):
    with connect(
        f"wss://127.0.0.1:{site.port}/socket.io/?EIO=4&transport=websocket",
        sock=socket.create_connection(("127.0.0.1", site.port)),
        ssl=ssl.create_default_context(cafile=site.http.verify),
        origin=origin,
        additional_headers={"Cookie": "; ".join(map("=".join, site.http.cookies.items()))},
    ) as websocket:
        hear(websocket, "0")
        websocket.send("40")
        yield websocket, hear(websocket, "42")[1]


def hear(websocket, prefix):
    while not (packet := websocket.recv(30)).startswith(prefix):
        pass
    return json.loads(packet.removeprefix(prefix))


def test_a_player_plays_through_nginx_on_whichever_server_is_up(site, tmp_path):
    moved = site.http.get(f"http://127.0.0.1:{site.plain}/leaderboard", allow_redirects=False)
    assert moved.headers["Location"] == "https://127.0.0.1/leaderboard"
    page = site.http.get(f"{site.url}/?duel=hunter2", headers={"Referer": f"{site.url}/?duel=hunter2"})
    assert "Secure" in page.headers["Set-Cookie"]
    assert f"{site.url}/preview.png" in page.text

    with tab(site, site.url) as (websocket, _):
        websocket.send("421" + json.dumps(["command", {"version": 0, "command": SIGN}]))
        assert hear(websocket, "431")[0]["type"] == "update"
    with pytest.raises(InvalidStatus, match=r"HTTP 40[03]"), tab(site, "https://elsewhere.example"):
        pass
    assert site.http.post(f"{site.url}/share", json={}, headers={"Origin": site.url}).ok
    assert site.http.post(f"{site.url}/share", data=b" " * 3_000_000).status_code == 413

    site.first.process.terminate()
    site.first.process.wait(20)
    for _ in range(2):
        with tab(site, site.url) as (_, greeting):
            assert greeting["version"] == 2
    logged = "".join(path.read_text() for path in tmp_path.glob("sss*.log"))
    assert '"GET /" 200' in logged
    assert "hunter2" not in logged and "EIO" not in logged


def test_gunicorn_takes_a_platforms_variables_and_a_publication_through_nginx(postgres, redis, tmp_path):
    port, secure, content = free_port(), free_port(), write_skirmish(tmp_path / "content")
    platform = {"PORT": str(port), "DATABASE_URL": postgres.fresh().replace("postgresql:", "postgres:")}
    platform |= {"REDIS_URL": redis.url, "WEB_CONCURRENCY": "2", "SSS_CONTENT": str(content), "SSS_HOST": "127.0.0.1"}
    variables = os.environ | platform | {"SSL_CERT_FILE": str(tmp_path / "fullchain.pem"), "no_proxy": "*"}
    gunicorn = subprocess.Popen([sys.executable, "-m", "gunicorn", "wsgi:app"], cwd=CHECKOUT, env=variables)
    with gunicorn, nginx(tmp_path, secure, free_port(), [port]):
        try:
            key = subprocess.check_output([*SSS, "key"], env=variables)
            draft = write(write_skirmish(tmp_path / "draft"), {"text.json": {"title": "Sent"}})
            (draft / "sounds/long.mp3").write_bytes(
                b"ID3" + random.Random(1).randbytes(3_000_000)
            )  # over nginx's limit
            sending = [*SSS, "publish", draft, "--to", f"https://127.0.0.1:{secure}"]
            untrusting = subprocess.run(sending, input=key, capture_output=True, env=os.environ | {"no_proxy": "*"})
            assert b"certificate verify failed" in untrusting.stderr
            subprocess.run(sending, input=key, env=variables, check=True)
            for _ in range(100):  # the other worker may lag
                if (served := Visitor(port).get("/content/any/sounds/long.mp3")).ok:
                    break
                time.sleep(0.1)
            assert served.content == (draft / "sounds/long.mp3").read_bytes()
        finally:
            gunicorn.terminate()


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
def test_systemd_finds_nothing_wrong_with_the_unit(tmp_path):
    (unit := tmp_path / "sss.service").write_text(block("ini", {"/opt/sss/.venv/bin": tmp_path}))
    (tmp_path / "gunicorn").symlink_to(sys.executable)  # it checks that there is a program
    checked = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert (checked.returncode, checked.stderr) == (0, "")
