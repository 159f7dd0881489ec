"""What a chat app shows of a link. Nothing here makes a player or a row."""

import re
from copy import deepcopy
from functools import lru_cache

from flask import Flask, Response, abort
from msgspec import json

from webapp.catalog.loading.loader import Catalog
from webapp.game.engine import new_game
from webapp.game.saves.reconcile import reconcile
from webapp.game.state import State
from webapp.game.story.staging import set_stage
from webapp.game.turn import Turn
from webapp.game.views.build import view_of
from webapp.game.views.stage import stage_view
from webapp.game.views.types import StageView
from webapp.play.command_service import CommandService
from webapp.store.players.links import Link
from webapp.web.plain_pages import Preview
from webapp.web.previews.render_process import (
    Assets,
    Files,
    art_files,
    png_response,
    read_art,
    render_in_child,
    render_slot,
)


def poster_response(assets: Assets, stage: StageView, title: str) -> Response:
    """A 1200x630 PNG of a stage, drawn with files such as `catalog.assets`."""
    looks = [actor.look for actor in stage.actors.values()]
    gear = {f"gear/{art}" for look in looks for art in look.gear.values()}
    wanted = {"ui/logo", f"stages/{stage.art}", *(f"puppets/{look.art}" for look in looks), *gear}
    with render_slot():
        return png_response(_painted(json.encode(stage), title, art_files(assets, wanted)))


@lru_cache(maxsize=64)
def _painted(stage: bytes, title: str, files: Files) -> bytes:
    from webapp.web.previews.render import paint_aside  # with Pillow and resvg, which a worker may never need

    return render_in_child(paint_aside, (json.decode(stage, type=StageView), title, read_art(files)))


def preview_of(catalog: Catalog, link: Link) -> Preview:
    state = reconcile(catalog.content, link.state)
    return _scene(catalog, state, f"/play/{link.id}/preview.png")[0]


def _scene(catalog: Catalog, state: State, picture: str = "") -> tuple[Preview, StageView]:
    """On the map, the hero stands on the stage that a fight there would have."""
    view, turn = view_of(catalog.content, state), Turn(catalog.content, deepcopy(state))
    words = {"name": view.hero.name, "level": view.hero.level, "place": turn.map.name}
    words["foe"] = view.fight.foe.name if view.fight else ""
    title = fill_in(catalog.text["share.preview.fight" if view.fight else "share.preview"], **words)
    preview = Preview(title, fill_in(catalog.text["share.preview.about"], **words), picture)
    return preview, view.stage or stage_view(turn, set_stage(turn))


def fill_in(text: str, **values: object) -> str:
    """As the browser does it. `str.format` would trip over a translator's stray brace."""
    return re.sub(r"\{(\w+)\}", lambda found: str(values.get(found[1], found[0])), text)


def add_previews(app: Flask, service: CommandService) -> None:
    @app.get("/preview.png")
    def game_poster() -> Response:
        catalog = service.live_content.catalog
        return poster_response(catalog.assets, _scene(catalog, new_game(catalog.content, 0))[1], catalog.text["title"])

    @app.get("/play/<link>/preview.png")
    def link_poster(link: str) -> Response:
        catalog, found = service.live_content.catalog, service.links.find(link) or abort(404)
        preview, stage = _scene(catalog, reconcile(catalog.content, found.state))
        return poster_response(catalog.assets, stage, preview.title)
