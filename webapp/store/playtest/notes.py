"""Notes from players to the designer, each with the moment at which it was written.

For reports: `Notes(engine).find(label, content)` lists them and `.count(label, content)` counts them, where an empty
filter lets all through. The studio shows them at `#notes/<label>/<content>`.
"""

from datetime import UTC, datetime
from typing import Annotated

from msgspec import Meta, Struct, json
from sqlalchemy import Boolean, Column, DateTime, Engine, Integer, LargeBinary, String, Table, func, select
from sqlalchemy.sql import ColumnElement

from webapp.game.commands import Command
from webapp.game.state import State
from webapp.store.db.tables import metadata
from webapp.store.db.upsert import in_utc
from webapp.store.players.saves import SAVE_FORMAT, GameRef, read_state
from webapp.store.playtest.start_links import start_links, testers

LONGEST_NOTE, LONGEST_PLACE, MOST_COMMANDS = 500, 200, 20
PAGE = 100  # notes

notes = Table(
    "notes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("player", String(32), nullable=False, index=True),
    Column("game", String(64), nullable=False),
    Column("label", String(60), index=True),
    Column("created", DateTime(timezone=True), nullable=False),
    Column("mood", Integer, nullable=False),  # from 1, the worst, to 5; 0 if none was picked
    Column("words", String(LONGEST_NOTE), nullable=False),
    Column("content", String(16), nullable=False),  # its hash
    Column("place", String(LONGEST_PLACE), nullable=False),  # in words
    Column("width", Integer, nullable=False),
    Column("height", Integer, nullable=False),
    Column("commands", LargeBinary, nullable=False),  # as JSON, the oldest first
    Column("format", Integer, nullable=False),
    Column("state", LargeBinary, nullable=False),
    Column("done", Boolean, nullable=False),
    Column("link", String(16), index=True),  # that the game is a copy of
)

Pixels = Annotated[int, Meta(ge=0, le=30_000)]


class NoteRequest(Struct, frozen=True, forbid_unknown_fields=True):
    """The part of a note that comes from the player's browser."""

    words: Annotated[str, Meta(max_length=LONGEST_NOTE)] = ""
    mood: Annotated[int, Meta(ge=0, le=5)] = 0
    width: Pixels = 0
    height: Pixels = 0
    commands: Annotated[tuple[Command, ...], Meta(max_length=MOST_COMMANDS)] = ()
    link: Annotated[str, Meta(pattern=r"^[\w-]{1,16}\Z")] | None = None  # that their game is a copy of


class Note(Struct, frozen=True):
    id: int
    created: datetime
    nickname: str | None
    label: str | None
    mood: int
    words: str
    content: str
    place: str
    width: int
    height: int
    commands: list[dict[str, str | int]]
    done: bool


class NoteCount(Struct, frozen=True):
    total: int
    done: int


def note_origin(note: int) -> str:
    """Returns the `parent` of a link that visits a note's moment."""
    return f"note-{note}"


class Notes:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    def add(self, ref: GameRef, note: NoteRequest, content: str, place: str, state: State) -> None:
        adding = notes.insert().values(
            player=ref.player,
            game=ref.game,
            label=select(start_links.c.label).where(start_links.c.link == ref.link).scalar_subquery(),
            created=datetime.now(UTC),
            mood=note.mood,
            words=note.words,
            content=content,
            place=place[:LONGEST_PLACE],
            width=note.width,
            height=note.height,
            commands=json.encode(note.commands),
            format=SAVE_FORMAT,
            state=json.encode(state),
            done=False,
            link=ref.link,
        )
        with self.engine.begin() as connection:
            connection.execute(adding)

    def find(self, label: str = "", content: str = "", *, before: int = 0, limit: int | None = PAGE) -> list[Note]:
        """Returns notes, the newest first. `before` is the id of the last note on the previous page."""
        shown = (column for column in notes.c if column.name in Note.__struct_fields__)
        query = select(*shown, testers.c.nickname).outerjoin(testers, testers.c.game == notes.c.game)
        query = query.where(*_matching(label, content), *([notes.c.id < before] if before else []))
        with self.engine.connect() as connection:
            rows = connection.execute(query.order_by(notes.c.id.desc()).limit(limit)).mappings()
            return [
                Note(**{**row, "created": in_utc(row["created"]), "commands": json.decode(row["commands"])})
                for row in rows
            ]

    def count(self, label: str = "", content: str = "") -> NoteCount:
        query = select(func.count(notes.c.id), func.count().filter(notes.c.done)).where(*_matching(label, content))
        with self.engine.connect() as connection:
            return NoteCount(*connection.execute(query).one())

    def versions(self) -> list[str]:
        """The content hashes that notes were written under, the latest first."""
        query = select(notes.c.content).group_by(notes.c.content).order_by(func.max(notes.c.id).desc())
        with self.engine.connect() as connection:
            return list(connection.scalars(query))

    def mark(self, number: int, done: bool) -> bool:
        """Marks a note as done or not. Returns False if there is no such note."""
        with self.engine.begin() as connection:
            return connection.execute(notes.update().where(notes.c.id == number).values(done=done)).rowcount == 1

    def state_of(self, number: int) -> State | None:
        """Returns the state that a note was written in. It holds the player's dice, so it is for the designer only."""
        with self.engine.connect() as connection:
            row = connection.execute(select(notes.c.format, notes.c.state).where(notes.c.id == number)).first()
        return read_state(row.format, row.state) if row else None


def _matching(label: str, content: str) -> list[ColumnElement[bool]]:
    return [column == wanted for column, wanted in ((notes.c.label, label), (notes.c.content, content)) if wanted]
