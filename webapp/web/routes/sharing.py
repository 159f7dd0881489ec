"""The route that makes a share link. See docs/designers/playtesting.md."""

from flask import Blueprint, Response, jsonify
from msgspec import Struct, json, to_builtins
from sqlalchemy import Connection

from webapp.game.state import State
from webapp.play.saves.copies import CopyWriter, copy_and_reseed
from webapp.store.players.links import Link, new_link_id, store_link
from webapp.store.players.saves import GameRef
from webapp.web import current
from webapp.web.auth.identity import visitor_game
from webapp.web.limits.post_limits import read_post, refuse
from webapp.web.limits.signups import limit_signups

RATE = "20/minute; 200/day"
LARGEST_MOMENT = 128 * 1024  # bytes

blueprint = Blueprint("sharing", __name__)


class ShareRequest(Struct, forbid_unknown_fields=True):
    link: str | None = None  # that the sharer is playing a copy of


def requested_game(link: str | None) -> GameRef:
    """The game that a POST is about: the player's own, or their copy of a link's."""
    if link is not None and not current.service().links.find(link):
        refuse("no-link", 404)
    return visitor_game(link)


def refuse_in_a_duel(ref: GameRef) -> None:
    """Refuses the request during a duel, after which the game must still be there to go back to."""
    if current.sockets().duels.coordinator.is_duelling(ref):
        refuse("duelling", 409)


def copy_game(ref: GameRef, *writers: CopyWriter) -> State:
    """Returns a copy to share or export. The original gets fresh dice, and its tabs are told."""
    refuse_in_a_duel(ref)
    if isinstance(taken := copy_and_reseed(current.service(), limit_signups(ref), *writers), str):
        refuse(taken, 409)
    state, update = taken
    current.sockets().io.emit("view", to_builtins(update), to=ref.game)
    return state


@blueprint.post("/share")
def share() -> Response:
    ref, link_id = requested_game(read_post(ShareRequest, RATE).link), new_link_id()

    def keep(state: State, connection: Connection) -> None:
        if len(json.encode(state)) > LARGEST_MOMENT:
            refuse("oversized", 413)
        store_link(connection, Link(link_id, "share", state), ref.player, parent=ref.link)

    copy_game(ref, keep)
    return jsonify(path=f"/play/{link_id}")
