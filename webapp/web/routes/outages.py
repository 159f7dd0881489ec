"""Answers any request that fails because the database is down."""

import logging

from flask import Blueprint, Response, jsonify, make_response, request
from sqlalchemy.exc import DBAPIError

from webapp.play.command_service import UNKNOWN_VERSION
from webapp.play.messages import Snapshot
from webapp.web import current
from webapp.web.plain_pages import plain_page
from webapp.web.routes.pages import game_page

RETRY_SECONDS = 6

log = logging.getLogger(__name__)

blueprint = Blueprint("outages", __name__)


@blueprint.app_errorhandler(DBAPIError)
def trouble(error: DBAPIError) -> Response:
    log.error("A request could not use the database", exc_info=error)
    catalog = current.catalog()
    if request.path == "/":  # its socket keeps trying
        return game_page(catalog, Snapshot(UNKNOWN_VERSION, catalog.content.hash, refused="trouble"))
    if "text/html" not in request.accept_mimetypes.values():
        return make_response(jsonify(refused="trouble"), 503)
    page = plain_page(catalog, "outage.html", 503)
    page.headers["Refresh"] = str(RETRY_SECONDS)
    return page
