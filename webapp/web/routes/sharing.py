"""Share this moment. See docs/designers/playtesting.md."""

from flask import Flask, Response, current_app, jsonify
from msgspec import Struct, json, to_builtins
from sqlalchemy import Connection

from webapp.game.state import State
from webapp.play.command_service import CommandService
from webapp.play.saves.copies import Keeper, take_copy
from webapp.store.players.links import Link, new_link_id, store_link
from webapp.store.players.saves import GameRef
from webapp.web.auth.identity import visitor_game
from webapp.web.limits.post_limits import read_post, refuse
from webapp.web.limits.signups import limit_signups

RATE = "20/minute; 200/day"
LARGEST_MOMENT = 128 * 1024  # bytes


class ShareRequest(Struct, forbid_unknown_fields=True):
    link: str | None = None  # that the sharer is playing a copy of


def requested_game(service: CommandService, link: str | None) -> GameRef:
    """The game that a POST is about: the player's own, or their copy of a link's."""
    if link is not None and not service.links.find(link):
        refuse("no-link", 404)
    return visitor_game(link)


def refuse_in_a_duel(ref: GameRef) -> None:
    """The game must still be there to go back to, whichever tab or device asks."""
    if current_app.extensions["sockets"].duels.coordinator.is_duelling(ref):
        refuse("duelling", 409)


def copy_game(service: CommandService, ref: GameRef, *keepers: Keeper) -> State:
    """The game as it stands, to be shared or exported. The original gets fresh dice, and its tabs keep up."""
    refuse_in_a_duel(ref)
    if isinstance(taken := take_copy(service, limit_signups(ref), *keepers), str):
        refuse(taken, 409)
    state, update = taken
    current_app.extensions["sockets"].io.emit("view", to_builtins(update), to=ref.game)
    return state


def add_sharing(app: Flask, service: CommandService) -> None:
    @app.post("/share")
    def share() -> Response:
        ref, link_id = requested_game(service, read_post(ShareRequest, RATE).link), new_link_id()

        def keep(state: State, connection: Connection) -> None:
            if len(json.encode(state)) > LARGEST_MOMENT:
                refuse("oversized", 413)
            store_link(connection, Link(link_id, "share", state), ref.player, parent=ref.link)

        copy_game(service, ref, keep)
        return jsonify(path=f"/play/{link_id}")
