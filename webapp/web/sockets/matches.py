"""Keeps this worker's match runner sweeping."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn

from webapp.play.command_service import CommandService
from webapp.play.matches.runner import MatchRunner
from webapp.web.ops.health import Health
from webapp.web.sockets.after_flush import FlushingSocketIO

SWEEP_SECONDS = 0.08
STALL_SECONDS = 1.5

log = logging.getLogger(__name__)


def start_matches(io: FlushingSocketIO, service: CommandService, health: Health) -> MatchRunner:
    runner = MatchRunner(service)
    runner.worker.stall = STALL_SECONDS
    io.start_background_task(keep_sweeping, io, health, runner.sweep)
    return runner


def keep_sweeping(io: FlushingSocketIO, health: Health, sweep: Callable[[], None]) -> NoReturn:
    while True:
        io.sleep(SWEEP_SECONDS)
        if health.is_healthy():
            with logging_errors():
                sweep()
            with logging_errors():
                io.outbox.deliver()


@contextmanager
def logging_errors() -> Iterator[None]:
    """Logs an error and goes on, so that matches cannot stop the rest of the game. The next sweep makes up for it."""
    try:
        yield
    except Exception:
        log.exception("Matches could not be advanced")
