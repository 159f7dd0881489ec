"""The languages that a game can be played in: those of its files in languages/, and those of the interface."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial

from msgspec import Struct

from webapp.catalog.loading.source_files import SourceFile, once_per_source
from webapp.catalog.problems import Problem
from webapp.catalog.translation.interface_texts import catalogue_for, interface_translator, shipped_text
from webapp.catalog.translation.phrases import Phrase, file_by_file, reword_interface
from webapp.catalog.translation.tags import (
    INTERFACE_LANGUAGES,
    SAME_LANGUAGE,
    UNDERSTOOD,
    language_files,
    nearest,
    tag_of,
)
from webapp.catalog.translation.translator import Translator
from webapp.game.content import Content
from webapp.offloading import in_thread

MOST_WISHES = 12  # of a browser's languages that are looked at

_translator_of = once_per_source(Translator)


class Translation(Struct, frozen=True):
    content: Content
    text: dict[str, str]
    faults: list[Problem]
    by_model: bool  # some of `text` is from the interface's catalogues, which a model translated


class Languages:
    """The languages that a folder can be played in. Each is translated when first asked for."""

    def __init__(self, content: Content, text: dict[str, str], sources: Mapping[str, SourceFile]) -> None:
        self.original = tag_of(content.game.language)
        self._content, self._text, self._sources = content, text, sources
        self._files = {tag: file for tag, file in language_files(sources).items() if tag != self.original}
        self._made: dict[str, Translation | None] = {}
        self.of_story = (self.original, *sorted(self._files))

    @cached_property
    def of_interface(self) -> tuple[str, ...]:
        """The languages that only the interface is in. There are none if the folder has reworded most of it."""
        if len(self._text.items() & shipped_text().items()) < len(self._text) / 2:
            return ()
        taken = {catalogue_for(tag) for tag in self.of_story}
        return tuple(tag for tag in INTERFACE_LANGUAGES if tag not in taken)

    @property
    def tags(self) -> tuple[str, ...]:
        return self.of_story + self.of_interface

    def best_for(self, wishes: Sequence[str]) -> str:
        """The language for a browser that lists these, best first.

        One that the story is in comes first, wherever it is listed, since hints name the attacks and buttons. Only
        those who list none get the interface in one language and the story in another.
        """
        matches = (
            nearest(tag_of(wish), offered, distance)
            for offered in (self.of_story, self.of_interface)
            for distance in (SAME_LANGUAGE, UNDERSTOOD)
            for wish in wishes[:MOST_WISHES]
        )
        return next(filter(None, matches), self.original)

    def translation(self, tag: str) -> Translation | None:
        """The game in a language, or None if that is the game as it is written."""
        if tag not in self._made and (tag in self.of_story or tag in self.of_interface):
            self._made[tag] = self._translate(tag)
        return self._made.get(tag)

    @property
    def in_use(self) -> list[str]:
        return list(self._made)

    def prepare(self, *tags: str) -> None:
        """Translates without holding up the server, as `translation` would. Never call it inside a transaction."""
        for tag in tags:
            if tag not in self._made and tag != self.original:
                in_thread(self.translation, tag)

    def is_by_model(self, tag: str) -> bool:
        return bool((made := self.translation(tag)) and made.by_model)

    def faults(self) -> list[Problem]:
        return [fault for tag in self._files if (made := self.translation(tag)) for fault in made.faults]

    def _translate(self, tag: str) -> Translation | None:
        own = _translator_of(self._sources[self._files[tag]]) if tag in self._files else None
        interface = interface_translator(tag)
        if not (own or interface):
            return None
        faults: set[Problem] = set()
        borrowed: list[Phrase] = []

        def say(phrase: Phrase) -> str:
            if own and (words := own.find(faults, phrase)):
                return words
            if interface and (words := interface.find(set(), phrase)):
                borrowed.append(phrase)
                return words
            return phrase.text

        content = file_by_file(self._content, partial(own.translate, faults)) if own else self._content
        text = reword_interface(self._text, self._sources, say)
        return Translation(content, text, sorted(faults), bool(borrowed))
