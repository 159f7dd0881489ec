"""The routes that take a publication. Blobs wait in the database, so each request may reach a different worker."""

from collections.abc import Iterator
from tempfile import TemporaryDirectory
from threading import Lock

from flask import Blueprint, Response, abort
from msgspec import json

from webapp.play.hosting.published_content import folder_key
from webapp.store.db import ownership
from webapp.store.playtest.publications import LONGEST_MESSAGE, Publications
from webapp.studio.background import BackgroundJob
from webapp.web.publishing.assembly import publish_upload
from webapp.web.publishing.messages import Commit, Offer, Published, Refused, Upload
from webapp.web.studio.tab import Studio, answer, received

CHECKING_SECONDS = 600


def publishing_routes(studio: Studio) -> Blueprint:
    """Makes the routes, which must be registered within the studio's guard."""
    routes = Blueprint("publishing", __name__, url_prefix="/api/publications")
    engine, one_at_a_time = studio.service.saves.engine, Lock()
    publications = Publications(engine)

    @routes.before_request
    def refuse_on_a_draft() -> None:
        if studio.settings.dev:
            abort(409, "This is `sss dev`, which plays its own folder. Publish to `sss play`.")

    def refuse_other_games(game_ids: list[str]) -> None:
        with engine.connect() as connection:
            owner, alias = (ownership.read(connection, name) for name in (ownership.GAME, ownership.ALIAS))
        if owner not in game_ids and alias not in game_ids:
            abort(409, f'This server has the saves of another game, whose id is "{alias or owner}".')

    @routes.post("/missing")
    def missing() -> Response:
        offer = received(Offer)
        refuse_other_games(offer.game_ids)
        return answer(publications.missing_blobs(offer.hashes))

    @routes.post("/blobs")
    def upload() -> Response:
        publications.store_blobs(received(Upload).blobs)
        return answer({})

    @routes.post("")
    def publish() -> Response:
        commit = received(Commit)
        refuse_other_games(commit.game_ids)
        if len(commit.message) > LONGEST_MESSAGE or not commit.message.isprintable():
            abort(400, f"The message must be one line of at most {LONGEST_MESSAGE} characters.")
        return Response(outcome_of(commit), mimetype="application/json", headers={"X-Accel-Buffering": "no"})

    def outcome_of(commit: Commit) -> Iterator[bytes]:
        if not one_at_a_time.acquire(blocking=False):
            yield json.encode(Refused("Another publication is being checked. Try again when it is done."))
            return
        try:
            database = engine.url.render_as_string(hide_password=False)
            yield from _publish_in_child(database, folder_key(studio.settings.content_folder), commit)
        finally:
            one_at_a_time.release()

    return routes


def _publish_in_child(database: str, venue: str, commit: Commit) -> Iterator[bytes]:
    """Yields a space each second, so that no proxy takes the check for a hang, and then the outcome as JSON."""
    outcomes: list[Published | Refused] = []
    with TemporaryDirectory(prefix="sss-", ignore_cleanup_errors=True) as scratch:
        child = BackgroundJob(publish_upload, (database, venue, scratch, commit), outcomes.append)
        try:
            for _ in range(CHECKING_SECONDS):
                child.listener.join(1)
                if not child.listener.is_alive():
                    break
                yield b" "
        finally:
            child.stop()
    yield json.encode(outcomes[0] if outcomes else Refused("The server's check failed, or ran out of time or memory."))
