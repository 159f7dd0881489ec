"""The pictures that a chat app shows for the game and for a link. Fetching one creates no player."""

from flask import Blueprint, Response, abort

from webapp.game.engine import new_game
from webapp.game.saves.reconcile import reconcile
from webapp.web import current
from webapp.web.previews.link_previews import describe, picture_response

blueprint = Blueprint("previews", __name__)


@blueprint.get("/preview.png")
def game_picture() -> Response:
    catalog = current.catalog()
    _, stage = describe(catalog, new_game(catalog.content, 0))
    return picture_response(catalog, stage, catalog.text["title"])


@blueprint.get("/play/<link>/preview.png")
def link_picture(link: str) -> Response:
    catalog, found = current.catalog(), current.service().links.find(link) or abort(404)
    preview, stage = describe(catalog, reconcile(catalog.content, found.state))
    return picture_response(catalog, stage, preview.title)
