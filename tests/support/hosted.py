"""`gunicorn wsgi:app`, started as a host would start it."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

CHECKOUT = Path(__file__).parents[2]


@contextmanager
def hosted(log, *flags, app="wsgi:app", **settings):
    """Its port takes requests at once, and answers when a worker has started. `log` is whole once it has stopped."""
    variables = os.environ | {f"SSS_{name.upper()}": str(value) for name, value in settings.items()}
    with socket.create_server(("127.0.0.1", 0)) as listener, log.open("a") as output:
        port, command = listener.getsockname()[1], [sys.executable, "-m", "gunicorn", app, *flags]
        process = subprocess.Popen(
            [*command, "--bind", f"fd://{listener.fileno()}"],
            cwd=CHECKOUT,
            env=variables,
            stdout=output,
            stderr=output,
            pass_fds=[listener.fileno()],
            start_new_session=True,
        )
    try:
        yield SimpleNamespace(port=port, process=process)
        process.terminate()
        process.wait(20)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
