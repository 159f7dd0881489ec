"""Adds the Content-Security-Policy and other security headers to every response. See docs/hosts/guards.md."""

from collections.abc import Iterable
from secrets import token_urlsafe
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Response, request

from webapp.web.settings import Settings

NONCE = "sss.nonce"  # its key in a request's environment
UNFRAMED = "frame-ancestors 'none'"
PAGE_POLICY = "; ".join(
    [
        "default-src 'none'",
        "script-src 'self'",
        "worker-src 'self'",
        "connect-src 'self'",
        "manifest-src 'self'",
        "img-src 'self' data:",  # drawings that the page has measured or recoloured
        "font-src 'self' data:",
        "style-src 'self' 'nonce-{nonce}'",  # which core/content.ts gives to a drawing's own <style>
        "style-src-attr 'unsafe-inline'",  # drawings are inlined to be posed, and hold their pivots and colours so
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'none'",
        UNFRAMED,
    ]
)
# A worker obeys the policy that came with its script.
FILE_POLICY = "default-src 'none'; frame-ancestors 'none'"

FOR_ALL = {"X-Content-Type-Options": "nosniff"}
FOR_HTTPS = {"Cross-Origin-Opener-Policy": "same-origin"}  # over plain http, browsers only complain of it
FOR_PAGES = {
    "Referrer-Policy": "same-origin",  # the address of a copy or a challenge is all that it takes to join it
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
}


def add_security_headers(app: Flask, settings: Settings) -> None:
    """Wraps the app. Call it after the static files and the socket are added, so that it covers them too."""
    inner = app.wsgi_app

    def with_headers(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        nonce = environ[NONCE] = token_urlsafe(12)
        is_https = environ["wsgi.url_scheme"] == "https" or settings.public_url.startswith("https:")

        def start(status: str, headers: list[tuple[str, str]], *failure: Any) -> Any:
            return start_response(status, _with_defaults(headers, nonce, is_https), *failure)

        return inner(environ, start)

    app.wsgi_app = with_headers  # type: ignore[method-assign]
    app.add_template_global(lambda: request.environ.get(NONCE), "style_nonce")

    @app.after_request
    def allow_embedding(response: Response) -> Response:
        is_players_page = response.mimetype == "text/html" and "studio" not in request.blueprints
        if is_players_page and settings.frame_ancestors:
            response.headers.setdefault("Content-Security-Policy", _framed_policy(*settings.frame_ancestors))
        return response


def allow_frames(response: Response) -> Response:
    """Lets a page hold frames of this site."""
    response.headers["Content-Security-Policy"] = f"{_page_policy()}; frame-src 'self'"
    return response


def allow_being_framed(response: Response) -> Response:
    """Lets a page of this site, and of no other, hold this one in a frame."""
    response.headers.update({"Content-Security-Policy": _framed_policy("'self'"), "X-Frame-Options": "SAMEORIGIN"})
    return response


def _page_policy() -> str:
    return PAGE_POLICY.format(nonce=request.environ[NONCE])


def _framed_policy(*ancestors: str) -> str:
    return _page_policy().replace(UNFRAMED, f"frame-ancestors {' '.join(ancestors)}")


def _with_defaults(headers: list[tuple[str, str]], nonce: str, is_https: bool) -> list[tuple[str, str]]:
    """Adds the default headers that the route has not set itself."""
    given = dict(headers)
    if given.get("Content-Type", "").startswith("text/html"):
        usual = FOR_ALL | FOR_PAGES | {"Content-Security-Policy": PAGE_POLICY.format(nonce=nonce)}
        if UNFRAMED in (usual | given)["Content-Security-Policy"]:
            usual["X-Frame-Options"] = "DENY"
    else:
        usual = FOR_ALL | {"Content-Security-Policy": FILE_POLICY}
    if is_https:
        usual |= FOR_HTTPS
        headers = [(name, _secure(value) if name == "Set-Cookie" else value) for name, value in headers]
    return headers + [(name, value) for name, value in usual.items() if name not in given]


def _secure(cookie: str) -> str:
    return cookie if "Secure" in cookie.split("; ") else f"{cookie}; Secure"
