"""Identifies the player and their language. There is no sign-up: a signed cookie is the player."""

from collections.abc import Sequence
from datetime import timedelta
from hashlib import sha256
from secrets import token_hex

from flask import Flask, Request, Response, request, session
from werkzeug.datastructures import ImmutableMultiDict
from werkzeug.utils import cached_property

from webapp.catalog.loading.loader import Catalog
from webapp.store.players.saves import GameRef


def use_cookies(app: Flask, secret_key: str, scopes: Sequence[str] = ("",)) -> None:
    """Names the cookie for the last of `scopes`. A browser without it is known by an earlier name."""
    # Cookies ignore ports, so two servers on one host would overwrite a shared name and lose both saves.
    names = [f"sss-{sha256((secret_key + scope).encode()).hexdigest()[:8]}" for scope in reversed(scopes)]

    class CookieRequest(Request):
        @cached_property
        def cookies(self) -> ImmutableMultiDict[str, str]:
            sent = Request(self.environ, populate_request=False).cookies
            newest = [(names[0], sent[name]) for name in names if name in sent][:1]
            return ImmutableMultiDict([*newest, *sent.items(multi=True)])

    app.request_class = CookieRequest
    app.config.update(
        SECRET_KEY=secret_key,
        SESSION_COOKIE_NAME=names[0],
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=3650),
    )


def player() -> str:
    """Returns the player's id. It makes or renews the cookie, whose life browsers cap at 400 days."""
    session.permanent = True
    return str(session.setdefault("player", token_hex(16)))


def visitor_game(link: str | None = None) -> GameRef:
    """The visitor's own game, or their copy of a link's."""
    return GameRef.copy(player(), link) if link else GameRef.own(player())


def known_visitor_game(link: str | None = None) -> GameRef | None:
    return visitor_game(link) if "player" in session else None


def wanted_language(catalog: Catalog) -> str:
    """The language of the open tab, else of the menu, else of the browser. Empty for the content's own."""
    languages = catalog.languages
    picked = (tag for tag in (request.args.get("language"), request.cookies.get("language")) if tag in languages.tags)
    wanted = next(picked, None) or languages.best_for([tag for tag, quality in request.accept_languages if quality])
    return wanted if wanted != languages.original else ""


def renew_language_cookie(response: Response, catalog: Catalog) -> Response:
    """Sets the menu's cookie again. Safari keeps one that a script set for only a week, and a server's in full."""
    if (chosen := request.cookies.get("language", "")) in catalog.languages.tags:
        response.set_cookie("language", chosen, max_age=timedelta(days=400), samesite="Lax")
    return response
