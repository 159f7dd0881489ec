"""Keeps slow work from holding up a gevent worker, whose one thread serves every player."""

import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextvars import copy_context
from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")

TURN_SECONDS = 0.005
PAUSE_SECONDS = 0.001  # not 0, after which the loop need not look at its sockets
# A command lets go of the interpreter dozens of times, and each time waits this long to get it back.
SWITCH_SECONDS = 0.0005


def in_thread(work: Callable[..., T], *arguments: object) -> T:
    """Calls `work` on another thread while players are served. It must use no socket, and take no database connection.

    Jobs queue, so call it with no transaction open, and only for what is rare and slow.
    """
    return _call_in(_thread, work, *arguments)


def waiting_for_disk(work: Callable[..., T], *arguments: object) -> T:
    """Calls `work`, which only waits for the disk, on another thread. After a write, it may only be the commit."""
    return _call_in(_disk_threads, work, *arguments)


def _call_in(pool: Callable[[], Any], work: Callable[..., T], *arguments: object) -> T:
    monkey = sys.modules.get("gevent.monkey")
    if not (monkey and monkey.is_module_patched("threading")):
        return work(*arguments)  # each caller has a real thread

    def caught() -> tuple[Any, Exception | None]:  # or gevent would print what is raised
        try:
            return work(*arguments), None
        except Exception as error:
            return None, error

    result: T
    result, error = pool().apply(copy_context().run, (caught,))
    if error:
        raise error
    return result


def taking_turns(items: Iterable[T], seconds: float = TURN_SECONDS) -> Iterator[T]:
    """Yields the items, and lets others run after each `seconds`. Never loop over it inside a transaction."""
    due = time.monotonic() + seconds
    for item in items:
        yield item
        if time.monotonic() > due:
            time.sleep(PAUSE_SECONDS)
            due = time.monotonic() + seconds


class TurnQueue:
    """Spreads out jobs that arrive together. Each is short, but gevent would run them all before anything else."""

    def __init__(self) -> None:
        self._lock, self._due = threading.Lock(), 0.0

    def wait(self) -> None:
        """Call it before each job, with no transaction open. After each turn's worth of jobs, it lets others run."""
        with self._lock:
            if time.monotonic() > self._due:
                time.sleep(PAUSE_SECONDS)
                self._due = time.monotonic() + TURN_SECONDS


@cache
def _thread() -> Any:
    """Only one, so that slow jobs queue instead of crowding out the players."""
    from gevent.threadpool import ThreadPool  # which Windows goes without

    sys.setswitchinterval(SWITCH_SECONDS)
    return ThreadPool(1)


@cache
def _disk_threads() -> Any:
    """More than SQLite has connections, so that a commit never queues for a thread while it holds the lock."""
    from gevent.threadpool import ThreadPool

    return ThreadPool(32)
