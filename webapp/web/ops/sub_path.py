"""Serves the game under the path of its public URL. See docs/hosts/going-public.md."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Response, redirect

from webapp.web.settings import Settings

PROBES = ("/healthz", "/metrics")  # which monitors ask for directly, past the proxy


def serve_under_sub_path(app: Flask, settings: Settings) -> None:
    """Wraps the app. Call it after all that reads a request's path is added, so that they see it without the root."""
    root, inner = settings.root, app.wsgi_app
    app.jinja_env.globals["root"] = root
    app.config["SESSION_COOKIE_PATH"] = f"{root}/"
    if not root:
        return

    def under_root(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ["PATH_INFO"]
        if environ.get("HTTP_X_FORWARDED_PREFIX", "").rstrip("/") == root or path in PROBES:
            path = root + path
        if path == root:
            return redirect(f"{root}/?{environ['QUERY_STRING']}".removesuffix("?"))(environ, start_response)
        if not path.startswith(f"{root}/"):
            # A page here would not be sent the player's cookie, and would replace it with a newcomer's.
            advice = f"The game is under {root}/. A proxy that strips this must send it as X-Forwarded-Prefix.\n"
            return Response(advice, 404, mimetype="text/plain")(environ, start_response)
        environ.update(SCRIPT_NAME=root, PATH_INFO=path.removeprefix(root))
        return inner(environ, start_response)

    app.wsgi_app = under_root  # type: ignore[method-assign]
