"""Makes requests that arrive together take turns with the players who are already connected."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask

from webapp.offloading import TurnQueue

UNQUEUED = ("/healthz", "/metrics")  # they are wanted most when the worker is busy


def queue_requests(app: Flask) -> None:
    """A request waits before its cookie is read. Middleware that is added later, as for static files, does not wait."""
    inner, queue = app.wsgi_app, TurnQueue()

    def queued(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["PATH_INFO"] not in UNQUEUED:
            queue.wait()
        return inner(environ, start_response)

    app.wsgi_app = queued  # type: ignore[method-assign]
