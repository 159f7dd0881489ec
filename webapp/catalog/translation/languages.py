"""Translates a game's content and interface with the files in languages/."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, partial
from pathlib import PurePosixPath
from typing import Any

from babel import Locale, UnknownLocaleError
from babel.core import get_global
from marshmallow import ValidationError
from msgspec import Struct

from webapp.catalog.loading.markup import parse_spans
from webapp.catalog.loading.source_files import SourceFile, once_per_source
from webapp.catalog.problems import Problem, problem_at
from webapp.catalog.schemas.fields import unknown
from webapp.catalog.translation.phrases import Phrase, file_by_file, reword, reword_interface
from webapp.catalog.translation.po import PoEntry
from webapp.game.content import Content
from webapp.game.story.speech import HERO_NAME


def language_files(files: Iterable[str]) -> dict[str, str]:
    """Each PO file, by its language's tag as browsers write it."""
    return {tag_of(PurePosixPath(file).stem): file for file in files if file.endswith(".po")}


def tag_of(written: str) -> str:
    language, *rest = re.split("[-_]", written)
    return "-".join([language.lower(), *(part.title() if len(part) == 4 else part.upper() for part in rest)])


def _subtags(tag: str) -> list[str]:
    """A tag's parts, with its likely script and region filled in."""
    locale = tag.replace("-", "_")
    return str(get_global("likely_subtags").get(locale, locale)).split("_")


@cache
def own_name(tag: str) -> str:
    """A language's name in that language."""
    try:
        name = Locale.parse(tag, sep="-").display_name or tag
    except (UnknownLocaleError, ValueError):
        return tag
    return name[0].upper() + name[1:]


class Translation(Struct, frozen=True):
    content: Content
    text: dict[str, str]
    faults: list[Problem]


class Languages:
    """The languages that a folder can be played in. Each is translated when first asked for."""

    def __init__(self, content: Content, text: dict[str, str], sources: Mapping[str, SourceFile]) -> None:
        self.original = tag_of(content.game.language)
        self._content, self._text, self._sources = content, text, sources
        self._files = {tag: file for tag, file in language_files(sources).items() if tag != self.original}
        self._made: dict[str, Translation] = {}

    @property
    def tags(self) -> list[str]:
        return [self.original, *sorted(self._files)]

    def nearest(self, wish: str) -> str | None:
        """The offered language that best matches a tag's language, script and region: zh-Hant for zh-TW."""
        wanted = _subtags(tag_of(wish))
        kin = (tag for tag in self.tags if tag.partition("-")[0] == wanted[0])
        return max(kin, key=lambda tag: len({*_subtags(tag)} & {*wanted}), default=None)

    def translation(self, tag: str) -> Translation | None:
        if tag in self._files and tag not in self._made:
            translator = _translator_of(self._sources[self._files[tag]])
            faults: set[Problem] = set()
            content = file_by_file(self._content, partial(translator.translate, faults))
            text = reword_interface(self._text, self._sources, partial(translator.say, faults))
            self._made[tag] = Translation(content, text, sorted(faults))
        return self._made.get(tag)

    def faults(self) -> list[Problem]:
        return [fault for tag in self._files if (made := self.translation(tag)) for fault in made.faults]


class _Translator:
    """Applies one PO file. A missing or broken entry keeps the original, and a broken one joins `faults`."""

    def __init__(self, source: SourceFile) -> None:
        self._file, self._lines = source.file, source.text.split("\n")
        self._entries: dict[tuple[str, str], PoEntry] = {(entry.context, entry.text): entry for entry in source.data}
        self._done: dict[str, tuple[Any, Any, set[Problem]]] = {}

    def translate(self, faults: set[Problem], file: str, built: Any) -> Any:
        """Translates what a file was built into, cached until the file is built again."""
        if file not in self._done or self._done[file][0] is not built:
            found: set[Problem] = set()
            self._done[file] = built, reword(partial(self.say, found), file, built), found
        _, translated, found = self._done[file]
        faults |= found
        return translated

    def say(self, faults: set[Problem], phrase: Phrase) -> str:
        if (entry := self._entries.get((phrase.context, phrase.text))) is None:
            return phrase.text
        try:
            _check(phrase, entry.translation)
        except ValidationError as error:
            line = next(n for n in range(entry.line, len(self._lines) + 1) if "msgstr" in self._lines[n - 1][:10])
            faults.add(problem_at(self._file, self._lines, line, len('msgstr "'), str(error)))
            return phrase.text
        return entry.translation


_translator_of = once_per_source(_Translator)


def _check(phrase: Phrase, translation: str) -> None:
    offered = _placeholders(phrase.text) | ({HERO_NAME} if phrase.addressed else set())
    if strays := _placeholders(translation) - offered:
        raise ValidationError(unknown("placeholder", min(strays), offered))
    if phrase.marked and not parse_spans(translation):
        raise ValidationError("has markup but no words")


def _placeholders(words: str) -> set[str]:
    return set(re.findall(r"\{[^{}]*\}", words))
