"""Makes requests that arrive together take turns with the players who are already connected."""

from flask import Flask, request

from webapp.offloading import TurnQueue


def queue_requests(app: Flask) -> None:
    """Health checks and metrics do not queue, since they are wanted most when the worker is busy."""
    queue = TurnQueue()

    @app.before_request
    def wait_for_turn() -> None:
        if request.blueprint != "monitoring":
            queue.wait()
