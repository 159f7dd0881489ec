"""Builds the title, description and picture that a chat app shows for a link."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from flask import Response
from msgspec import json

from webapp.catalog.loading.loader import Catalog
from webapp.catalog.theme.palette import Palette, palette_of
from webapp.game.engine import copy_of
from webapp.game.saves.reconcile import reconcile
from webapp.game.state import State
from webapp.game.story.plurals import in_category
from webapp.game.story.speech import isolated
from webapp.game.story.staging import set_stage
from webapp.game.turn import Turn
from webapp.game.views.build import view_of
from webapp.game.views.stage import stage_view
from webapp.game.views.types import StageView
from webapp.offloading import in_thread
from webapp.store.players.links import Link
from webapp.web.plain_pages import Preview
from webapp.web.previews.render_process import (
    FONT,
    Assets,
    Files,
    art_files,
    png_response,
    read_art,
    render_in_child,
    render_slot,
)


def picture_response(catalog: Catalog, stage: StageView, title: str, assets: Assets | None = None) -> Response:
    """A 1200x630 PNG of a stage, in the game's theme. `assets` replaces the game's art."""
    looks = [actor.look for actor in stage.actors.values()]
    gear = {f"gear/{art}" for look in looks for art in look.gear.values()}
    wanted = {"ui/logo", f"stages/{stage.art}", *(f"puppets/{look.art}" for look in looks), *gear}
    wanted |= {f"puppets/{actor.look.art}-{actor.face}" for actor in stage.actors.values()}
    files = art_files(assets or catalog.assets, wanted)
    if catalog.font_path:
        files |= {(FONT, catalog.assets[catalog.font_path])}
    with render_slot():
        return png_response(_render(json.encode(stage), title, files, palette_of(catalog.content.game.theme)))


@lru_cache(maxsize=64)
def _render(stage: bytes, title: str, files: Files, palette: Palette) -> bytes:
    return render_in_child(
        in_thread(_import_painter), (json.decode(stage, type=StageView), title, read_art(files), palette)
    )


def _import_painter() -> Callable[[Any], Iterable[bytes]]:
    from webapp.web.previews.render import paint_job  # with Pillow and resvg, which a worker may never need

    return paint_job


def preview_of(catalog: Catalog, link: Link) -> Preview:
    state = reconcile(catalog.content, link.state)
    return describe(catalog, state, f"/play/{link.id}/preview.png")[0]


def describe(catalog: Catalog, state: State, picture: str = "") -> tuple[Preview, StageView]:
    """A game's preview, and the stage to draw. On a map, that is the stage that a fight there would have."""
    view, turn = view_of(catalog.content, state), Turn(catalog.content, copy_of(state))
    words = {"name": view.hero.name, "level": view.hero.level, "place": turn.map.name}
    words["foe"] = view.fight.foe.name if view.fight else ""
    title = fill_in(catalog.text["share.preview.fight" if view.fight else "share.preview"], **words)
    preview = Preview(title, fill_in(catalog.text["share.preview.about"], **words), picture)
    return preview, view.stage or stage_view(turn, set_stage(turn))


def fill_in(text: str, **values: object) -> str:
    """Fills `{name}` placeholders, isolating names. `str.format` would trip over a translator's stray brace."""
    text = in_category(text, "other")
    filled = {key: isolated(value, text) if isinstance(value, str) else str(value) for key, value in values.items()}
    return re.sub(r"\{(\w+)\}", lambda found: filled.get(found[1], found[0]), text)
