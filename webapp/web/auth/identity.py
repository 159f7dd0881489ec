"""Identifies the player and their language. There is no sign-up: a signed cookie is the player."""

from collections.abc import Sequence
from datetime import timedelta
from hashlib import sha256
from secrets import token_hex

from flask import Flask, Request, Response, current_app, request, session
from flask.sessions import SecureCookieSessionInterface
from werkzeug.datastructures import ImmutableMultiDict
from werkzeug.utils import cached_property

from webapp.catalog.loading.loader import Catalog
from webapp.store.players.saves import GameRef

EMBEDDED = "-embedded"  # ends the name of the cookie that a frame on another site is given


class EmbeddableCookies(SecureCookieSessionInterface):
    """Gives a frame on another site a partitioned cookie, which browsers allow where they block third parties'.

    It has a name of its own, so the game that a player has on our own site is out of any such frame's reach.
    """

    def get_cookie_name(self, app: Flask) -> str:
        return super().get_cookie_name(app) + (EMBEDDED if is_embedded() else "")

    def get_cookie_samesite(self, app: Flask) -> str | None:
        return "None" if is_embedded() else super().get_cookie_samesite(app)

    def get_cookie_partitioned(self, app: Flask) -> bool:
        return is_embedded()


def is_embedded() -> bool:
    """Whether this request comes from a frame on another site. After the frame's first, only the cookie tells."""
    name = current_app.config["SESSION_COOKIE_NAME"]
    if not current_app.config.get("FRAME_ANCESTORS") or name in request.cookies:
        return False
    fetched = request.headers.get("Sec-Fetch-Dest"), request.headers.get("Sec-Fetch-Site")
    return name + EMBEDDED in request.cookies or fetched == ("iframe", "cross-site")


def use_cookies(app: Flask, secret_key: str, scopes: Sequence[str] = ("",)) -> None:
    """Names the cookie for the last of `scopes`. A browser without it is known by an earlier name."""
    # Cookies ignore ports, so two servers on one host would overwrite a shared name and lose both saves.
    names = [f"sss-{sha256((secret_key + scope).encode()).hexdigest()[:8]}" for scope in reversed(scopes)]

    class CookieRequest(Request):
        @cached_property
        def cookies(self) -> ImmutableMultiDict[str, str]:
            sent = Request(self.environ, populate_request=False).cookies
            newest_first = [
                (names[0] + ending, sent[name + ending])
                for ending in ("", EMBEDDED)
                for name in names
                if name + ending in sent
            ]
            return ImmutableMultiDict([*newest_first, *sent.items(multi=True)])

    app.request_class = CookieRequest
    app.add_template_global(is_embedded)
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
    languages.prepare(wanted)
    return wanted if wanted != languages.original else ""


def renew_language_cookie(response: Response, catalog: Catalog) -> Response:
    """Sets the menu's cookie again. Safari keeps one that a script set for only a week, and a server's in full."""
    if (chosen := request.cookies.get("language", "")) in catalog.languages.tags:
        response.set_cookie(
            "language",
            chosen,
            max_age=timedelta(days=400),
            path=f"{request.script_root}/",
            samesite="None" if is_embedded() else "Lax",
            partitioned=is_embedded(),
        )
    return response
