"""Pages that are only read, in the game's style. Their templates extend plain.html."""

import json
from dataclasses import dataclass
from typing import Any

from flask import Response, render_template, request

from webapp.catalog.loading.loader import Catalog
from webapp.catalog.theme.palette import palette_of
from webapp.folders import BUILT_CLIENT
from webapp.web.auth.identity import wanted_language


@dataclass(frozen=True)
class Preview:
    """What a chat app shows of a link. Pass it to a template as `preview`."""

    title: str
    description: str
    picture: str = ""  # the path of a 1200x630 PNG


def client_manifest() -> Any:
    """The names of the built scripts and styles. It is read each time, since `sss dev` may rebuild them."""
    return json.loads((BUILT_CLIENT / "manifest.json").read_bytes())


def page_theme(catalog: Catalog) -> dict[str, str]:
    """What a players' page needs of the theme. Pass it to a template as `theme`."""
    return {"css": catalog.theme_css(request.script_root), "outline": palette_of(catalog.content.game.theme).outline}


def plain_page(catalog: Catalog, template: str, status: int = 200, **values: Any) -> Response:
    """Renders a template, which also gets `text` in the reader's language, and `icon(id)` for an icon's address."""

    def icon(name: str) -> str:
        path = next(path for path in catalog.assets if path.startswith(f"art/ui/{name}."))
        return f"{request.script_root}/content/{catalog.assets[path].hash}/{path}"

    language = wanted_language(catalog)
    page = render_template(
        template,
        text=catalog.in_language(language).text,
        language=language or catalog.languages.original,
        built=client_manifest(),
        icon=icon,
        theme=page_theme(catalog),
        **values,
    )
    return Response(page, status, {"Cache-Control": "no-store"})


def unknown_link(catalog: Catalog) -> Response:
    return plain_page(catalog, "unknown-link.html", 404)
