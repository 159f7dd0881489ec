"""Taking a game along, by a private key or a file, and deleting one's data. See docs/your-data.md."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from secrets import token_hex

from flask import Flask, Response, jsonify, redirect, request, session
from msgspec import Struct, json, to_builtins
from sqlalchemy import Connection
from werkzeug import wrappers

from webapp.game.state import State
from webapp.game.turn import RefusalError
from webapp.game.vetting import is_foreign
from webapp.play.carry_messages import Belongings, Comparison, Glance
from webapp.play.messages import Update
from webapp.play.save_files import LARGEST_FILE, read_file, write_file
from webapp.play.saved_games import put_aside, put_aside_for_new_game
from webapp.play.table import UNKNOWN_VERSION
from webapp.store import keys
from webapp.store.erasing import erase
from webapp.store.holdings import holdings_of
from webapp.store.saves import Save
from webapp.store.spares import MOST_SPARES, DatedGame, drop_spare, game_in_play, spares_of
from webapp.store.takes import remove_takes
from webapp.web.badges import kept_badges, make_room, wear
from webapp.web.identity import player, wanted_language, welcome
from webapp.web.lapses import check_cookies, device_of, parting
from webapp.web.limits import accept, refuse
from webapp.web.newcomers import let_in
from webapp.web.plain import plain_page
from webapp.web.sharing import give_out, refuse_in_a_duel
from webapp.web.sockets import Sockets

LOOKS, CHANGES, GUESSES = "60/minute", "20/minute; 200/day", "10/minute; 60/day"
UNDATED = datetime.min.replace(tzinfo=UTC)


class Plea(Struct, forbid_unknown_fields=True):
    """None names a link, so none can be about a copy."""


class Unlocking(Plea):
    code: str
    sure: bool = False


class Loading(Plea):
    file: str
    sure: bool = False


class SavedGameRequest(Plea):
    game: str  # an id from `look`


def add_your_game(app: Flask, sockets: Sockets) -> None:
    desk = YourGame(sockets)
    check_cookies(app, desk.engine)
    desk.table.witnesses.append(put_aside_for_new_game)
    by_key, by_file = (desk.key, desk.unlock, desk.revoke), (desk.download, desk.load)
    for view in desk.look, *by_key, *by_file, desk.back, desk.discard, desk.delete:
        app.add_url_rule(f"/your-game/{view.__name__}", f"your-game-{view.__name__}", view, methods=["POST"])

    @app.get("/private")
    def private() -> wrappers.Response:
        """The code follows a `#`, which browsers carry over a redirect and never send."""
        session.pop("parting", None)  # that page would lose the code
        return redirect("/")

    @app.get("/your-game/<any(deleted, revoked):why>")
    def parting_page(why: str, onward: str = "/") -> Response:
        player()  # a new one, if the device has no game to go back to
        session.pop("parting", None)
        return plain_page(desk.table.shelf.catalog, "parting.html", why=why, onward=onward)

    @app.before_request
    def tell_of_parting() -> Response | None:
        """Stands in for the game's page once, on a device that was shut out while it was closed."""
        is_due = request.endpoint == "game" and "parting" in session
        return parting_page(session["parting"], request.full_path.removesuffix("?")) if is_due else None


class YourGame:
    """Each public method answers a POST to /your-game/<its name>."""

    def __init__(self, sockets: Sockets) -> None:
        self.sockets, self.table, self.engine = sockets, sockets.table, sockets.table.saves.engine

    def look(self) -> Response:
        accept(Plea, LOOKS)
        with self.engine.connect() as connection:
            has_key, spares = keys.has_key(connection, player()), spares_of(connection, player())
            devices = keys.devices_of(connection, player()) - {device_of(session)}
            holdings = holdings_of(connection, player())
        by_key = {name: self._game_of(badge["player"]) for name, badge in kept_badges(self.engine).items()}
        kept = by_key | {name: self._glance(game) for name, game in spares.items()}
        belongings = Belongings(
            game=self._game_of(player()),
            has_key=has_key,
            devices=len(devices),
            kept=dict(sorted(kept.items(), key=lambda it: (it[1] and it[1].played) or UNDATED, reverse=True)),
            by_key=list(by_key),
            closed=[why for badge in session.get("kept", []) if (why := parting(self.engine, badge))],
            most=MOST_SPARES,
            holdings=holdings,
        )
        return Response(json.encode(belongings), mimetype="application/json")  # `jsonify` would sort `kept` by id

    def key(self) -> Response:
        accept(Plea, CHANGES)
        let_in(welcome())
        with self._still_let_in() as connection:
            return jsonify(code=keys.cut_key(connection, player()))

    def unlock(self) -> Response:
        asked = accept(Unlocking, GUESSES)
        with self.engine.connect() as connection:
            holder = keys.key_holder(connection, asked.code) or refuse("no-key", 404)
        if holder == player():
            refuse("own-key", 409)
        if not asked.sure:
            return jsonify(to_builtins(Comparison(self._game_of(player()), self._game_of(holder))))
        refuse_in_a_duel(welcome())
        # A player's first device stays so, even if it finds its way back by a key.
        known = [badge for badge in kept_badges(self.engine).values() if badge["player"] == holder]
        kept = make_room(self.engine, holder)
        # Nothing in here may want a second connection, or a crowd could hold them all and wait for each other.
        with self.engine.begin() as connection:
            if keys.key_holder(connection, asked.code) != holder:
                refuse("no-key", 404)
            wear(known[0] if known else {"player": holder, "device": keys.add_device(connection, holder)}, kept)
        return jsonify({})

    def revoke(self) -> Response:
        accept(Plea, CHANGES)
        with self._still_let_in() as connection:
            keys.revoke(connection, player(), sparing=device_of(session))
        self.sockets.doorman.shut_out()
        return jsonify({})

    def download(self) -> Response:
        accept(Plea, CHANGES)
        return jsonify(file=write_file(give_out(self.table, welcome())))

    def load(self) -> Response:
        asked = accept(Loading, CHANGES, largest=2 * LARGEST_FILE)  # quoted, a file may double
        content = self.table.shelf.catalog.content
        if isinstance(state := read_file(content, asked.file), str):
            refuse(state, 422)
        if asked.sure:
            refuse_in_a_duel(welcome())
            return self._replace(self.table.saves.load(welcome()), state)
        comparison = Comparison(
            self._game_of(player()), self._glance(DatedGame(state, None)), is_foreign(content, state)
        )
        return jsonify(to_builtins(comparison))

    def back(self) -> Response:
        """Swaps the game in play for one that is kept."""
        wanted = accept(SavedGameRequest, CHANGES).game
        refuse_in_a_duel(welcome())
        if badge := kept_badges(self.engine).get(wanted):
            wear(badge, make_room(self.engine, badge["player"]))
            return jsonify(switched=True)
        # The save is read first, so that a second request for the same spare finds it either gone or stale.
        save = self.table.saves.load(welcome())
        with self.engine.connect() as connection:
            spare = spares_of(connection, player()).get(wanted) or refuse("not-kept", 404)
        return self._replace(save, spare.state, wanted)

    def discard(self) -> Response:
        """Deletes one game that was put aside."""
        wanted = accept(SavedGameRequest, CHANGES).game
        with self._still_let_in() as connection:
            return jsonify({}) if drop_spare(connection, player(), wanted) else refuse("not-kept", 404)

    def delete(self) -> Response:
        accept(Plea, CHANGES)
        self.sockets.duels.hall.forget(player())
        with self._still_let_in() as connection:
            keys.lapse(connection, player())
            erase(connection, player())
        self.sockets.doorman.shut_out()
        # What their sockets wrote as they closed is erased after this request: see `check_cookies`.
        wear({"player": token_hex(16)}, session.get("kept", []))
        return jsonify({})

    @contextmanager
    def _still_let_in(self) -> Iterator[Connection]:
        """Opens a transaction, unless another device has shut this one out since its request began."""
        with self.engine.begin() as connection:
            keys.lock_devices(connection, player())
            if keys.why_shut_out(connection, player(), device_of(session)):
                refuse("shut-out", 401)
            yield connection

    def _replace(self, save: Save, state: State, spare: str | None = None) -> Response:
        """Puts the game in play aside for another, which may be one that was put aside before."""
        seat = let_in(welcome())

        def swap(connection: Connection) -> None:
            remove_takes(connection, seat)
            if spare and not drop_spare(connection, seat.player, spare):
                refuse("not-kept", 404)
            if save.state:
                put_aside(connection, self.table.shelf.catalog.content, seat.player, save.state)

        try:
            if not self.table.saves.commit(seat, save, state, swap):
                refuse("trouble", 409)
        except RefusalError as refusal:
            refuse(refusal.reason, 409)
        # No tab can follow on from this, so each asks for the whole view in its own language.
        self.sockets.io.emit("view", to_builtins(Update(UNKNOWN_VERSION, [], {})), to=seat.game)
        self.sockets.duels.hall.refresh(seat)
        return jsonify({})

    def _game_of(self, owner: str) -> Glance | None:
        with self.engine.connect() as connection:
            game = game_in_play(connection, owner)
        return self._glance(game) if game else None

    def _glance(self, game: DatedGame) -> Glance | None:
        catalog = self.table.shelf.catalog
        try:
            return Glance.at(catalog.in_language(wanted_language(catalog)).content, game.state, game.played)
        except (LookupError, ValueError):  # a save that makes no sense must not bar the way to replacing or deleting it
            return None
