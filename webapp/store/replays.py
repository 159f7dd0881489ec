"""Stores the replays of finished fights. See docs/contributors/replays.md."""

import zlib
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from secrets import token_urlsafe
from typing import NamedTuple

from msgspec import DecodeError, Struct, json
from sqlalchemy import (
    Boolean,
    Column,
    ColumnElement,
    Connection,
    DateTime,
    Integer,
    LargeBinary,
    String,
    Table,
    Text,
    bindparam,
    select,
)

from webapp.game.combat.recording import Recording
from webapp.store.db.tables import metadata
from webapp.store.db.upsert import in_utc
from webapp.store.players.saves import GameRef

REPLAY_FORMAT = 1
MOST_UNSHARED = 20  # for each player
UNSHARED_LIFE = timedelta(days=30)

replays = Table(
    "replays",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("player", String(32), nullable=False, index=True),
    Column("game", String(64), nullable=False, index=True),
    Column("created", DateTime(timezone=True), nullable=False),
    Column("shared", Boolean, nullable=False),  # its link has been asked for, so it is never pruned
    Column("foe", Text, nullable=False),
    Column("ending", String(16), nullable=False),  # empty for a duel that counted for nobody
    Column("rounds", Integer, nullable=False),
    Column("format", Integer, nullable=False),
    Column("tape", LargeBinary, nullable=False),  # JSON, deflated
    Column("rival", String(32), index=True),  # the other player, in a duel
    Column("link", String(16), index=True),  # that the game is a copy of
)
_UNSHARED = select(replays.c.id).where(replays.c.player == bindparam("player"), ~replays.c.shared)
_SURPLUS = _UNSHARED.order_by(replays.c.created.desc()).offset(bindparam("most"))
_ADD, _TRIM = replays.insert(), replays.delete().where(replays.c.id.in_(_SURPLUS))


class ReplaySummary(Struct, frozen=True):
    """A replay in a list. It plays at /replay/<id>."""

    id: str
    foe: str
    ending: str
    rounds: int
    created: datetime


class _Files(Struct):
    files: dict[str, str] = {}


class NewReplay(NamedTuple):
    recording: Recording
    ref: GameRef
    shared: bool = False
    rival: str | None = None


def store_replays(connection: Connection, *new: NewReplay) -> list[str]:
    """Stores replays and returns their ids. Past the limit, each player's oldest unshared one is deleted."""
    now, ids, rows = datetime.now(UTC), [token_urlsafe(9) for _ in new], []
    for replay, (recording, ref, shared, rival) in zip(ids, new, strict=True):
        owner = {"player": ref.player, "game": ref.game, "link": GameRef.of(ref.player, ref.game).link}
        rows.append({"id": replay, "created": now, "shared": shared, "rival": rival, **owner, **_columns(recording)})
    if rows:
        connection.execute(_ADD, rows)
        connection.execute(_TRIM, [{"player": each.ref.player, "most": MOST_UNSHARED} for each in new])
    return ids


def replace_recording(connection: Connection, replay: str, recording: Recording) -> None:
    connection.execute(replays.update().where(replays.c.id == replay).values(_columns(recording)))


def _columns(recording: Recording) -> dict[str, object]:
    summary = {"foe": recording.fight.foe.name, "ending": recording.fight.ending or "", "rounds": recording.rounds}
    return {**summary, "format": REPLAY_FORMAT, "tape": zlib.compress(json.encode(recording), level=1)}


def find_recording(connection: Connection, replay: str) -> Recording | None:
    row = connection.execute(select(replays.c.format, replays.c.tape).where(replays.c.id == replay)).first()
    try:
        return json.decode(zlib.decompress(row.tape), type=Recording) if row and row.format == REPLAY_FORMAT else None
    except (DecodeError, zlib.error):
        return None


def files_named(connection: Connection, which: ColumnElement[bool]) -> set[tuple[str, str]]:
    """The path and hash of each file that these replays need."""
    named: set[tuple[str, str]] = set()
    for tape in connection.scalars(select(replays.c.tape).where(which)):
        with suppress(DecodeError, zlib.error):
            named.update(json.decode(zlib.decompress(tape), type=_Files).files.items())
    return named


def recent_replays(
    connection: Connection, *, player: str | None = None, game: str | None = None, most: int = MOST_UNSHARED
) -> list[ReplaySummary]:
    """Lists the replays of one game, or else of all a player's games, the newest first."""
    whose = replays.c.game == game if game else replays.c.player == player
    listed = (
        select(*replays.c[ReplaySummary.__struct_fields__]).where(whose).order_by(replays.c.created.desc()).limit(most)
    )
    return [
        ReplaySummary(row.id, row.foe, row.ending, row.rounds, in_utc(row.created))
        for row in connection.execute(listed)
    ]


def share_replay(connection: Connection, replay: str, player: str) -> bool:
    """Marks a replay as shared, so that it is never pruned. Returns False unless it is this player's."""
    theirs = replays.update().where(replays.c.id == replay, replays.c.player == player)
    return connection.execute(theirs.values(shared=True)).rowcount == 1
