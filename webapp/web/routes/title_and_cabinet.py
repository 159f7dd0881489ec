"""The routes of the title screen and the cabinet of rosettes. Both only read."""

from flask import Blueprint, Response, jsonify
from msgspec import Struct, to_builtins

from webapp.game.rosettes.cabinet import cabinet_view
from webapp.game.rosettes.totals import PlayerTotals
from webapp.game.turn import RefusalError, Situation
from webapp.play.riddles.totals import riddle_totals
from webapp.play.saves.title_screen import title_view
from webapp.store.db.clock import today
from webapp.store.players.saved_games import saved_games_of
from webapp.store.players.saves import GameRef
from webapp.store.tavern.records import totals_of
from webapp.web import current
from webapp.web.auth.accounts import kept_accounts
from webapp.web.auth.identity import player, visitor_game, wanted_language
from webapp.web.limits.post_limits import read_post, refuse
from webapp.web.routes.account import LOOKS, AccountRequest
from webapp.web.routes.sharing import requested_game

blueprint = Blueprint("title_and_cabinet", __name__)


class CabinetRequest(Struct, forbid_unknown_fields=True):
    link: str | None = None  # that the player is playing a copy of


@blueprint.post("/title")
def title() -> Response:
    read_post(AccountRequest, LOOKS)
    now = _situation(visitor_game())
    picture = now.content.game.title_screen or refuse("not-now", 404)
    with current.engine().connect() as connection:
        saved_games = len(saved_games_of(connection, player()))
    return jsonify(to_builtins(title_view(now, picture, _record(), saved_games + len(kept_accounts(current.engine())))))


@blueprint.post("/rosettes")
def cabinet() -> Response:
    now = _situation(requested_game(read_post(CabinetRequest, LOOKS).link))
    return jsonify(to_builtins(cabinet_view(now, _record())))


def _situation(ref: GameRef) -> Situation:
    catalog = current.catalog()
    try:
        save, state = current.service().load(ref)
    except RefusalError as refusal:
        refuse(refusal.reason, 404)
    if save.unreadable:
        refuse("unreadable", 409)
    return Situation(catalog.in_language(wanted_language(catalog)).content, state)


def _record() -> PlayerTotals:
    with current.engine().connect() as connection:
        draft = current.service().draft
        return {**riddle_totals(connection, player(), today(), draft), **totals_of(connection, player(), draft=draft)}
