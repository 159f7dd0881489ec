"""The game's page, its pack of text and file hashes, and the content's files."""

import json
from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, abort, current_app, render_template, request, send_file
from msgspec import to_builtins

from webapp.catalog.loading.assets import Asset, gzip_in_turns, media_type
from webapp.catalog.loading.binaries import Binary
from webapp.catalog.loading.loader import Catalog
from webapp.catalog.translation.tags import own_name
from webapp.catalog.wild_scenery import wild_scenery
from webapp.play.messages import Snapshot, digest_of
from webapp.store.players.links import Link
from webapp.web import current
from webapp.web.auth.identity import renew_language_cookie, visitor_game, wanted_language
from webapp.web.plain_pages import client_manifest, page_theme, unknown_link
from webapp.web.previews.link_previews import preview_of

FOR_EVER = "public, max-age=31536000, immutable"
NO_SCRIPTS = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"  # for art that is opened alone
MOST_ENCLOSED = 32_000  # bytes of drawings inside the page, where the browser cannot cache them
RIDDLE_TEXT = "daily."  # begins the keys that only the riddle's page is sent
TAVERN_ONLY = "tavern.", "refused.table-", "art/tavern/"  # and these, the keys and files that only the tavern's is

blueprint = Blueprint("pages", __name__)


def pack_of(catalog: Catalog, language: str = "", *, for_tavern: bool = False) -> dict[str, Any]:
    languages = catalog.languages
    left_out = (RIDDLE_TEXT,) if for_tavern else (RIDDLE_TEXT, *TAVERN_ONLY)
    return {
        "content": catalog.content.hash,
        "text": {
            key: words for key, words in catalog.in_language(language).text.items() if not key.startswith(left_out)
        },
        "files": {path: asset.hash for path, asset in catalog.assets.items() if not path.startswith(left_out)},
        "palettes": catalog.content.game.hero.palettes,
        "theme": catalog.theme_css(request.script_root),
        "duels": catalog.content.has_duels,
        "wilds": bool(catalog.content.wilds),
        "elements": to_builtins(list(catalog.in_language(language).content.game.elements.items())),
        "riddle": bool(catalog.content.riddle),
        "tavern": bool(catalog.content.tavern and catalog.content.tables),
        "rosettes": bool(catalog.content.rosettes),
        "language": language or languages.original,
        "languages": {tag: own_name(tag) for tag in languages.tags},
        "story_languages": languages.of_story,
        "by_model": languages.is_by_model(language or languages.original),
    }


def compressed(body: bytes, mimetype: str, cache: str, gzipped: bytes | None = None) -> Response:
    headers = {"Cache-Control": cache, "Vary": "Accept-Encoding"}
    if request.accept_encodings["gzip"]:
        body, headers["Content-Encoding"] = gzipped or gzip_in_turns(body), "gzip"
    return Response(body, mimetype=mimetype, headers=headers)


def _is_returning(catalog: Catalog, snapshot: Snapshot) -> bool:
    """Whether a title screen may greet this player. The browser knows whether they have only reloaded."""
    view = snapshot.view
    if not (catalog.content.game.title_screen and view and snapshot.version > 0) or (view.scene and view.scene.letter):
        return False
    return not current.sockets().duels.coordinator.is_duelling(visitor_game())


def _map_files(catalog: Catalog, snapshot: Snapshot) -> list[str]:
    """The scenery and drawn prop sheets of the map that the page opens on. A generated map has none to name."""
    shown = snapshot.view and snapshot.view.map
    if not shown or not isinstance(scenery := catalog.assets.get(path := f"scenery/{shown.id}.json"), Asset):
        return []
    sheets = ["markers", *json.loads(scenery.body)["scenery"].get("sheets", ())]
    return [path, *filter(catalog.assets.__contains__, (f"art/props/{sheet}.svg" for sheet in sheets))]


def _hero_drawings(catalog: Catalog, snapshot: Snapshot) -> dict[str, str]:
    """The drawings of a hero who is on a map, by path, if they are small. Each would otherwise cost a request."""
    if not (snapshot.view and snapshot.view.map):
        return {}
    look = snapshot.view.hero.look
    paths = [f"art/puppets/{look.art}.svg", *(f"art/gear/{art}.svg" for art in look.gear.values())]
    drawings = {path: asset.body for path in paths if isinstance(asset := catalog.assets.get(path), Asset)}
    if sum(map(len, drawings.values())) > MOST_ENCLOSED:
        return {}
    return {path: body.decode() for path, body in drawings.items()}


def game_page(catalog: Catalog, snapshot: Snapshot, copied: Link | None = None, *, ribbon: bool = True) -> Response:
    language, transports = wanted_language(catalog), current_app.config["TRANSPORTS"]
    page = render_template(
        "page.html",
        text=catalog.in_language(language).text,
        pack=pack_of(catalog, language),
        copied=ribbon and copied,
        preview=copied and preview_of(catalog.in_language(language), copied),
        start={
            "snapshot": to_builtins(snapshot),
            "digest": digest_of(snapshot) if snapshot.view else None,
            "transports": transports,
            "link": copied and copied.id,
            "title": not copied and _is_returning(catalog, snapshot),
            "drawings": _hero_drawings(catalog, snapshot),
        },
        map_files=_map_files(catalog, snapshot),
        built=client_manifest(),
        theme=page_theme(catalog),
    )
    return renew_language_cookie(compressed(page.encode(), "text/html", "no-store"), catalog)


@blueprint.get("/")
@blueprint.get("/play/<link>")
def game(link: str | None = None) -> Response:
    copied = current.service().links.find(link) if link else None
    if link and not copied:
        return unknown_link(current.catalog())
    catalog = current.catalog()
    return game_page(
        catalog, current.service().look(replace(visitor_game(link), language=wanted_language(catalog))), copied
    )


@blueprint.get("/pack.json")
def pack() -> Response:
    catalog = current.catalog()
    body = json.dumps(pack_of(catalog, wanted_language(catalog))).encode()
    return compressed(body, "application/json", "no-cache")


@blueprint.get("/content/<digest>/<path:path>")
def content(digest: str, path: str) -> Response:
    catalog = current.catalog()
    asset = catalog.assets.get(path) or wild_scenery(catalog.content, path) or abort(404)
    # A page from before an edit gets today's file, which must not be cached under the old hash.
    cache = FOR_EVER if digest == asset.hash else "no-store"
    if isinstance(asset, Binary):
        response = send_file(asset.path, media_type(path)) if asset.path.is_file() else abort(404)
        response.headers["Cache-Control"] = cache
    else:
        response = compressed(asset.body, media_type(path), cache, asset.gzipped)
    response.headers["Content-Security-Policy"] = NO_SCRIPTS
    return response
