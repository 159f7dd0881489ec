"""Slow work in a child process, so that a server's one thread never waits for it."""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from threading import Thread
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class BackgroundJob(Generic[T]):
    """Runs `job(argument)`, and hands each result to `receive` as it comes.

    Under gevent the thread is a greenlet and the pipes are cooperative, which a process pool's are not.
    """

    def __init__(self, job: Callable[[Any], Iterable[T]], argument: object, receive: Callable[[T], None]) -> None:
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        self._stopped = self.failed = False
        self.listener = Thread(target=self._listen, args=((job, argument), receive), daemon=True)
        self.listener.start()

    def stop(self) -> None:
        """Kills the child. No further result is received."""
        self._stopped = True
        self._child.kill()

    def _listen(self, request: object, receive: Callable[[T], None]) -> None:
        assert self._child.stdin and self._child.stdout
        with suppress(EOFError, OSError, pickle.UnpicklingError), self._child:
            pickle.dump(request, self._child.stdin)  # others run whenever the pipe is full
            self._child.stdin.flush()
            while True:
                result = pickle.load(self._child.stdout)
                if not self._stopped:
                    receive(result)
        self.failed = self._child.returncode != 0


def _work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C, or the server's death, ends this without a traceback
    if sys.platform != "win32":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    job, argument = pickle.load(sys.stdin.buffer)
    for result in job(argument):
        pickle.dump(result, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _work()
