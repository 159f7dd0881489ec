"""`gunicorn wsgi:app`, as a host runs it."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import requests

from tests.support.services import free_port
from tests.support.tourney import write_tourney
from tests.web.visitor import Visitor
from webapp.catalog.loading.loader import load_catalog
from webapp.store.db.database import open_database

CHECKOUT = Path(__file__).parents[2]
PATIENCE_SECONDS = 150


def eventually(condition, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.05)
    return found


def workers_of(master):
    """The eldest first."""
    return [int(pid) for pid in Path(f"/proc/{master.pid}/task/{master.pid}/children").read_text().split()]


class Host:
    """With Redis it has two workers. Its SQLite file, log and temporary files are all in `folder`."""

    def __init__(self, folder, database=None, redis=""):
        self.port, self.log, self.count = free_port(), folder / "server.log", 2 if redis else 1
        self.database = database or f"sqlite:///{folder / 'saves.db'}"
        content = write_tourney(folder / "content", timers={"rematch": 0, "reoffer": 0})
        self.content = load_catalog(content).content
        given = {"port": self.port, "content": content, "database": self.database, "redis": redis}
        given |= {"new_players": 0, "command_rate": 0}  # the whole crowd has one address
        variables = {f"SSS_{name.upper()}": str(value) for name, value in given.items()}
        self.environment = os.environ | variables | {"SSS_WORKERS": str(self.count), "TMPDIR": str(folder)}
        self.start()
        self.engine = open_database(self.database)

    def start(self):
        with self.log.open("w") as log:
            command = [sys.executable, "-m", "gunicorn", "wsgi:app"]
            self.process = subprocess.Popen(command, cwd=CHECKOUT, env=self.environment, stderr=log, process_group=0)
        eventually(lambda: self.health() and self.log.read_text().count("Started") >= self.count, "the workers")

    def workers(self):
        return workers_of(self.process)

    def kill_a_worker(self, worker=None):
        """The eldest, unless one is named."""
        worker = worker or eventually(self.workers, "a worker")[0]
        os.kill(worker, signal.SIGKILL)
        eventually(lambda: worker not in self.workers(), "the worker to go")

    def health(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(requests.ConnectionError, requests.Timeout):
            return Visitor(self.port).get("/healthz")

    def await_health(self, status):
        return eventually(
            lambda: (told := self.health()) is not None and told.status_code == status and told.json(), status
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.engine.dispose()
