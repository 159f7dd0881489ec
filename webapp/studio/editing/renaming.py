"""Gives something a new id: in its files' names, in every mention, and in aliases.json."""

import json
import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from shutil import copytree, ignore_patterns
from tempfile import TemporaryDirectory
from typing import Any

from webapp.catalog.editing.json_writer import rewrite, save
from webapp.catalog.editing.references import Mention
from webapp.catalog.loading.aliases import ALIASES
from webapp.catalog.loading.file_listing import ending_of, kind_and_id
from webapp.catalog.loading.loader import Catalog, Loader
from webapp.catalog.problems import ContentError
from webapp.catalog.translation.po import decode_po
from webapp.game.content import Content
from webapp.game.saves.aliases import STEP, fingerprints
from webapp.studio.editing.po_renaming import PoRenamer
from webapp.studio.editing.rename_rules import Rename, RenameError
from webapp.studio.editing.translating import phrases_of


@dataclass
class FileChanges:
    edits: dict[str, str]  # each file's new text, by its old path
    moves: dict[str, str]

    def write(self, folder: Path) -> None:
        """Writes and moves the files, and undoes it all if any step fails."""
        before = {file: (folder / file).read_bytes() for file in self.edits if (folder / file).exists()}
        written, moved = [], []
        try:
            for file, text in self.edits.items():
                save(folder / file, text.encode())
                written.append(file)
            for old, new in self.moves.items():
                moved.append(((folder / old).rename(folder / new), folder / old))
        except BaseException:
            for path, origin in moved:
                path.rename(origin)
            for file in written:
                save(folder / file, before[file]) if file in before else (folder / file).unlink()
            raise


def plan(folder: Path, catalog: Catalog, rename: Rename) -> FileChanges:
    """Works out a rename's changes. A trial on a copy shows that it loads, and which steps' marks change."""

    def written(file: str) -> str:
        body = (folder / file).read_bytes()
        return decode_po(body) if file.endswith(".po") else body.decode()

    edits = {file: rewrite(written(file), data) for file, data in _mentions_renamed(catalog, rename).items()}
    if rename.kind == "prop":
        sheets = (file for file in catalog.sources if (kind_and_id(file)[0], ending_of(file)) == ("sheet", ".svg"))
        edits |= {file: _prop_renamed(written(file), rename) for file in sheets}
    stems = {file: rename.new + kind_and_id(file)[1].removeprefix(rename.old) for file in rename.files}  # keeps a mood
    moves = {file: str(PurePosixPath(file).with_stem(stem)) for file, stem in stems.items()}
    after = _trial_load(folder, catalog, FileChanges(edits, moves))

    po_renamer = PoRenamer(rename, moves, {key for phrase in phrases_of(after) for key in phrase.keys})
    edits |= {file: po_renamer.rewrite(file, written(file)) for file in catalog.sources if file.endswith(".po")}
    edits = {file: text for file, text in edits.items() if text != written(file)}

    source = catalog.sources.get(ALIASES)
    marks = _changed_marks(catalog.content, after.content, rename)
    aliases = _with_aliases(source.data if source else {}, rename, marks)
    text = rewrite(written(ALIASES), aliases) if source else json.dumps(aliases, indent=2, ensure_ascii=False) + "\n"
    # The aliases go first, so that a running game never meets the new id without them.
    return FileChanges({ALIASES: text} | edits, moves)


def _trial_load(folder: Path, before: Catalog, changes: FileChanges) -> Catalog:
    with TemporaryDirectory() as scratch:
        copy = copytree(folder, Path(scratch) / "content", ignore=ignore_patterns(".*"))
        changes.write(copy)
        try:
            return Loader(copy).draft().finished_without_loss(before)
        except ContentError as error:
            first = error.problems[0]
            raise RenameError(f"that would break {first.file}:{first.line}: {first.message}") from error


def _mentions_renamed(catalog: Catalog, rename: Rename) -> dict[str, Any]:
    changed: dict[str, Any] = {}
    # The deepest go first, since a renamed key changes the path of all that is under it.
    for mention in sorted(filter(rename.touches, catalog.mentions), key=lambda mention: -len(mention.where)):
        if mention.where and mention.file.endswith(".json"):
            if mention.file not in changed:
                changed[mention.file] = json.loads(catalog.sources[mention.file].text)
            _rename_at(changed[mention.file], mention, rename)
    return changed


def _rename_at(data: Any, mention: Mention, rename: Rename) -> None:
    *path, last = mention.where
    for step in path:
        data = data[step]
    word: str = str(last) if mention.is_key else data[last]
    old, new = rename.old, rename.new
    if mention.kind == "node" and word != mention.id:  # written without its map
        if rename.kind == "map":
            return
        old, new = old.partition("/")[2], new.partition("/")[2]
    if mention.is_key:
        entries = {new if key == last else key: value for key, value in data.items()}
        data.clear()
        data.update(entries)
    elif mention.kind in ("counter", "item") and word != old:
        data[last] = rename.in_values(word)
    else:
        data[last] = word.replace(old, new, 1)  # an id comes first in a line, in `map/node` and in `prop:tint`


def _prop_renamed(sheet: str, rename: Rename) -> str:
    use = rf"""(\sid\s*=\s*["']|href\s*=\s*["']#|url\(#){re.escape(rename.old)}(?=["')])"""
    return re.sub(use, lambda found: found[1] + rename.new, sheet)


def _changed_marks(before: Content, after: Content, rename: Rename) -> dict[str, str]:
    marks: dict[str, str] = {}
    for name, scene in before.scenes.items():
        successor = after.scenes[rename.new if (rename.kind, rename.old) == ("scene", name) else name]
        marks |= zip(fingerprints(scene), fingerprints(successor), strict=True)
    return {old: new for old, new in marks.items() if old != new}


def _with_aliases(written: dict[str, Any], rename: Rename, marks: dict[str, str]) -> dict[str, Any]:
    aliases = dict(written)
    if rename.kind == "map" and "node" in aliases:
        on_map = re.compile(f"^{re.escape(rename.old)}(?=/)")
        aliases["node"] = {on_map.sub(rename.new, a): on_map.sub(rename.new, b) for a, b in aliases["node"].items()}
    for kind, fresh in (rename.kind, {rename.old: rename.new}), (STEP, marks):
        chained = {old: fresh.get(new, new) for old, new in aliases.get(kind, {}).items()} | fresh
        aliases[kind] = {old: new for old, new in chained.items() if old != new}
    return {kind: table for kind, table in aliases.items() if table}
