"""The manifest and icons by which a phone installs the game. See docs/designers/art.md. Nothing here makes a player."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from flask import Blueprint, Response, jsonify, request

from webapp.catalog.default_assets import APP_ICON
from webapp.catalog.loading.assets import digest
from webapp.catalog.loading.loader import Catalog
from webapp.catalog.theme.colours import is_dark, mix
from webapp.catalog.theme.palette import palette_of
from webapp.offloading import in_thread
from webapp.web import current
from webapp.web.auth.identity import wanted_language
from webapp.web.previews.render_process import Files, art_files, png_response, read_art, render_in_child, render_slot

MANIFEST_ICONS = (("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable"))

blueprint = Blueprint("home_screen", __name__)


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    response = jsonify(manifest_of(current.catalog(), wanted_language(current.catalog()), request.script_root))
    response.headers.update({"Content-Type": "application/manifest+json", "Cache-Control": "no-cache"})
    return response


@blueprint.get("/icon-<any('192', '512', maskable):variant>.png")
@blueprint.get("/apple-touch-icon.png")
def app_icon(variant: str = "apple") -> Response:
    with render_slot():
        return png_response(_icons(_icon_art(current.catalog()), _sunburst(current.catalog()))[variant])


def manifest_of(catalog: Catalog, language: str, root: str = "") -> dict[str, object]:
    text = catalog.in_language(language).text
    palette = palette_of(catalog.content.game.theme)
    # Installed copies look for a new icon only when its address changes.
    edition = digest(" ".join([*sorted(file.hash for _, file in _icon_art(catalog)), *_sunburst(catalog)]).encode())
    return {
        "id": f"{root}/",
        "start_url": f"{root}/",
        "scope": f"{root}/",
        "display": "standalone",
        "lang": language or catalog.languages.original,
        "name": text["title"],
        "short_name": text["title.short"] or text["title"],
        "description": text["description"],
        "categories": ["games"],
        "theme_color": palette.outline,
        "background_color": palette.outline,
        "icons": [
            {
                "src": f"{root}/icon-{variant}.png?{edition}",
                "sizes": f"{side}x{side}",
                "type": "image/png",
                "purpose": purpose,
            }
            for variant, side, purpose in MANIFEST_ICONS
        ],
    }


def _icon_art(catalog: Catalog) -> Files:
    return art_files(catalog.assets, {f"ui/{APP_ICON}"}) or art_files(catalog.assets, {"ui/logo"})


def _sunburst(catalog: Catalog) -> tuple[str, str]:
    """The colours of the ground and the rays behind the logo."""
    palette = palette_of(catalog.content.game.theme)
    if is_dark(palette.panel):
        return palette.panel, mix(palette.panel, palette.accent, 0.25)
    return palette.accent, mix(palette.accent, palette.light, 0.3)


@lru_cache(maxsize=1)
def _icons(files: Files, sunburst: tuple[str, str]) -> dict[str, bytes]:
    return render_in_child(in_thread(_import_painter), (read_art(files), sunburst))


def _import_painter() -> Callable[[Any], Iterable[dict[str, bytes]]]:
    from webapp.web.previews.app_icons import paint_icons  # with Pillow and resvg, which a worker may never need

    return paint_icons
