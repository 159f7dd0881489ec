"""Finds placeholders and markup that would be shown raw. They are faults, so that older folders still load."""

from collections.abc import Collection, Iterator, Mapping
from functools import partial

from marshmallow import ValidationError

from webapp.catalog.loading.loader import Catalog
from webapp.catalog.loading.source_files import Finding, SourceFile, Where, walk
from webapp.catalog.schemas.fields import unknown
from webapp.catalog.translation.phrases import Phrase, file_by_file, reword, reword_interface
from webapp.catalog.translation.text_checks import check_text
from webapp.game.story.speech import ID_KINDS, NUMBERED_ID


def raw_texts(catalog: Catalog, *, whole: bool) -> Iterator[Finding]:
    """Unless `whole`, ids are not checked, since a broken file may define them."""
    counters = {mention.id for mention in catalog.mentions if mention.kind == "counter" and mention.defines}
    ids: Mapping[str, Collection[str]] = {"counter": counters, "item": catalog.content.items} if whole else {}
    for phrase in _suspects(catalog):
        try:
            check_text(phrase, phrase.text)
            _check_ids(phrase.text, ids)
        except ValidationError as error:
            file = catalog.real_path(phrase.file)
            yield file, _place_of(catalog.sources[file], phrase.text), str(error)


def _suspects(catalog: Catalog) -> list[Phrase]:
    found: list[Phrase] = []

    def note(phrase: Phrase) -> str:
        if any(sign in phrase.text for sign in "[{<") and catalog.real_path(phrase.file) in catalog.sources:
            found.append(phrase)
        return phrase.text

    file_by_file(catalog.content, partial(reword, note))
    identity = catalog.content.game.identity  # which is among the interface's texts, but is written in game.json
    reword_interface({key: words for key, words in catalog.text.items() if key not in identity}, catalog.sources, note)
    for key, words in identity.items():
        note(Phrase(f"interface {key}", words, "game.json"))
    return found


def _check_ids(words: str, ids: Mapping[str, Collection[str]]) -> None:
    for prefix, name in NUMBERED_ID.findall(words):
        if (kind := ID_KINDS[prefix]) in ids and name not in ids[kind]:
            raise ValidationError(f"{{{prefix}:{name}}} has an {unknown(kind, name, ids[kind])}")


def _place_of(source: SourceFile, words: str) -> Where:
    """Where a text is written. A line has its speaker before it."""
    texts = (
        (where, value) for where, value in walk(source.meaning) if isinstance(value, str) and "note" not in where[-1:]
    )
    return next((where for where, value in texts if value.rstrip().endswith(words.rstrip())), ())
