"""The Maps tab. See docs/designers/map-editor.md."""

import re
from collections import defaultdict
from collections.abc import Callable

from flask import Blueprint, Response, abort

from webapp.catalog.default_assets import MARKERS
from webapp.catalog.editing.json_schemas import json_schemas
from webapp.catalog.loading.file_listing import kind_and_id
from webapp.catalog.loading.loader import Catalog
from webapp.catalog.problems import ContentError
from webapp.studio.editing.map_files import MapFiles, NodeRename, PlaceError, StaleError, VersionedDraft
from webapp.studio.editing.rename_rules import RenameError
from webapp.web.studio.tab import Studio, StudioTab, answer, received, threaded

READ_ONLY = "Maps are read-only here, because people may be playing this game. Edit them under sss dev."


def add_routes(routes: Blueprint, studio: Studio) -> None:
    files = MapFiles(studio.settings.content_folder)

    @routes.get("")
    @threaded
    def editor_data() -> Response:
        if studio.settings.dev:
            files.preload()
        catalog, schemas = studio.catalog, json_schemas()
        return answer(
            {
                "maps": {map_id: area.name for map_id, area in catalog.content.maps.items()},
                "start": catalog.content.game.world,
                "schemas": {kind: schemas[kind] for kind in ("map", "scenery")},
                "ids": _ids(catalog),
                "former_nodes": sorted(catalog.content.aliases.get("node", {})),
                "sheets": _sheets(catalog),
                "read_only": "" if studio.settings.dev else READ_ONLY,
            }
        )

    @routes.get("/maps/<map_id>")
    @threaded
    def read(map_id: str) -> Response:
        if map_id not in studio.catalog.content.maps:
            abort(404, f"There is no map {map_id!r}.")
        return answer(files.read(studio.catalog, map_id))

    @routes.put("/maps/<map_id>")
    @threaded
    def write(map_id: str) -> Response | tuple[Response, int]:
        return change(map_id, lambda: {"edition": files.write(studio.catalog, map_id, received(VersionedDraft))})

    @routes.post("/maps/<map_id>/rename")
    @threaded
    def rename_node(map_id: str) -> Response | tuple[Response, int]:
        return change(map_id, lambda: files.rename_node(map_id, received(NodeRename)))

    def change(map_id: str, work: Callable[[], object]) -> Response | tuple[Response, int]:
        if not studio.settings.dev:
            abort(403, READ_ONLY)
        try:
            return answer(work())
        except RenameError as error:
            abort(400, f"The id was not changed: {error}.")
        except PlaceError as error:
            abort(400, str(error))
        except StaleError:
            abort(409, f"The files of {map_id!r} on disk are not the ones that this edit began from.")
        except ContentError as error:
            return answer({"error": "The game would not load like this.", "problems": error.problems}), 422
        except OSError as error:
            abort(500, f"The map could not be written: {error.strerror}.")


def _ids(catalog: Catalog) -> dict[str, list[str]]:
    ids = defaultdict(set)
    for mention in catalog.mentions:
        if mention.defines:
            ids[mention.kind].add(mention.id)
    return {kind: sorted(names) for kind, names in ids.items()}


def _sheets(catalog: Catalog) -> dict[str, list[str]]:
    """For each sheet of props, the sheets that a map must list to use it: those that it borrows from, then itself."""
    sheets = {
        name: source
        for file, source in catalog.sources.items()
        for kind, name in [kind_and_id(file)]
        if kind == "sheet"
    }
    holds = {name: set(re.findall(r"""\sid=["']([^"']+)""", source.text)) for name, source in sheets.items()}
    lacks = {name: set(re.findall(r"""href=["']#([^"']+)""", sheets[name].text)) - holds[name] for name in sheets}

    def needed(sheet: str) -> list[str]:
        chain = [sheet]
        for name in chain:
            chain += [other for other in sheets if other not in chain and lacks[name] & holds[other]]
        return chain[::-1]

    return {name: needed(name) for name in sheets if name != MARKERS}


TAB = StudioTab("editor", "Maps", "map", add_routes)
