"""gunicorn as `sss play` runs it, on the open socket whose descriptor is the argument.

gunicorn's own command imports from the working directory first, where any `webapp` would stand in for this one.
"""

import os
import signal
import sys
from typing import Any

from gunicorn.app.base import BaseApplication

from webapp.web.ops import workers


class Launcher(BaseApplication):  # type: ignore[misc]
    def load_config(self) -> None:
        shared = {name: getattr(workers, name) for name in workers.__all__}
        own = {"bind": f"fd://{sys.argv[1]}", "loglevel": os.environ.get("SSS_LOG_LEVEL", "warning")}
        for name, value in (shared | own).items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        from webapp.web.app import create_app  # in the worker, once gevent has patched the standard library

        return create_app()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
    Launcher().run()
