"""Brings a PO file up to date with a game's phrases, and never discards a translator's work."""

import json
import re
from collections.abc import Mapping
from difflib import get_close_matches
from functools import partial
from pathlib import Path

from babel.messages import Catalog as BabelCatalog
from babel.messages.pofile import escape

from webapp.catalog.editing.json_writer import save
from webapp.catalog.loading.file_listing import GAME_FILE
from webapp.catalog.loading.inheritance import ExtendedSource
from webapp.catalog.loading.loader import Catalog
from webapp.catalog.translation.gettext_plurals import form_count
from webapp.catalog.translation.interface_texts import interface_phrases
from webapp.catalog.translation.phrases import Phrase, file_by_file, reword, reword_interface
from webapp.catalog.translation.po import Message, PoFile, format_po, header_of, parse_po, without_repeats
from webapp.catalog.translation.tags import language_files, tag_of
from webapp.game.story.plurals import deciding_number

HEADER = ("", "")  # its key


def phrases_of(catalog: Catalog) -> list[Phrase]:
    found: list[Phrase] = []

    def note(phrase: Phrase) -> str:
        found.append(phrase)
        return phrase.text

    file_by_file(catalog.content, partial(reword, note))
    reword_interface(catalog.text, catalog.sources, note)
    return found


def update_language(folder: Path, catalog: Catalog, language: str, interface: bool) -> tuple[Path, list[Message]]:
    """Writes a language's PO file. Returns its path, and its entry for each of the game's texts.

    The interface's own texts are left out, unless `interface` is set or the file already translates them.
    """
    tag = tag_of(language)
    file = language_files(catalog.sources).get(tag, f"languages/{language}.po")
    po = parse_po(file, catalog.sources[file].text if file in catalog.sources else "")
    begun = {message.context for message in po.messages if message.translated}
    left_out = set() if interface else {phrase for phrase in interface_phrases() if phrase.context not in begun}
    phrases = [phrase for phrase in phrases_of(catalog) if phrase not in left_out]
    po, current = updated(po, tag, catalog.text["title"], {phrase: _reference(catalog, phrase) for phrase in phrases})
    (folder / file).parent.mkdir(exist_ok=True)
    save(folder / file, format_po(po).encode())
    return folder / file, current


def updated(po: PoFile, tag: str, project: str, phrases: Mapping[Phrase, str]) -> tuple[PoFile, list[Message]]:
    """The file with an entry for each phrase, and those entries. Each maps to the comment that places it, if any."""
    known = {message.key: message for message in without_repeats(po.messages)}
    header = _in_utf8(known.pop(HEADER) if HEADER in known else _new_header(project, tag))
    translated = {message.text.lower(): message for message in known.values() if message.translated}
    forms = form_count(tag, header_of([header]))
    by_plural = {(key[0], each.strings["msgid_plural"]): key for key, each in known.items() if each.plural}

    current: dict[tuple[str, str], Message] = {}
    for phrase, reference in phrases.items():
        singular, plural = phrase.keys
        keys = singular, plural, by_plural.get(plural, singular)
        key = next((key for key in keys if key in current or key in known), singular)
        if key not in current:
            message = known.pop(key) if key in known else _guess(phrase, forms, translated)
            current[key] = message.changed(comments=_unplaced(message), obsolete=False, written=())
        if reference and reference not in current[key].comments:
            current[key] = current[key].changed(comments=(*current[key].comments, reference))
    gone = (message.changed(comments=_unplaced(message), obsolete=True) for message in known.values())
    kept = [message for message in gone if message.translated or message.comments]
    return PoFile([header, *current.values(), *kept], po.last_comments), list(current.values())


def _new_header(project: str, tag: str) -> Message:
    advice = "# Keep {placeholders} as they are. Sentences, but not names, may hold markup: [gold]word[/]."
    blank = BabelCatalog(tag.replace("-", "_"), project=project)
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


def _reference(catalog: Catalog, phrase: Phrase) -> str:
    """The comment that says where a text is written, which may be in a file that the phrase's own extends."""
    is_identity = phrase.context.removeprefix("interface ") in catalog.content.game.identity
    source = catalog.sources.get(GAME_FILE if is_identity else catalog.real_path(phrase.file))
    quoted = json.dumps(phrase.text, ensure_ascii=False)[1:]
    if isinstance(source, ExtendedSource):
        source = next((each for each in source.lineage if quoted in each.text), source)
    file, written = (source.file, source.text) if source else (phrase.file, "")
    before, found, _ = written.partition(quoted)
    line = before.count("\n") + 1
    file = f"\u2068{file}\u2069" if " " in file else file  # gettext's quotes for a name
    return f"#: {file}:{line}" if found else f"#: {file}"


def _unplaced(message: Message) -> tuple[str, ...]:
    return tuple(line for line in message.comments if not line.startswith("#:"))


def _guess(phrase: Phrase, forms: int, translated: dict[str, Message]) -> Message:
    """A new entry, with the translation of the nearest text if there is one."""
    (context, text), (_, plural) = phrase.keys
    nearest = next((translated[match] for match in get_close_matches(text.lower(), translated, 1)), None)
    strings = nearest.strings if nearest else {"msgstr": ""}
    if deciding_number(phrase.text):
        said = nearest.forms if nearest else []
        said += (said[-1:] or [""]) * (forms - len(said))
        strings = {"msgid_plural": plural} | {f"msgstr[{place}]": words for place, words in enumerate(said)}
    if nearest is None:
        return Message(context, text, strings)
    notes = (line for line in nearest.comments if not line.startswith(("#,", "#|")))
    return Message(context, text, strings, (*notes, "#, fuzzy", f"#| msgid {escape(nearest.text)}"))
