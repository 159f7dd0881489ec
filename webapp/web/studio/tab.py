"""What the studio's tabs share: their declaration, the app's parts, and JSON in and out."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial, wraps
from typing import TypeVar

import msgspec
from flask import Blueprint, Response, abort, request

from webapp.catalog.loading.loader import Catalog
from webapp.offloading import in_thread
from webapp.play.command_service import CommandService
from webapp.studio.balance.cache import BalanceCache
from webapp.studio.live_check import LiveCheck
from webapp.web.limits.nesting import is_too_deep
from webapp.web.settings import Settings

T = TypeVar("T")

LARGEST_BODY = 2_000_000  # bytes
DEEPEST_BODY = 128  # room for a file that is too deep, which the loader explains better


@dataclass(frozen=True)
class Studio:
    service: CommandService
    settings: Settings
    live_check: LiveCheck

    @property
    def catalog(self) -> Catalog:
        return self.service.live_content.catalog

    @cached_property
    def balance(self) -> BalanceCache:
        return BalanceCache(self.catalog.content)

    def ids(self, kind: str) -> list[str]:
        """The ids of everything of this kind that the content defines. It is slow, so use it in a thread."""
        return sorted({each.id for each in self.catalog.mentions if each.kind == kind and each.defines})


@dataclass(frozen=True)
class StudioTab:
    """Declares a tab. Its page is static/src/studio/<id>/tab.ts. Its guarded routes lie under /studio/api/<id>."""

    id: str
    title: str
    icon: str  # in art/ui
    add_routes: Callable[[Blueprint, Studio], None]
    messages: tuple[type, ...] = ()  # structs that `make types` declares for its page


def threaded(route: Callable[..., T]) -> Callable[..., T]:
    """Runs a route with `in_thread`. It is for those that work on the content or its files, and use no database."""

    @wraps(route)
    def run(**arguments: object) -> T:
        _body()  # which only this thread can read from the socket
        return in_thread(partial(route, **arguments))

    return run


def _body() -> bytes:
    request.max_content_length = LARGEST_BODY
    return request.get_data()


def received(kind: type[T]) -> T:
    """Decodes the request's JSON. Like any `abort` in a tab, a mistake is answered as `{"error": message}`."""
    if is_too_deep(body := _body(), DEEPEST_BODY):
        abort(400, f"JSON may be nested {DEEPEST_BODY} deep.")
    try:
        return msgspec.json.decode(body, type=kind)
    except (msgspec.DecodeError, UnicodeError) as error:
        abort(400, str(error))


def answer(value: object) -> Response:
    return Response(msgspec.json.encode(value), mimetype="application/json")
