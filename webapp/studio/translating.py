"""Brings a PO file up to date with a game's phrases."""

import json
from functools import partial
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog as PoFile
from babel.messages.pofile import write_po

from webapp.catalog.languages import language_files, tag_of
from webapp.catalog.loader import Catalog
from webapp.catalog.phrases import Phrase, file_by_file, reword, reword_interface
from webapp.catalog.po import parse_po
from webapp.catalog.rewriting import save


def phrases_of(catalog: Catalog) -> list[Phrase]:
    found: list[Phrase] = []

    def note(phrase: Phrase) -> str:
        found.append(phrase)
        return phrase.text

    file_by_file(catalog.content, partial(reword, note))
    reword_interface(catalog.text, catalog.sources, note)
    return found


def update_language(folder: Path, catalog: Catalog, language: str) -> tuple[Path, PoFile]:
    tag = tag_of(language)
    file = language_files(catalog.sources).get(tag, f"languages/{language}.po")
    po = parse_po(file, catalog.sources[file].text) if file in catalog.sources else _blank(catalog, tag)
    _merge(po, _template(catalog))
    (folder / file).parent.mkdir(exist_ok=True)
    save(folder / file, po_bytes(po))
    return folder / file, po


def po_bytes(po: PoFile) -> bytes:
    po.charset = "utf-8"
    for message in [*po, *po.obsolete.values()]:
        # Babel takes "50% chance" for a format, and editors would then refuse a good translation.
        message.flags -= {"python-format", "python-brace-format"}
    write_po(written := BytesIO(), po, width=0, include_previous=True)
    return written.getvalue()


def _blank(catalog: Catalog, tag: str) -> PoFile:
    advice = "# Keep {placeholders} as they are. Lines and letters may hold markup: [gold]word[/], [pause]."
    po = PoFile(tag.replace("-", "_"), header_comment=advice, project=catalog.text["title"], fuzzy=False)
    po.version = po.msgid_bugs_address = po.last_translator = po.language_team = ""
    return po


def _template(catalog: Catalog) -> PoFile:
    template = PoFile()
    for phrase in phrases_of(catalog):
        written = catalog.sources[phrase.file].text if phrase.file in catalog.sources else ""
        before, found, _ = written.partition(json.dumps(phrase.text, ensure_ascii=False)[1:])
        line = before.count("\n") + 1 if found else 0
        template.add(phrase.text, locations=[(phrase.file, line)], context=phrase.context)
    return template


def _merge(po: PoFile, template: PoFile) -> None:
    """Babel alone would drop a translation that it took for a near match, and never bring back an obsolete one."""
    for message in po.obsolete.values():
        if not (live := po.get(message.id, message.context)) or not live.string:
            po.delete(message.id, message.context)
            po[message.id] = message
    worked_on = [message for message in po if message.id and (message.string or message.user_comments)]
    po.update(template, update_creation_date=False)
    po.obsolete = {
        (str(message.id), message.context or ""): message
        for message in worked_on
        if not template.get(message.id, message.context)
    }
