"""Finds lines and quips that are too long for their bubbles."""

from collections.abc import Iterator

from webapp.catalog.loading.loader import Catalog
from webapp.catalog.loading.markup import LINE, parse_spans
from webapp.catalog.loading.source_files import Finding, Where, walk
from webapp.catalog.review.loops import written_at
from webapp.game.story.plurals import in_category
from webapp.game.story.script import Prompt
from webapp.game.story.speech import NO_SPEAKER, Span

LONGEST_LINE = 90
LONGEST_QUIP = 50


def _lines(catalog: Catalog) -> Iterator[tuple[str, Where, tuple[Span, ...]]]:
    """Each line with its file and path: first those that have a speaker, then narration."""
    for mention in catalog.mentions:
        if mention.kind in ("actor", "character", "enemy") and mention.where and not mention.is_key:
            parts = LINE.fullmatch(catalog.sources[mention.file].at(mention.where))
            if parts and parts[0] != mention.id:
                yield mention.file, mention.where, parse_spans(in_category(parts[3], "other"))
    for name, scene in catalog.content.scenes.items():
        for index, step in enumerate(scene.steps):
            for line in step.lines if isinstance(step, Prompt) else ():
                if line.speaker == NO_SPEAKER:
                    yield *written_at(catalog, name, index), line.spans


def long_lines(catalog: Catalog) -> Iterator[Finding]:
    for file, where, spans in _lines(catalog):
        if (length := sum(len(span.text) for span in spans)) > LONGEST_LINE:
            yield file, where, f"this line is long, at {length} characters; keep to {LONGEST_LINE}, or split it in two"

    for name in catalog.content.enemies:
        source = catalog.source_of("enemy", name)
        for where, quip in walk(source.data):
            is_quip = (where[:1] == ("quips",) and "note" not in where) or where[::2] == ("phases", "says")
            if is_quip and isinstance(quip, str) and len(quip) > LONGEST_QUIP:
                message = f"this quip is long, at {len(quip)} characters; keep to {LONGEST_QUIP}, since it soon fades"
                yield source.file, where, message
