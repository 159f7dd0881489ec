"""Brings a PO file up to date with a game's phrases, and never discards a translator's work."""

import json
import re
from difflib import get_close_matches
from functools import partial
from pathlib import Path

from babel.messages import Catalog as BabelCatalog
from babel.messages.pofile import escape

from webapp.catalog.editing.json_writer import save
from webapp.catalog.loading.loader import Catalog
from webapp.catalog.translation.languages import language_files, tag_of
from webapp.catalog.translation.phrases import Phrase, file_by_file, reword, reword_interface
from webapp.catalog.translation.po import Message, PoFile, format_po, parse_po, without_repeats

HEADER = ("", "")  # its key


def phrases_of(catalog: Catalog) -> list[Phrase]:
    found: list[Phrase] = []

    def note(phrase: Phrase) -> str:
        found.append(phrase)
        return phrase.text

    file_by_file(catalog.content, partial(reword, note))
    reword_interface(catalog.text, catalog.sources, note)
    return found


def update_language(folder: Path, catalog: Catalog, language: str) -> tuple[Path, list[Message]]:
    """Writes a language's PO file. Returns its path, and its entry for each of the game's texts."""
    tag = tag_of(language)
    file = language_files(catalog.sources).get(tag, f"languages/{language}.po")
    po = parse_po(file, catalog.sources[file].text if file in catalog.sources else "")
    known = {message.key: message for message in without_repeats(po.messages)}
    header = _in_utf8(known.pop(HEADER) if HEADER in known else _new_header(catalog, tag))
    translated = {message.text.lower(): message for message in known.values() if message.translated}

    current = []
    for key, references in _references(catalog).items():
        message = known.pop(key) if key in known else _guess(*key, translated)
        current.append(message.changed(comments=(*_unplaced(message), *references), obsolete=False, written=()))
    gone = (message.changed(comments=_unplaced(message), obsolete=True) for message in known.values())
    kept = [message for message in gone if message.translated or message.comments]

    (folder / file).parent.mkdir(exist_ok=True)
    save(folder / file, format_po(PoFile([header, *current, *kept], po.last_comments)).encode())
    return folder / file, current


def _new_header(catalog: Catalog, tag: str) -> Message:
    advice = "# Keep {placeholders} as they are. Lines and letters may hold markup: [gold]word[/], [pause]."
    blank = BabelCatalog(tag.replace("-", "_"), project=catalog.text["title"])
    blank.version = blank.msgid_bugs_address = blank.last_translator = blank.language_team = ""
    fields = "".join(f"{name}: {value.strip()}\n" for name, value in blank.mime_headers)
    return Message(*HEADER, {"msgstr": fields}, (advice,))


def _in_utf8(header: Message) -> Message:
    """Makes the header declare UTF-8, which is how the file was read whatever it claimed."""
    strings = {
        keyword: re.sub(r"(?i)charset=(?!utf-8)[\w-]+", "charset=utf-8", fields)
        for keyword, fields in header.strings.items()
    }
    return header.changed(strings=strings, obsolete=False)


def _references(catalog: Catalog) -> dict[tuple[str, str], list[str]]:
    """The comments that say where each text is, by its context and words."""
    references: dict[tuple[str, str], list[str]] = {}
    for phrase in phrases_of(catalog):
        written = catalog.sources[phrase.file].text if phrase.file in catalog.sources else ""
        before, found, _ = written.partition(json.dumps(phrase.text, ensure_ascii=False)[1:])
        line = before.count("\n") + 1
        file = f"\u2068{phrase.file}\u2069" if " " in phrase.file else phrase.file  # gettext's quotes for a name
        comment = f"#: {file}:{line}" if found else f"#: {file}"
        if comment not in references.setdefault((phrase.context, phrase.text), []):
            references[phrase.context, phrase.text].append(comment)
    return references


def _unplaced(message: Message) -> tuple[str, ...]:
    return tuple(line for line in message.comments if not line.startswith("#:"))


def _guess(context: str, text: str, translated: dict[str, Message]) -> Message:
    """A new entry, with the translation of the nearest text if there is one."""
    for match in get_close_matches(text.lower(), translated, 1):
        nearest = translated[match]
        notes = (line for line in nearest.comments if not line.startswith(("#,", "#|")))
        return Message(context, text, nearest.strings, (*notes, "#, fuzzy", f"#| msgid {escape(nearest.text)}"))
    return Message(context, text, {"msgstr": ""})
