"""Replays: their links, their page and the files that they were recorded with. See docs/contributors/replays.md."""

from pathlib import PurePosixPath
from typing import Annotated, get_args
from urllib.parse import quote

from flask import Blueprint, Response, abort, jsonify, redirect, request, session
from msgspec import Meta, Struct, to_builtins
from sqlalchemy import Connection
from werkzeug import Response as AnyResponse

from webapp.catalog.loading.assets import Asset, media_type
from webapp.catalog.loading.binaries import FORMATS, Binary
from webapp.catalog.loading.loader import Catalog
from webapp.game.combat.recording import Recording
from webapp.game.events import Who
from webapp.store.players.saves import GameRef
from webapp.store.replay_assets import find_file
from webapp.store.replays import find_recording, recent_replays, share_replay
from webapp.web import current
from webapp.web.auth.identity import wanted_language
from webapp.web.limits.post_limits import read_post, refuse
from webapp.web.plain_pages import Preview, plain_page, unknown_link
from webapp.web.previews.link_previews import fill_in, picture_response
from webapp.web.routes.pages import FOR_EVER, NO_SCRIPTS, compressed, pack_of
from webapp.web.routes.sharing import requested_game

RATE = "20/minute; 200/day"

blueprint = Blueprint("replays", __name__)


class ReplayLinkRequest(Struct, forbid_unknown_fields=True):
    """Asks for a link to one of the player's replays, by default the fight that has just ended."""

    replay: Annotated[str, Meta(pattern=r"^[\w-]{1,16}$")] | None = None
    link: str | None = None  # that they are playing a copy of


@blueprint.get("/replays")
def recent_fights() -> Response:
    with current.engine().connect() as connection:
        response = jsonify(to_builtins(recent_replays(connection, player=session.get("player", ""))))
    response.cache_control.no_store = True
    return response


@blueprint.post("/replays")
def replay_link() -> Response:
    body = read_post(ReplayLinkRequest, RATE)
    ref = requested_game(body.link)
    replay = body.replay or _just_finished(ref)
    with current.engine().begin() as connection:
        shared = replay and share_replay(connection, replay, ref.player)
    return jsonify(path=f"/replay/{replay}") if shared else refuse("no-replay", 404)


@blueprint.get("/replay/<replay>")
def replay_page(replay: str) -> Response:
    catalog = current.catalog()
    with current.engine().connect() as connection:
        recording = find_recording(connection, replay)
    if not recording:
        return unknown_link(catalog)
    language = wanted_language(catalog)
    recording = _with_placeholder_names(catalog.in_language(language), recording)
    title, outcome = _title_and_outcome(catalog.in_language(language), recording)
    preview = Preview(title, outcome, f"/replay/{replay}/preview.png")
    files = {path: icon.hash for path, icon in _icons(catalog).items()}
    files |= {path: f"kept/{digest}" for path, digest in recording.files.items()}
    show = {"passages": to_builtins(recording.passages), "rounds": recording.fight.round, "outcome": outcome}
    pack = pack_of(catalog, language) | {"files": files}
    page = plain_page(catalog, "replay.html", preview=preview, pack=pack, start=show)
    return compressed(page.get_data(), "text/html", "no-store")


@blueprint.get("/replay/<replay>/preview.png")
def replay_picture(replay: str) -> Response:
    catalog = current.catalog()
    with current.engine().connect() as connection:
        recording = _with_placeholder_names(catalog, find_recording(connection, replay) or abort(404))
        art = _icons(catalog) | _art_of(connection, recording)
    return picture_response(catalog, recording.passages[0].frame.stage, _title_and_outcome(catalog, recording)[0], art)


@blueprint.get("/content/kept/<digest>/<path:path>")
def kept_file(digest: str, path: str) -> AnyResponse:
    with current.engine().connect() as connection:
        body = find_file(connection, path, digest)
    if body is None:
        return (
            redirect(quote(f"{request.script_root}/content/{digest}/{path}"))
            if path in current.catalog().assets
            else abort(404)
        )
    if PurePosixPath(path).suffix in FORMATS:
        response = Response(body, mimetype=media_type(path), headers={"Cache-Control": FOR_EVER})
    else:
        response = compressed(body, media_type(path), FOR_EVER)
    response.headers["Content-Security-Policy"] = NO_SCRIPTS
    return response


def _just_finished(ref: GameRef) -> str | None:
    """The replay of the fight on screen. A copy or a loaded save may show a fight that this player never had."""
    state = current.service().saves.load(ref).state
    if not (state and (fight := state.fight)):
        return None
    with current.engine().connect() as connection:
        latest = recent_replays(connection, game=ref.game, most=1)
    ended = fight.ending, fight.round - (fight.ending == "ran")
    return next((replay.id for replay in latest if (replay.ending, replay.rounds) == ended), None)


def _with_placeholder_names(catalog: Catalog, recording: Recording) -> Recording:
    """Names any fighter whose player has deleted their data."""
    for who in get_args(Who):
        if not getattr(recording.fight, who).name:
            recording = recording.renamed(who, catalog.text["duellist.hidden"])
    return recording


def _title_and_outcome(catalog: Catalog, recording: Recording) -> tuple[str, str]:
    fight = recording.fight
    words = {"hero": fight.hero.name, "foe": fight.foe.name, "round": fight.round}
    outcome = catalog.text[f"replay.{fight.ending or 'unfinished'}.about"]
    return fill_in(catalog.text["replay.title"], **words), fill_in(outcome, **words)


def _icons(catalog: Catalog) -> dict[str, Asset | Binary]:
    """The interface's icons, which come from today's content and not from the recording."""
    return {path: asset for path, asset in catalog.assets.items() if path.startswith("art/ui/")}


def _art_of(connection: Connection, recording: Recording) -> dict[str, Asset]:
    art = {
        path: find_file(connection, path, digest) for path, digest in recording.files.items() if path.startswith("art/")
    }
    return {path: Asset(body) for path, body in art.items() if body}
