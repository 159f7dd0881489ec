"""Limits on Engine.IO's connections, by websocket or by polling. See docs/hosts/guards.md."""

import logging
from collections.abc import Iterable
from typing import NoReturn
from urllib.parse import parse_qs
from wsgiref.types import StartResponse, WSGIEnvironment

from engineio import Server
from flask import Flask, Response

from webapp.web.limits.capacity import OpenCount
from webapp.web.limits.engineio_internals import close_connections, replace_websocket_driver, rewrite_messages
from webapp.web.limits.rates import TokenBuckets
from webapp.web.limits.websocket_limits import LimitedWebSocket
from webapp.web.ops.counters import counters
from webapp.web.ops.proxy import address_key

LARGEST_MESSAGE = 1_000_000  # bytes; one over this ends its connection
MOST_UNREAD = 256  # packets that wait for one tab
CHECK_SECONDS = 0.2


def limit_connections(app: Flask, engine: Server, rate: int, most_open: float) -> None:
    """Lets each address open `rate` connections a second and hold `most_open`, and drops those that misbehave."""
    replace_websocket_driver(engine, LimitedWebSocket)
    _limit_opening(app, TokenBuckets(rate))
    _limit_holding(app, most_open)
    rewrite_messages(engine, _as_text)
    engine.logger.addFilter(_is_worth_logging)
    engine.start_background_task(_drop_slow_readers, engine)


def _limit_opening(app: Flask, buckets: TokenBuckets) -> None:
    inner = app.wsgi_app

    def limited(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not environ["PATH_INFO"].startswith("/socket.io") or "sid" in (query := parse_qs(environ["QUERY_STRING"])):
            return inner(environ, start_response)
        connection = [word.strip() for word in environ.get("HTTP_CONNECTION", "").lower().split(",")]
        if not buckets.take(address_key(environ, app.config["SECRET_KEY"])):
            reason, status = "too-often", 401
        elif "websocket" in query.get("transport", ()) and "upgrade" not in connection:
            reason, status = "malformed", 400  # which Engine.IO would answer with a 500
        else:
            return inner(environ, start_response)
        counters.refusal(reason)
        return Response(f'"{reason}"', status, mimetype="text/plain")(environ, start_response)

    app.wsgi_app = limited  # type: ignore[method-assign]


def _limit_holding(app: Flask, most: float) -> None:
    """Counts requests under way, as a websocket or a poll is. Unlike gunicorn, it knows addresses behind a proxy."""
    inner, held = app.wsgi_app, OpenCount()

    def limited(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        address = address_key(environ, app.config["SECRET_KEY"])
        if held[address] >= most:
            counters.refusal("busy-address")
            return Response('"busy-address"', 429, mimetype="text/plain")(environ, start_response)
        with held.holding(address):
            return inner(environ, start_response)

    app.wsgi_app = limited  # type: ignore[method-assign]


def _as_text(message: object) -> str:
    """Turns what would make Socket.IO raise into text that is only malformed."""
    return message if message and isinstance(message, str) else "?"


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """Counts a poll that Engine.IO could not decode, in place of its traceback."""
    if is_garbage := record.msg == "post request handler error":
        counters.refusal("malformed")
    return not is_garbage


def _drop_slow_readers(engine: Server) -> NoReturn:
    while True:
        engine.sleep(CHECK_SECONDS)
        for _ in range(close_connections(engine, least_unread=MOST_UNREAD + 1)):
            counters.refusal("unread")
