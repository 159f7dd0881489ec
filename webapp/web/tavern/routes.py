"""The tavern's page and picture, each game's texts, and replays. None of them changes anything."""

from dataclasses import replace

from flask import Blueprint, Response, abort, current_app, jsonify, make_response
from msgspec import Struct, json, to_builtins

from webapp.catalog.loading.loader import Catalog
from webapp.game.turn import RefusalError
from webapp.game.views.types import ActorView, StageView
from webapp.play.tavern.messages import TavernStart
from webapp.play.tavern.service import TavernService
from webapp.store.matches.match_rows import Match
from webapp.store.players.saves import GameRef
from webapp.web import current
from webapp.web.auth.identity import renew_language_cookie, visitor_game, wanted_language
from webapp.web.limits.post_limits import limit_rate
from webapp.web.plain_pages import Preview, plain_page, unknown_link
from webapp.web.previews.link_previews import picture_response
from webapp.web.routes.pages import compressed, pack_of

REPLAYS = "30/minute"

blueprint = Blueprint("tavern", __name__)


@blueprint.get("/tavern")
@blueprint.get("/tavern/<code>")
def page(code: str | None = None) -> Response:
    catalog, ref = current.catalog(), _visitor()
    try:
        room = _service().room(ref)
        match = _table_to_preview(ref, code) if code else None
    except RefusalError:
        return unknown_link(catalog)
    games = [game for game in room.games if match is None or game.id == match.kind]
    title, about = (games[0].name, games[0].blurb) if match else (room.name, " · ".join(game.name for game in games))
    rendered = plain_page(
        catalog,
        "tavern.html",
        preview=Preview(title, about, "/tavern/preview.png"),
        pack=_pack(catalog),
        start=to_builtins(TavernStart(room=room, code=code, transports=current_app.config["TRANSPORTS"])),
    )
    return renew_language_cookie(compressed(rendered.get_data(), "text/html", "no-store"), catalog)


@blueprint.get("/tavern/preview.png")
def picture() -> Response:
    catalog = current.catalog()
    content = catalog.in_language(wanted_language(catalog)).content
    tavern = content.tavern or abort(404)
    looks = {who: look for who in tavern.regulars if (look := content.characters[who].look)}
    places = {who: round(100 * (index + 1) / (len(looks) + 1)) for index, who in enumerate(looks)}
    actors = {who: ActorView(look=looks[who], x=x, facing="right" if x < 50 else "left") for who, x in places.items()}
    return picture_response(catalog, StageView(art=tavern.stage, tune=tavern.tune, actors=actors), tavern.name)


@blueprint.get("/tavern/games/<game>")
def texts(game: str) -> Response:
    return _answer(_service().texts(_visitor(), game))


@blueprint.get("/tavern/<code>/replay")
def replay(code: str) -> Response:
    limit_rate(REPLAYS)
    return _answer(_service().replay(_visitor(), code))


@blueprint.errorhandler(RefusalError)
def refusal(error: RefusalError) -> Response:
    return make_response(jsonify(refused=error.reason), 404)


def _service() -> TavernService:
    return current.sockets().tavern.service


def _table_to_preview(ref: GameRef, code: str) -> Match | None:
    """None for one that cannot be read. Its page still opens, and says so when it asks for the seat."""
    try:
        return _service().find(ref, code)
    except RefusalError as refusal:
        if refusal.reason != "table-unreadable":
            raise
        return None


def _visitor() -> GameRef:
    return replace(visitor_game(), language=wanted_language(current.catalog()))


def _pack(catalog: Catalog) -> dict[str, object]:
    return pack_of(catalog, wanted_language(catalog), for_tavern=True)


def _answer(message: Struct | dict[str, object]) -> Response:
    return compressed(json.encode(message), "application/json", "no-store")
