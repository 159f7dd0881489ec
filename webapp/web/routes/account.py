"""The routes of Your game: private keys, save files, saved games and deletion. See docs/hosts/your-data.md."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from secrets import token_hex

from flask import Blueprint, Response, jsonify, redirect, request, session, url_for
from msgspec import Struct, json, to_builtins
from sqlalchemy import Connection
from werkzeug import wrappers

from webapp.game.rosettes.awards import carry_rosettes
from webapp.game.saves.validation import is_foreign
from webapp.game.state import State
from webapp.game.turn import RefusalError
from webapp.offloading import in_thread
from webapp.play.command_service import UNKNOWN_VERSION
from webapp.play.messages import Update
from webapp.play.saves.account_messages import AccountSummary, SaveComparison, SaveSummary
from webapp.play.saves.save_files import LARGEST_FILE, read_file, write_file
from webapp.play.saves.saved_games import put_aside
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
from webapp.web import current
from webapp.web.auth.accounts import accounts_to_keep, kept_accounts, switch_account
from webapp.web.auth.identity import player, visitor_game, wanted_language
from webapp.web.auth.revocation import device_of, shut_out_reason
from webapp.web.limits.post_limits import read_post, refuse
from webapp.web.limits.signups import limit_signups
from webapp.web.plain_pages import plain_page
from webapp.web.routes.sharing import copy_game, refuse_in_a_duel

LOOKS, CHANGES, GUESSES = "60/minute", "20/minute; 200/day", "10/minute; 60/day"
UNDATED = datetime.min.replace(tzinfo=UTC)

blueprint = Blueprint("account", __name__)


class AccountRequest(Struct, forbid_unknown_fields=True):
    """The body of a POST about the player's own game, never a copy."""


class UnlockRequest(AccountRequest):
    code: str
    sure: bool = False


class LoadRequest(AccountRequest):
    file: str
    sure: bool = False


class SavedGameRequest(AccountRequest):
    game: str  # an id from `look`


@blueprint.get("/private")
def private() -> wrappers.Response:
    """Opens a private key's link. The key follows a `#`, which browsers carry over a redirect and never send."""
    session.pop("parting", None)  # that page would lose the code
    return redirect(url_for("pages.game"))


@blueprint.get("/your-game/<any(deleted, revoked):why>")
def shut_out_page(why: str, onward: str = "/") -> Response:
    player()  # a new one, if the device has no game to go back to
    session.pop("parting", None)
    return plain_page(current.catalog(), "shut-out.html", why=why, onward=onward)


@blueprint.before_app_request
def explain_shut_out() -> Response | None:
    """Replaces the game's page once, on a device that was shut out while it was closed."""
    is_due = request.endpoint == "pages.game" and "parting" in session
    return shut_out_page(session["parting"], request.full_path.removesuffix("?")) if is_due else None


@blueprint.post("/your-game/look")
def look() -> Response:
    read_post(AccountRequest, LOOKS)
    with current.engine().connect() as connection:
        has_key, saved_games = keys.has_key(connection, player()), saved_games_of(connection, player())
        devices = keys.devices_of(connection, player()) - {device_of(session)}
        counts = count_data(connection, player())
    by_key = {name: _summary_for(account["player"]) for name, account in kept_accounts(current.engine()).items()}
    kept = by_key | {name: _summarise(game) for name, game in saved_games.items()}
    summary = AccountSummary(
        game=_summary_for(player()),
        has_key=has_key,
        devices=len(devices),
        kept=dict(sorted(kept.items(), key=lambda it: (it[1] and it[1].played) or UNDATED, reverse=True)),
        by_key=list(by_key),
        closed=[why for account in session.get("kept", []) if (why := shut_out_reason(current.engine(), account))],
        most=MOST_SAVED_GAMES,
        holdings=counts,
    )
    return Response(json.encode(summary), mimetype="application/json")  # `jsonify` would sort `kept` by id


@blueprint.post("/your-game/key")
def key() -> Response:
    read_post(AccountRequest, CHANGES)
    limit_signups(visitor_game())
    with _checked_transaction() as connection:
        return jsonify(code=keys.create_key(connection, player()))


@blueprint.post("/your-game/unlock")
def unlock() -> Response:
    body = read_post(UnlockRequest, GUESSES)
    with current.engine().connect() as connection:
        holder = keys.key_holder(connection, body.code) or refuse("no-key", 404)
    if holder == player():
        refuse("own-key", 409)
    if not body.sure:
        return jsonify(to_builtins(SaveComparison(_summary_for(player()), _summary_for(holder))))
    refuse_in_a_duel(visitor_game())
    # A player's first device stays so, even if it finds its way back by a key.
    known = [account for account in kept_accounts(current.engine()).values() if account["player"] == holder]
    kept = accounts_to_keep(current.engine(), holder)
    # Nothing in here may want a second connection, or a crowd could hold them all and wait for each other.
    with current.engine().begin() as connection:
        if keys.key_holder(connection, body.code) != holder:
            refuse("no-key", 404)
        switch_account(known[0] if known else {"player": holder, "device": keys.add_device(connection, holder)}, kept)
    return jsonify({})


@blueprint.post("/your-game/revoke")
def revoke() -> Response:
    read_post(AccountRequest, CHANGES)
    with _checked_transaction() as connection:
        keys.revoke(connection, player(), sparing=device_of(session))
    current.sockets().revoker.shut_out()
    return jsonify({})


@blueprint.post("/your-game/download")
def download() -> Response:
    read_post(AccountRequest, CHANGES)
    return jsonify(file=write_file(copy_game(visitor_game())))


@blueprint.post("/your-game/load")
def load() -> Response:
    body = read_post(LoadRequest, CHANGES, largest=2 * LARGEST_FILE)  # quoted, a file may double
    content = current.catalog().content
    if isinstance(state := in_thread(read_file, content, body.file), str):
        refuse(state, 422)
    if body.sure:
        refuse_in_a_duel(visitor_game())
        return _replace_game(current.service().saves.load(visitor_game()), state)
    foreign = in_thread(is_foreign, content, state)
    comparison = SaveComparison(_summary_for(player()), _summarise(DatedGame(state, None)), foreign)
    return jsonify(to_builtins(comparison))


@blueprint.post("/your-game/back")
def back() -> Response:
    """Swaps the game in play for a saved game, or for another of this device's accounts."""
    wanted = read_post(SavedGameRequest, CHANGES).game
    refuse_in_a_duel(visitor_game())
    if account := kept_accounts(current.engine()).get(wanted):
        switch_account(account, accounts_to_keep(current.engine(), account["player"]))
        return jsonify(switched=True)
    # The save is read first, so that a second request for the same game finds it either gone or stale.
    save = current.service().saves.load(visitor_game())
    with current.engine().connect() as connection:
        saved_game = saved_games_of(connection, player()).get(wanted) or refuse("not-kept", 404)
    return _replace_game(save, saved_game.state, wanted)


@blueprint.post("/your-game/discard")
def discard() -> Response:
    """Deletes one saved game."""
    wanted = read_post(SavedGameRequest, CHANGES).game
    with _checked_transaction() as connection:
        return jsonify({}) if delete_saved_game(connection, player(), wanted) else refuse("not-kept", 404)


@blueprint.post("/your-game/delete")
def delete() -> Response:
    read_post(AccountRequest, CHANGES)
    current.sockets().matches.forget(player())
    with _checked_transaction() as connection:
        keys.mark_revoked(connection, player())
        erase(connection, player())
    current.sockets().revoker.shut_out()
    # What their sockets wrote as they closed is erased after this request: see `check_cookies`.
    switch_account({"player": token_hex(16)}, session.get("kept", []))
    return jsonify({})


@contextmanager
def _checked_transaction() -> Iterator[Connection]:
    """Opens a transaction, unless another device has shut this one out since its request began."""
    with current.engine().begin() as connection:
        keys.lock_devices(connection, player())
        if keys.why_shut_out(connection, player(), device_of(session)):
            refuse("shut-out", 401)
        yield connection


def _replace_game(save: Save, state: State, saved_game: str | None = None) -> Response:
    """Puts the game in play aside for another, which may be one that was put aside before."""
    ref = limit_signups(visitor_game())
    if save.state and not save.state.loaded:  # a file may be somebody else's
        carry_rosettes(save.state, state)

    def swap(connection: Connection) -> None:
        remove_pending_rounds(connection, ref)
        if saved_game and not delete_saved_game(connection, ref.player, saved_game):
            refuse("not-kept", 404)
        if save.state:
            put_aside(connection, current.catalog().content, ref.player, save.state)

    try:
        if not current.service().saves.commit(ref, save, state, swap):
            refuse("trouble", 409)
    except RefusalError as refusal:
        refuse(refusal.reason, 409)
    # No tab can follow on from this, so each asks for the whole view in its own language.
    current.sockets().io.emit("view", Update(UNKNOWN_VERSION, [], {}), to=ref.game)
    current.sockets().duels.coordinator.refresh(ref)
    return jsonify({})


def _summary_for(owner: str) -> SaveSummary | None:
    with current.engine().connect() as connection:
        game = game_in_play(connection, owner)
    return _summarise(game) if game else None


def _summarise(game: DatedGame) -> SaveSummary | None:
    catalog = current.catalog()
    try:
        return SaveSummary.at(catalog.in_language(wanted_language(catalog)).content, game.state, game.played)
    except (LookupError, ValueError):  # a save that makes no sense must not bar the way to replacing or deleting it
        return None
