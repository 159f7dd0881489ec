"""Writes a folder's JSON Schemas, and the settings that have VS Code complete its files from them."""

import json
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from webapp.catalog.editing.json_schemas import json_schemas
from webapp.catalog.editing.json_writer import rewrite_file
from webapp.catalog.loading.file_listing import KIND_BY_FOLDER, kind_and_id, list_files
from webapp.catalog.loading.id_index import PRICED
from webapp.game.story.speech import HERO

SETTINGS = ".vscode/settings.json"
SETTING = "json.schemas"


class EditorSettingsError(Exception):
    """The settings cannot be added to without losing something. The message says what to add by hand."""


def set_up_completion(folder: Path) -> None:
    """Writes the schemas and settings. It reads only file names, so the folder need not load yet."""
    schemas = json_schemas(_ids(folder))
    for kind, schema in schemas.items():
        _write(folder / _file(kind), schema)
    _add_settings(folder / SETTINGS, associations(schemas))


def associations(kinds: Iterable[str], content: str = "") -> list[dict[str, Any]]:
    """Which files each schema is for. `content` is the way from the folder open in VS Code to the content."""
    patterns = {kind: f"{folder}/**/*" for folder, kind in KIND_BY_FOLDER.items()}
    return [
        {"fileMatch": [f"/{content}{patterns.get(kind, kind)}.json"], "url": f"./{content}{_file(kind)}"}
        for kind in kinds
    ]


def _file(kind: str) -> str:
    return f".schemas/{kind}.schema.json"


def _ids(folder: Path) -> dict[str, set[str]]:
    ids: defaultdict[str, set[str]] = defaultdict(set)
    for kind, name in map(kind_and_id, list_files(folder)):
        ids[kind].add(name)
    return ids | {"actor": {HERO, *ids["character"], *ids["enemy"]}, PRICED: ids["item"]}


def _add_settings(path: Path, ours: list[dict[str, Any]]) -> None:
    written = path.read_bytes().strip() if path.exists() else b""
    missing = [entry for entry in ours if entry["fileMatch"][0].encode() not in written]
    if not written:
        _write(path, {SETTING: missing})
    elif missing:
        try:
            settings = json.loads(written)
            rewrite_file(path, settings | {SETTING: settings.get(SETTING, []) + missing})
        except (ValueError, TypeError, AttributeError) as error:  # most often comments, which VS Code allows
            entries = ",\n".join(f"  {json.dumps(entry)}" for entry in missing)
            advice = f'Add this to it:\n"{SETTING}": [\n{entries}\n]'
            raise EditorSettingsError(f"{path} is not plain JSON settings, so it was left alone. {advice}") from error


def _write(path: Path, data: Any) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(data, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")
