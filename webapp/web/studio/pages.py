"""The studio's page, its key page, and the guard round every tab."""

import json

from flask import Blueprint, Flask, Response, render_template, request
from msgspec import Struct
from werkzeug.exceptions import HTTPException, Unauthorized
from werkzeug.wrappers import Response as AnyResponse

from webapp.catalog.problems import Problem
from webapp.play.command_service import CommandService
from webapp.studio.live_check import LiveCheck
from webapp.web.auth.security_headers import allow_frames
from webapp.web.plain_pages import client_manifest
from webapp.web.publishing.routes import publishing_routes
from webapp.web.routes.pages import pack_of
from webapp.web.settings import Settings
from webapp.web.studio import TABS
from webapp.web.studio.access import StudioAccess, refuse_other_sites
from webapp.web.studio.tab import Studio, answer, received

HEADERS = {"Cache-Control": "no-store"}  # besides those that every page has
KEYLESS = ("studio.unlock", "studio.link_page", "studio.redeem")  # the ways in


class KeyRequest(Struct):
    key: str


class TokenRequest(Struct):
    token: str


class ContentStatus(Struct):
    content: str  # the hash of the last content that loaded
    problems: list[Problem]  # why the files on disk do not


def add_studio(app: Flask, service: CommandService, settings: Settings) -> Studio:
    studio = Studio(service, settings, LiveCheck(service.live_content))
    guard = StudioAccess(service.saves.engine, app.extensions["limiter"])
    app.extensions["guard"] = guard
    routes = Blueprint("studio", __name__, url_prefix="/studio")

    def render(template: str) -> str:
        return render_template(
            template, pack=pack_of(studio.catalog), built=client_manifest(), tabs=TABS, live=settings.dev
        )

    @routes.before_request
    def check_access() -> None:
        if request.endpoint in KEYLESS:
            refuse_other_sites()
        else:
            guard.check()

    @routes.after_request
    def forbid_caching(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    @routes.errorhandler(HTTPException)
    def explain(error: HTTPException) -> AnyResponse:
        response = error.get_response()
        if isinstance(error, Unauthorized) and request.endpoint == "studio.page":
            response.set_data(render("studio/key.html"))
        else:
            response.set_data(json.dumps({"error": error.description}))
            response.content_type = "application/json"
        return response

    @routes.get("/", strict_slashes=False)
    def page() -> Response:
        return allow_frames(Response(render("studio/page.html")))

    @routes.post("/api/key")
    def unlock() -> Response:
        guard.unlock(received(KeyRequest).key.strip())
        return answer({})

    @routes.get("/enter")
    def link_page() -> str:
        """The page of a one-time link. Its token follows a #, so it reaches no log, and the page's script sends it."""
        return render("studio/key.html")

    @routes.post("/api/enter")
    def redeem() -> Response:
        guard.redeem(received(TokenRequest).token)
        return answer({})

    @routes.get("/api/pulse")
    def pulse() -> Response:
        return answer(ContentStatus(studio.catalog.content.hash, service.live_content.problems))

    for tab in TABS:
        own = Blueprint(tab.id, __name__, url_prefix=f"/api/{tab.id}")
        tab.add_routes(own, studio)
        routes.register_blueprint(own)
    routes.register_blueprint(publishing_routes(studio))
    app.register_blueprint(routes)
    return studio
