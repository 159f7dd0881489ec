"""Taking a game along, by a private key or a file, and deleting one's data. See docs/hosts/your-data.md."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from secrets import token_hex

from flask import Flask, Response, jsonify, redirect, request, session
from msgspec import Struct, json, to_builtins
from sqlalchemy import Connection
from werkzeug import wrappers

from webapp.game.saves.validation import is_foreign
from webapp.game.state import State
from webapp.game.turn import RefusalError
from webapp.play.command_service import UNKNOWN_VERSION
from webapp.play.messages import Update
from webapp.play.saves.account_messages import AccountSummary, SaveComparison, SaveSummary
from webapp.play.saves.save_files import LARGEST_FILE, read_file, write_file
from webapp.play.saves.saved_games import put_aside, put_aside_for_new_game
from webapp.store.players import keys
from webapp.store.players.data_counts import count_data
from webapp.store.players.erasing import erase
from webapp.store.players.saved_games import (
    MOST_SAVED_GAMES,
    DatedGame,
    delete_saved_game,
    game_in_play,
    saved_games_of,
)
from webapp.store.players.saves import Save
from webapp.store.replay_rounds import remove_pending_rounds
from webapp.web.auth.accounts import kept_accounts, make_room, switch_account
from webapp.web.auth.identity import player, visitor_game, wanted_language
from webapp.web.auth.revocation import check_cookies, device_of, parting
from webapp.web.limits.post_limits import read_post, refuse
from webapp.web.limits.signups import limit_signups
from webapp.web.plain_pages import plain_page
from webapp.web.routes.sharing import copy_game, refuse_in_a_duel
from webapp.web.sockets.game import GameSockets

LOOKS, CHANGES, GUESSES = "60/minute", "20/minute; 200/day", "10/minute; 60/day"
UNDATED = datetime.min.replace(tzinfo=UTC)


class AccountRequest(Struct, forbid_unknown_fields=True):
    """None names a link, so none can be about a copy."""


class UnlockRequest(AccountRequest):
    code: str
    sure: bool = False


class LoadRequest(AccountRequest):
    file: str
    sure: bool = False


class SavedGameRequest(AccountRequest):
    game: str  # an id from `look`


def add_account(app: Flask, sockets: GameSockets) -> None:
    desk = AccountRoutes(sockets)
    check_cookies(app, desk.engine)
    desk.service.hooks.append(put_aside_for_new_game)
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
        return plain_page(desk.service.live_content.catalog, "parting.html", why=why, onward=onward)

    @app.before_request
    def tell_of_parting() -> Response | None:
        """Stands in for the game's page once, on a device that was shut out while it was closed."""
        is_due = request.endpoint == "game" and "parting" in session
        return parting_page(session["parting"], request.full_path.removesuffix("?")) if is_due else None


class AccountRoutes:
    """Each public method answers a POST to /your-game/<its name>."""

    def __init__(self, sockets: GameSockets) -> None:
        self.sockets, self.service, self.engine = sockets, sockets.service, sockets.service.saves.engine

    def look(self) -> Response:
        read_post(AccountRequest, LOOKS)
        with self.engine.connect() as connection:
            has_key, spares = keys.has_key(connection, player()), saved_games_of(connection, player())
            devices = keys.devices_of(connection, player()) - {device_of(session)}
            holdings = count_data(connection, player())
        by_key = {name: self._game_of(badge["player"]) for name, badge in kept_accounts(self.engine).items()}
        kept = by_key | {name: self._glance(game) for name, game in spares.items()}
        belongings = AccountSummary(
            game=self._game_of(player()),
            has_key=has_key,
            devices=len(devices),
            kept=dict(sorted(kept.items(), key=lambda it: (it[1] and it[1].played) or UNDATED, reverse=True)),
            by_key=list(by_key),
            closed=[why for badge in session.get("kept", []) if (why := parting(self.engine, badge))],
            most=MOST_SAVED_GAMES,
            holdings=holdings,
        )
        return Response(json.encode(belongings), mimetype="application/json")  # `jsonify` would sort `kept` by id

    def key(self) -> Response:
        read_post(AccountRequest, CHANGES)
        limit_signups(visitor_game())
        with self._still_let_in() as connection:
            return jsonify(code=keys.create_key(connection, player()))

    def unlock(self) -> Response:
        asked = read_post(UnlockRequest, GUESSES)
        with self.engine.connect() as connection:
            holder = keys.key_holder(connection, asked.code) or refuse("no-key", 404)
        if holder == player():
            refuse("own-key", 409)
        if not asked.sure:
            return jsonify(to_builtins(SaveComparison(self._game_of(player()), self._game_of(holder))))
        refuse_in_a_duel(visitor_game())
        # A player's first device stays so, even if it finds its way back by a key.
        known = [badge for badge in kept_accounts(self.engine).values() if badge["player"] == holder]
        kept = make_room(self.engine, holder)
        # Nothing in here may want a second connection, or a crowd could hold them all and wait for each other.
        with self.engine.begin() as connection:
            if keys.key_holder(connection, asked.code) != holder:
                refuse("no-key", 404)
            switch_account(
                known[0] if known else {"player": holder, "device": keys.add_device(connection, holder)}, kept
            )
        return jsonify({})

    def revoke(self) -> Response:
        read_post(AccountRequest, CHANGES)
        with self._still_let_in() as connection:
            keys.revoke(connection, player(), sparing=device_of(session))
        self.sockets.revoker.shut_out()
        return jsonify({})

    def download(self) -> Response:
        read_post(AccountRequest, CHANGES)
        return jsonify(file=write_file(copy_game(self.service, visitor_game())))

    def load(self) -> Response:
        asked = read_post(LoadRequest, CHANGES, largest=2 * LARGEST_FILE)  # quoted, a file may double
        content = self.service.live_content.catalog.content
        if isinstance(state := read_file(content, asked.file), str):
            refuse(state, 422)
        if asked.sure:
            refuse_in_a_duel(visitor_game())
            return self._replace(self.service.saves.load(visitor_game()), state)
        comparison = SaveComparison(
            self._game_of(player()), self._glance(DatedGame(state, None)), is_foreign(content, state)
        )
        return jsonify(to_builtins(comparison))

    def back(self) -> Response:
        """Swaps the game in play for one that is kept."""
        wanted = read_post(SavedGameRequest, CHANGES).game
        refuse_in_a_duel(visitor_game())
        if badge := kept_accounts(self.engine).get(wanted):
            switch_account(badge, make_room(self.engine, badge["player"]))
            return jsonify(switched=True)
        # The save is read first, so that a second request for the same spare finds it either gone or stale.
        save = self.service.saves.load(visitor_game())
        with self.engine.connect() as connection:
            spare = saved_games_of(connection, player()).get(wanted) or refuse("not-kept", 404)
        return self._replace(save, spare.state, wanted)

    def discard(self) -> Response:
        """Deletes one game that was put aside."""
        wanted = read_post(SavedGameRequest, CHANGES).game
        with self._still_let_in() as connection:
            return jsonify({}) if delete_saved_game(connection, player(), wanted) else refuse("not-kept", 404)

    def delete(self) -> Response:
        read_post(AccountRequest, CHANGES)
        self.sockets.duels.coordinator.forget(player())
        with self._still_let_in() as connection:
            keys.lapse(connection, player())
            erase(connection, player())
        self.sockets.revoker.shut_out()
        # What their sockets wrote as they closed is erased after this request: see `check_cookies`.
        switch_account({"player": token_hex(16)}, session.get("kept", []))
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
        ref = limit_signups(visitor_game())

        def swap(connection: Connection) -> None:
            remove_pending_rounds(connection, ref)
            if spare and not delete_saved_game(connection, ref.player, spare):
                refuse("not-kept", 404)
            if save.state:
                put_aside(connection, self.service.live_content.catalog.content, ref.player, save.state)

        try:
            if not self.service.saves.commit(ref, save, state, swap):
                refuse("trouble", 409)
        except RefusalError as refusal:
            refuse(refusal.reason, 409)
        # No tab can follow on from this, so each asks for the whole view in its own language.
        self.sockets.io.emit("view", to_builtins(Update(UNKNOWN_VERSION, [], {})), to=ref.game)
        self.sockets.duels.coordinator.refresh(ref)
        return jsonify({})

    def _game_of(self, owner: str) -> SaveSummary | None:
        with self.engine.connect() as connection:
            game = game_in_play(connection, owner)
        return self._glance(game) if game else None

    def _glance(self, game: DatedGame) -> SaveSummary | None:
        catalog = self.service.live_content.catalog
        try:
            return SaveSummary.at(catalog.in_language(wanted_language(catalog)).content, game.state, game.played)
        except (LookupError, ValueError):  # a save that makes no sense must not bar the way to replacing or deleting it
            return None
