"""gunicorn's settings, for `sss play` and `gunicorn wsgi:app` alike."""

from typing import Any

from webapp.web.settings import Settings

__all__ = [
    "bind",
    "control_socket_disable",
    "graceful_timeout",
    "post_worker_init",
    "worker_class",
    "worker_connections",
    "workers",
]

_settings = Settings.from_environment()

bind = f"{_settings.host}:{_settings.port}"
workers = _settings.workers
worker_class = "gevent"
worker_connections = 4000
graceful_timeout = 3
control_socket_disable = True


def post_worker_init(worker: Any) -> None:
    """Open sockets would otherwise keep a stopping worker for the whole of its grace time."""
    sockets = worker.wsgi.extensions["sockets"]

    def hang_up_when_stopping() -> None:
        while worker.alive:
            sockets.io.sleep(0.2)
        sockets.hang_up()

    sockets.io.start_background_task(hang_up_when_stopping)
