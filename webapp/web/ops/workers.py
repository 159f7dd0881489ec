"""gunicorn's settings, for `sss play` and `gunicorn wsgi:app` alike."""

import gc
import os
import signal
import sys
import time
from dataclasses import replace
from functools import partial
from typing import Any

import gevent
from gevent.pool import Pool
from gevent.server import StreamServer

from webapp.offloading import taking_turns
from webapp.web.limits.http_limits import LimitedWorker
from webapp.web.ops.garbage import GarbageCollector
from webapp.web.ops.gunicorn_log import GunicornLogger, log_the_stop, post_worker_init
from webapp.web.settings import Settings, SettingsError, address

__all__ = [
    "bind",
    "control_socket_disable",
    "graceful_timeout",
    "logger_class",
    "on_starting",
    "post_worker_init",
    "worker_class",
    "workers",
]

ANSWERING_SECONDS = 1.5  # for the commands under way
CLOSING_SECONDS = 0.2  # for the last packets to leave
REBOOT_SECONDS = 2
TURNED_AWAY_AT_ONCE = 64
ACCEPTED_AT_ONCE = 8  # gevent's hundred would all be served before anyone else


class Worker(LimitedWorker):
    """Stops as soon as the commands under way are answered, since all that was answered is stored.

    gunicorn's own waits out the grace time for open sockets, and prints a traceback on Ctrl+C.
    """

    def init_process(self) -> None:
        self._servers: list[StreamServer] = []
        for stop in (signal.SIGINT, signal.SIGQUIT, signal.SIGTERM):
            signal.signal(stop, self.handle_exit)  # the master's handlers would swallow these while gevent patches
        super().init_process()

    def load_wsgi(self) -> None:
        """Loads the app. Only a first worker's failure stops gunicorn; a later one exits to be tried again."""
        gc.disable()  # for `GarbageCollector`
        try:
            super().load_wsgi()
        except Exception as error:
            if self.age <= self.cfg.workers:
                raise
            self.log.error("A new worker could not start, and another will try. %s", error)
            time.sleep(REBOOT_SECONDS)
            os._exit(1)
        sockets = self.wsgi.extensions["sockets"]
        self.capacity, self.sees_addresses = sockets.capacity, not _given.proxies
        gc.freeze()
        gevent.spawn(GarbageCollector(lambda: len(sockets.io.server.eio.sockets)).keep_collecting)
        gevent.spawn(self._compile_templates)
        gevent.config.track_greenlet_tree = False

    def _compile_templates(self) -> None:
        """One at a time, or the first visitor would have a page's many compiled at a stroke."""
        for name in taking_turns(self.wsgi.jinja_env.list_templates(["html"])):
            self.wsgi.jinja_env.get_template(name)

    def server_class(self, listener: Any, **given: Any) -> StreamServer:
        """Makes gunicorn's usual server and keeps it, since gunicorn takes up to a second to close it."""
        tls = {"ssl_context": given["ssl_context"]} if self.cfg.is_ssl else {}
        pool = Pool(self.capacity.connections + TURNED_AWAY_AT_ONCE)
        server = StreamServer(listener, partial(self.handle, listener), spawn=pool, **tls)
        server.max_accept = ACCEPTED_AT_ONCE if self.cfg.workers == 1 else 1
        self._servers.append(server)
        return server

    def handle_exit(self, *_: Any) -> None:
        if not self.booted:
            os._exit(0)
        gevent.spawn(self._shut_down)

    handle_quit = handle_exit

    def _shut_down(self) -> None:
        sockets = self.wsgi.extensions["sockets"]
        for server in self._servers:
            server.close()
        sockets.gate.shut(ANSWERING_SECONDS)
        sockets.io.server.eio.on("disconnect", lambda *_: None)  # to forget a full house would take seconds
        sockets.hang_up()
        gevent.sleep(CLOSING_SECONDS)
        sockets.service.live_content.close()
        sockets.service.saves.engine.dispose()  # which folds SQLite's log back into the one file
        log_the_stop()
        os._exit(0)


def _settings(**overrides: Any) -> Settings:
    try:
        return replace(Settings.from_environment(), **overrides)
    except SettingsError as error:
        sys.exit(f"Error: {error}")


def on_starting(master: Any) -> None:
    """Checks gunicorn's own --workers as `sss play` checks ours."""
    _settings(workers=master.cfg.workers)


_given = _settings()

bind = address(_given.host, _given.port)
workers = _given.workers
worker_class = Worker
logger_class = GunicornLogger
graceful_timeout = 3
control_socket_disable = True
