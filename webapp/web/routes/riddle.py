"""The Daily Riddle's page, picture and requests. See docs/designers/riddle.md."""

from datetime import date
from typing import Annotated

from flask import Blueprint, Response, abort, current_app, jsonify, make_response, session
from msgspec import Meta, Struct, ValidationError, convert, to_builtins

from webapp.game.combat.attacks import Attack
from webapp.game.riddle.views import RiddleScene
from webapp.game.turn import RefusalError
from webapp.play.riddles.messages import RiddleStatus, RiddleView
from webapp.play.riddles.service import PlayerRiddles
from webapp.store.db.clock import today
from webapp.web import current
from webapp.web.auth.identity import player, visitor_game, wanted_language
from webapp.web.limits.post_limits import read_post
from webapp.web.limits.signups import limit_signups
from webapp.web.ops.counters import counters
from webapp.web.plain_pages import Preview, plain_page, unknown_link
from webapp.web.previews.link_previews import fill_in, picture_response
from webapp.web.routes.pages import compressed, pack_of

RATE = "120/minute; 5000/day"

blueprint = Blueprint("riddle", __name__)


class DayRequest(Struct, forbid_unknown_fields=True):
    day: date


class PickRequest(DayRequest):
    round: int
    attack: Attack


class PracticeRequest(DayRequest):
    picks: Annotated[list[Attack], Meta(max_length=150)]


@blueprint.get("/daily")
@blueprint.get("/daily/<written>")
def page(written: str | None = None) -> Response:
    catalog = current.catalog()
    if not catalog.content.riddle:
        return unknown_link(catalog)
    riddles = _riddles_of(player())
    if not (day := _read_day(riddles, written) if written else riddles.current_day()):
        return plain_page(catalog, "no-riddle.html", 404)
    text, view = riddles.catalog.text, riddles.look(day)
    about = fill_in(text["daily.preview"], difficulty=view.difficulty_name, hint=view.hint)
    preview = Preview(text["riddle.title"], about, f"/daily/{day}/preview.png")
    # The fight screen words a barred attack as an enemy's doing, but here the player has tired it out.
    pack = pack_of(catalog, wanted_language(catalog)) | {"text": {**text, "fight.barred": text["daily.barred"]}}
    rendered = plain_page(catalog, "riddle.html", preview=preview, pack=pack, start=to_builtins(view))
    return compressed(rendered.get_data(), "text/html", "no-store")


@blueprint.get("/daily/<written>/preview.png")
def picture(written: str) -> Response:
    catalog, riddles = current.catalog(), _riddles_of("")
    stage = RiddleScene(catalog.content, riddles.config, _read_day(riddles, written) or abort(404)).stage()
    return picture_response(catalog, stage, catalog.text["riddle.title"])


@blueprint.get("/daily/status")
def status() -> Response:
    return _answer(_riddles_of(session.get("player", "")).status())


@blueprint.post("/daily/look")
def look() -> Response:
    body = read_post(DayRequest, RATE)
    return _answer(_riddles_of(player()).look(body.day))


@blueprint.post("/daily/begin")
def begin() -> Response:
    body, riddles = read_post(DayRequest, RATE), _riddles_of(player())
    limit_signups(visitor_game())
    return _answer(riddles.begin(body.day))


@blueprint.post("/daily/pick")
def pick() -> Response:
    body = read_post(PickRequest, RATE)
    return _answer(_riddles_of(player()).pick(body.day, body.round, body.attack))


@blueprint.post("/daily/practise")
def practise() -> Response:
    body = read_post(PracticeRequest, RATE)
    return _answer(_riddles_of(player()).practise(body.day, body.picks))


@blueprint.errorhandler(RefusalError)
def refusal(error: RefusalError) -> Response:
    counters.refusal(error.reason)
    return make_response(jsonify(refused=error.reason), 409)


def _riddles_of(who: str) -> PlayerRiddles:
    catalog = current.catalog()
    catalog = catalog.in_language(wanted_language(catalog))
    config, secret = catalog.content.riddle or abort(404), current_app.config["SECRET_KEY"].encode()
    return PlayerRiddles(current.engine(), catalog, config, secret, who, today(), current.service().draft)


def _read_day(riddles: PlayerRiddles, written: str) -> date | None:
    try:
        day = convert(written, date)
    except ValidationError:
        return None
    return day if riddles.has_riddle(day) else None


def _answer(message: RiddleView | RiddleStatus) -> Response:
    response = jsonify(to_builtins(message))
    response.cache_control.no_store = True
    return response
