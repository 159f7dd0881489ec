"""Checks the origin, size, rate and shape of a player's POST. See docs/hosts/guards.md."""

from typing import NoReturn, TypeVar

from flask import abort, current_app, jsonify, make_response, request, session
from limits import parse_many
from msgspec import MsgspecError, json

from webapp.web.limits.nesting import is_too_deep
from webapp.web.ops.counters import counters
from webapp.web.ops.proxy import address_key, is_our_origin

CLASSROOM = 40  # players who may each use their whole allowance from one address

Body = TypeVar("Body")


def read_post(shape: type[Body], rate: str, largest: int = 2048) -> Body:
    """The body of a POST from one of our own pages, of at most `largest` bytes. Anything else is refused."""
    if _is_foreign():
        refuse("foreign", 403)
    if not request.is_json:  # which no form can send, and no other site's script may
        refuse("malformed", 415)
    if "player" not in session:
        refuse("no-cookie", 401)
    request.max_content_length = largest + 1  # a chunked body is cut off there
    if (request.content_length or 0) > largest or len(body := request.get_data()) > largest:
        refuse("oversized", 413)
    limit_rate(rate)
    if is_too_deep(body):
        refuse("malformed")
    try:
        return json.decode(body, type=shape)
    except (MsgspecError, UnicodeError):
        refuse("malformed")


def _is_foreign() -> bool:
    if request.origin:
        return not is_our_origin(current_app.config["PUBLIC_URL"], request.origin, request.environ)
    return request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")


def limit_rate(rate: str) -> None:
    """Counts this request against a rate such as "10/minute; 100/day", which each route has for each player.

    Cookies cost nothing, so an address is limited too.
    """
    limiter, route = current_app.extensions["limiter"], str(request.endpoint)
    address = address_key(request.environ, current_app.config["SECRET_KEY"])
    for own in parse_many(rate):
        shared = type(own)(own.amount * CLASSROOM, own.multiples)
        if not (limiter.hit(own, route, session.get("player", address)) and limiter.hit(shared, route, address)):
            refuse("too-often", 429)


def refuse(reason: str, status: int = 400) -> NoReturn:
    """Aborts the request with `{refused: reason}`, which the page words from text.json."""
    counters.refusal(reason)
    abort(make_response(jsonify(refused=reason), status))
