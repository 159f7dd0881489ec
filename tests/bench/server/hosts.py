"""One server process, and what the kernel says that it has used."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from secrets import token_hex
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

from flask import Flask
from flask.sessions import SecureCookieSessionInterface
from msgspec import json
from msgspec.structs import replace
from sqlalchemy import insert

from webapp.store.db.database import secret_key
from webapp.store.db.tables import games, players
from webapp.store.players.saves import SAVE_FORMAT, GameRef
from webapp.store.playtest.active_time import now_ms
from webapp.web.auth.identity import use_cookies

ROOT = Path(__file__).parents[3]
GUNICORN = [sys.executable, "-m", "gunicorn", "--bind", "fd://{door}", "--log-level", "error"]
REST_SECONDS = 0.02


@dataclass(frozen=True)
class Host:
    port: int
    worker: int

    def cpu_seconds(self):
        """Of all its threads, in user and kernel mode."""
        return (
            sum(int(stat.read_text().split()[0]) for stat in Path(f"/proc/{self.worker}/task").glob("*/schedstat"))
            / 1e9
        )

    def come_to_rest(self):
        """Waits until it is nearly idle, since a server may go on working after it has answered."""
        used = 0
        while (now := self.cpu_seconds()) - used > REST_SECONDS / 10:
            used = now
            time.sleep(REST_SECONDS)

    def resident_kb(self):
        status = dict(line.split(":", 1) for line in Path(f"/proc/{self.worker}/status").read_text().splitlines())
        return int(status["VmRSS"].split()[0])


@contextmanager
def serving(command, port=0, **variables):
    """Runs `command` on an open socket, whose descriptor it is given in place of `{door}`."""
    with socket.create_server(("127.0.0.1", port), backlog=2048) as door:
        arguments = [str(argument).format(door=door.fileno()) for argument in command]
        options = {"cwd": ROOT, "env": os.environ | variables, "stdout": subprocess.DEVNULL}
        process, port = subprocess.Popen(arguments, pass_fds=[door.fileno()], **options), door.getsockname()[1]
    try:
        with suppress(HTTPError):  # any answer will do
            build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/healthz", timeout=150).close()
        worker = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text()
        yield Host(port, int(worker or process.pid))
    finally:
        process.terminate()
        process.wait()


def game_host(database, redis="", port=0):
    # The whole crowd has one address, which the usual rate would let open only 500 tabs.
    return serving([*GUNICORN, "wsgi:app"], port, SSS_DATABASE=database, SSS_REDIS=redis, SSS_COMMAND_RATE="0")


def echo_host():
    options = ["--config", "python:tests.bench.server", "--worker-class", "gevent", "--graceful-timeout", "1"]
    return serving([*GUNICORN, *options, "--no-control-socket", "tests.bench.server.echo:app"])


def store_saves(engine, states):
    """Gives each state a player of its own, at version 1, and gives their cookies."""
    app, now, states = Flask(__name__), datetime.now(UTC), iter(states)
    use_cookies(app, secret_key(engine))
    signer, cookies = SecureCookieSessionInterface().get_signing_serializer(app), []
    same = {"version": 1, "format": SAVE_FORMAT, "played": now, "ticked": now_ms()}
    while batch := {GameRef.own(token_hex(16)): state for state in islice(states, 1000)}:
        rows = [
            same | {"id": ref.game, "player": ref.player, "state": json.encode(_named(state, ref.player[:8]))}
            for ref, state in batch.items()
        ]
        with engine.begin() as connection:
            connection.execute(insert(players), [{"id": ref.player, "created": now} for ref in batch])
            connection.execute(insert(games), rows)
        cookies += (f"{app.config['SESSION_COOKIE_NAME']}={signer.dumps({'player': ref.player})}" for ref in batch)
    return cookies


def _named(state, name):
    return replace(state, hero=replace(state.hero, name=name))
