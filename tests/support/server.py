"""The real server, started as a player would start it."""

import os
import re
import signal
import subprocess
import sys
from contextlib import suppress

from webapp.store.db.database import open_database
from webapp.store.players.saves import Saves
from webapp.store.playtest.designer_key import designer_key

SSS = [sys.executable, "-m", "webapp.cli"]


class Server:
    def __init__(self, folder, *flags, command="play", database=None, program=SSS):
        self.database = database or f"sqlite:///{folder / 'saves.db'}"
        self.log = folder / "server.log"
        self.arguments = [*program, command, "--no-browser", "--database", self.database, *map(str, flags)]
        self.port, self.dev = 0, command == "dev"
        self.start()
        self.saves = Saves(open_database(self.database))

    def start(self):
        """Comes back on the same port after `kill`."""
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.arguments, "--port", str(self.port)],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                start_new_session=True,
            )
        address = re.search(r"http://\S+:(\d+)/\S*", self.process.stdout.readline())
        assert address, self.log.read_text()
        self.url, self.port = address[0], int(address[1])

    @property
    def key(self):
        return designer_key(self.saves.engine)

    def let_in(self, client):
        """Unlocks the studio for a Playwright context, or for a `Visitor`."""
        url, body = f"{self.url}studio/api/key", {"key": self.key}
        answer = client.http.post(url, json=body) if hasattr(client, "http") else client.request.post(url, data=body)
        assert answer.ok
        return client

    def kill(self):
        """kill -9, of the master and its workers."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.communicate()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self.saves.engine.dispose()
