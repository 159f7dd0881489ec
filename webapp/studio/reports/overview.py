"""What there is to filter by, and the totals that head every report."""

from datetime import datetime

from msgspec import Struct
from sqlalchemy import func, select

from webapp.game.story.milestones import END
from webapp.offloading import taking_turns
from webapp.store.playtest.analytics_tables import editions, runs
from webapp.store.playtest.notes import notes
from webapp.store.playtest.publications import publications
from webapp.store.playtest.start_links import labels, testers
from webapp.studio.reports.filters import COUNTED, ReportFilter, active_since, as_datetime

MOODS = ("", "Cross", "Bored", "Puzzled", "Happy", "Thrilled")  # by a note's number, as in the shipped text.json


class ContentVersion(Struct):
    version: str
    since: datetime
    publication: int | None
    message: str


class Overview(Struct):
    labels: list[str]
    versions: list[ContentVersion]
    players: int
    copies: int  # shared or loaded, which are in no figure
    playing: int
    finished: int
    active_minutes: int
    notes: int
    notes_to_do: int
    last_change: int  # the time of the latest record, by which the page knows when to ask for a report again


class NoteRecord(Struct):
    written: datetime
    nickname: str
    label: str
    mood: int | None
    words: str
    place: str
    screen: str
    version: str
    done: bool
    mood_word: str = ""


def overview(filters: ReportFilter) -> Overview:
    count = func.count()
    totals = select(
        count.filter(COUNTED),
        count.filter(~COUNTED),
        count.filter(runs.c.seen >= active_since()),
        count.filter(COUNTED, runs.c.milestone == END),
        func.sum(runs.c.active).filter(COUNTED),
        func.coalesce(func.max(runs.c.seen), 0),
    )
    [(players, copies, playing, finished, active, seen)] = filters.fetch(totals.where(*filters.players()))
    [(written, to_do)] = filters.fetch(
        select(count, count.filter(~notes.c.done)).select_from(notes).where(*filters.conditions(notes))
    )
    names = [name for [name] in filters.fetch(select(labels.c.name).order_by(labels.c.created.desc()))]
    minutes = round(int(active or 0) / 60_000)
    return Overview(names, versions(filters), players, copies, playing, finished, minutes, written, to_do, seen)


def versions(filters: ReportFilter) -> list[ContentVersion]:
    """Each publication, and each other version that was played. The oldest comes first."""
    published = filters.fetch(select(*publications.c["content", "created", "id", "message"]))
    found = [
        ContentVersion(version, as_datetime(made), number, message) for version, made, number, message in published
    ]
    played = select(editions.c.content, func.min(editions.c.seen)).group_by(editions.c.content)
    unpublished = filters.fetch(played.where(editions.c.content.not_in(select(publications.c.content))))
    found += [ContentVersion(version, as_datetime(seen), None, "") for version, seen in unpublished]
    return sorted(found, key=lambda each: (each.since, each.publication or 0))


def note_records(filters: ReportFilter) -> list[NoteRecord]:
    told = notes.c["created", "label", "mood", "words", "place", "width", "height", "content", "done"]
    query = select(*told, testers.c.nickname).outerjoin(testers, testers.c.game == notes.c.game)
    return [
        NoteRecord(
            written=as_datetime(row.created),
            nickname=row.nickname or "",
            label=row.label or "",
            mood=row.mood or None,
            words=row.words,
            place=row.place,
            screen=f"{row.width}x{row.height}",
            version=row.content,
            done=row.done,
            mood_word=MOODS[row.mood],
        )
        for row in taking_turns(filters.fetch(query.where(*filters.conditions(notes)).order_by(notes.c.id.desc())))
    ]
