"""Share this moment. See docs/playtesting.md."""

from flask import Flask, Response, current_app, jsonify
from msgspec import Struct, json, to_builtins
from sqlalchemy import Connection

from webapp.game.state import State
from webapp.play.copying import Keeper, take_copy
from webapp.play.table import Table
from webapp.store.links import Link, new_link_id, store_link
from webapp.store.saves import Seat
from webapp.web.identity import welcome
from webapp.web.limits import accept, refuse
from webapp.web.newcomers import let_in

RATE = "20/minute; 200/day"
LARGEST_MOMENT = 128 * 1024  # bytes


class Sharing(Struct, forbid_unknown_fields=True):
    link: str | None = None  # that the sharer is playing a copy of


def seat_at(table: Table, link: str | None) -> Seat:
    """The game that a POST is about: the player's own, or their copy of a link's."""
    if link is not None and not table.links.find(link):
        refuse("no-link", 404)
    return welcome(link)


def refuse_in_a_duel(seat: Seat) -> None:
    """The game must still be there to go back to, whichever tab or device asks."""
    if current_app.extensions["sockets"].duels.hall.is_duelling(seat):
        refuse("duelling", 409)


def give_out(table: Table, seat: Seat, *keepers: Keeper) -> State:
    """The game as it stands, to be shared or exported. The original gets fresh dice, and its tabs keep up."""
    refuse_in_a_duel(seat)
    if isinstance(taken := take_copy(table, let_in(seat), *keepers), str):
        refuse(taken, 409)
    state, update = taken
    current_app.extensions["sockets"].io.emit("view", to_builtins(update), to=seat.game)
    return state


def add_sharing(app: Flask, table: Table) -> None:
    @app.post("/share")
    def share() -> Response:
        seat, link_id = seat_at(table, accept(Sharing, RATE).link), new_link_id()

        def keep(state: State, connection: Connection) -> None:
            if len(json.encode(state)) > LARGEST_MOMENT:
                refuse("oversized", 413)
            store_link(connection, Link(link_id, "share", state), seat.player, parent=seat.link)

        give_out(table, seat, keep)
        return jsonify(path=f"/play/{link_id}")
