"""Applies one PO file to a game's phrases."""

import re
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from marshmallow import ValidationError

from webapp.catalog.loading.markup import parse_line
from webapp.catalog.loading.source_files import SourceFile
from webapp.catalog.problems import Problem, problem_at
from webapp.catalog.translation.phrases import Phrase, reword
from webapp.catalog.translation.placeholders import check_placeholders, placeholders
from webapp.catalog.translation.po import PoEntry
from webapp.catalog.translation.text_checks import check_text
from webapp.game.story.plurals import deciding_number
from webapp.game.story.speech import HERO_NAME


class Translator:
    """Translates phrases. A missing or broken entry keeps the original, and a broken one is added to `faults`."""

    def __init__(self, source: SourceFile) -> None:
        self._file, self._lines = source.file, source.text.split("\n")
        entries: list[PoEntry] = source.data
        self._entries = {(entry.context, entry.plural): entry for entry in entries if entry.plural}
        self._entries |= {(entry.context, entry.text): entry for entry in entries}
        self._done: dict[str, tuple[Any, Any, set[Problem]]] = {}

    def translate(self, faults: set[Problem], file: str, built: Any) -> Any:
        """Translates what a file was built into, cached until the file is built again."""
        if file not in self._done or self._done[file][0] is not built:
            found: set[Problem] = set()
            language = PurePosixPath(self._file).stem
            self._done[file] = built, reword(partial(self.say, found), file, built, language), found
        _, translated, found = self._done[file]
        faults |= found
        return translated

    def say(self, faults: set[Problem], phrase: Phrase) -> str:
        return self.find(faults, phrase) or phrase.text

    def find(self, faults: set[Problem], phrase: Phrase) -> str | None:
        """The phrase's translation, if the file has one that can be shown, even with something in it shown raw."""
        entry = next((self._entries[key] for key in phrase.keys if key in self._entries), None)
        if entry is None or (translation := _with_forms(phrase, entry)) is None:
            return None
        try:
            _check_usable(phrase, translation)
        except ValidationError as error:
            faults.add(self._fault(entry, error))
            return None
        try:
            check_text(phrase, translation)
        except ValidationError as error:
            faults.add(self._fault(entry, error))
        return translation

    def _fault(self, entry: PoEntry, error: ValidationError) -> Problem:
        line = next(n for n in range(entry.line, len(self._lines) + 1) if "msgstr" in self._lines[n - 1][:10])
        return problem_at(self._file, self._lines, line, len('msgstr "'), str(error))


def _with_forms(phrase: Phrase, entry: PoEntry) -> str | None:
    """An entry as one text. Plural forms follow the original's number, and are of no use if it has none."""
    if len(set(entry.forms.values())) == 1:
        return entry.forms["other"]
    numbers = (name for name in re.findall(r"\{([^{}]+)\}", phrase.text) if f"{{{name}}}" != HERO_NAME)
    number = deciding_number(phrase.text) or next(numbers, None)
    return number and "{" + number + "".join(f"|{category}:{words}" for category, words in entry.forms.items()) + "}"


def _check_usable(phrase: Phrase, translation: str) -> None:
    check_placeholders(translation, placeholders(phrase.text) | ({HERO_NAME} if phrase.addressed else set()))
    if phrase.marked and not parse_line(phrase.context, translation, None).spans:
        raise ValidationError("has markup but no words")
