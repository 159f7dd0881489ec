"""Deletes old publications, and the files that no publication names."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from msgspec import json
from sqlalchemy import Engine, exists, func, select

from webapp.store.db.batches import batches
from webapp.store.playtest.notes import notes
from webapp.store.playtest.publications import publications, published_files, venues

ALWAYS_KEPT = 20
LIFE = timedelta(days=90)
UPLOAD_LIFE = timedelta(days=1)  # of a file whose publication may still be on its way


def prune_publications(engine: Engine, now: datetime) -> Iterator[None]:
    """Only the oldest go, since going back to a publication needs the renamings of all the later ones."""
    number = publications.c.id
    is_needed = (
        (publications.c.created > now - LIFE)
        | number.in_(select(number).order_by(number.desc()).limit(ALWAYS_KEPT).correlate(None))
        | number.in_(select(venues.c.publication))
        | publications.c.content.in_(select(notes.c.content))
    )
    with engine.connect() as connection:
        first_kept = connection.scalar(select(func.min(number)).where(is_needed)) or 0
        numbers = connection.scalars(select(number).order_by(number)).all()
    named: set[str] = set()
    for each in numbers:
        with engine.begin() as connection:
            if each < first_kept:  # unless a server has just gone back to it
                connection.execute(
                    publications.delete().where(number == each, ~exists().where(venues.c.publication <= each))
                )
            named.update(
                json.decode(connection.scalar(select(publications.c.files).where(number == each)) or b"{}").values()
            )
        yield
    yield from _prune_files(engine, named, now - UPLOAD_LIFE)


def _prune_files(engine: Engine, named: set[str], before: datetime) -> Iterator[None]:
    is_old = published_files.c.stored < before.timestamp()
    for batch in batches(engine, published_files):
        with engine.connect() as connection:
            unnamed = set(connection.scalars(select(published_files.c.hash).where(batch))) - named
        yield
        for digest in unnamed:  # one at a time, as each may be megabytes
            with engine.begin() as connection:
                connection.execute(published_files.delete().where(published_files.c.hash == digest, is_old))
            yield
