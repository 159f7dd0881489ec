"""What a visitor gets while the database is failing."""

import logging

from flask import Flask, Response, jsonify, make_response, request
from sqlalchemy.exc import DBAPIError

from webapp.catalog.live_content import LiveContent
from webapp.play.command_service import UNKNOWN_VERSION
from webapp.play.messages import Snapshot
from webapp.web.plain_pages import plain_page
from webapp.web.routes.pages import game_page

RETRY_SECONDS = 6

log = logging.getLogger(__name__)


def add_outage_handler(app: Flask, live_content: LiveContent) -> None:
    @app.errorhandler(DBAPIError)
    def trouble(error: DBAPIError) -> Response:
        log.error("A request could not use the database", exc_info=error)
        catalog = live_content.catalog
        if request.path == "/":  # its socket keeps trying
            return game_page(catalog, Snapshot(UNKNOWN_VERSION, catalog.content.hash, refused="trouble"))
        if "text/html" not in request.accept_mimetypes.values():
            return make_response(jsonify(refused="trouble"), 503)
        page = plain_page(catalog, "outage.html", 503)
        page.headers["Refresh"] = str(RETRY_SECONDS)
        return page
