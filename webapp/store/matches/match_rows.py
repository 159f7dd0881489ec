"""Reads, locks, writes and deletes matches with their seats."""

from collections.abc import Collection, Iterable
from itertools import groupby
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import asdict
from sqlalchemy import Connection, Row, bindparam, select

from webapp.store.db.tables import metadata
from webapp.store.matches.tables import matches, seats

DAY = 86_400
ENDED_LIFE, IDLE_LIFE = 30 * DAY, 180 * DAY


class Seat(Struct):
    player: str | None = None  # it stays theirs while a bot stands in
    game: str = ""  # the save that a prize goes into
    name: str = ""
    bot: str | None = None  # the strategy that plays the seat
    details: dict[str, Any] = {}  # for the kind of match. Nothing personal, since deletion leaves it.
    heard: float = 0  # the last heartbeat or move
    away: bool = False


class Match(Struct):
    id: str
    kind: str
    terms: bytes  # the content that it is pinned to, which makes its rules
    seats: list[Seat]
    seed: int
    turn_seconds: float | None = None
    away_after: float | None = None  # seconds of silence
    details: dict[str, Any] = {}  # as a seat's
    state: bytes | None = None  # once it has begun
    turn: int = 0
    steps: int = 0  # moves and timeouts so far
    due: float | None = None  # when the turn runs out
    ended: float | None = None
    bots_waiting: bool = False  # they have more moves than one transaction had time for

    @property
    def players(self) -> set[str]:
        return {seat.player for seat in self.seats if seat.player}

    def seat_of(self, player: str) -> int | None:
        return next((number for number, seat in enumerate(self.seats) if seat.player == player), None)


class MatchRows(Struct, frozen=True):
    """A copy of a match as column values, by which a later one's changes are found."""

    match: dict[str, Any]
    seats: list[dict[str, Any]]

    @classmethod
    def of(cls, match: Match) -> "MatchRows":
        row = asdict(match) | {"details": to_builtins(match.details)}
        return cls(row, to_builtins(row.pop("seats")))


_OWN_FIELDS = tuple(name for name in Match.__struct_fields__ if name != "seats")
# One statement, so that a reader with no lock sees the match and its seats at one moment.
_WHOLE = (
    select(
        *matches.c[_OWN_FIELDS], *(column.label(f"seat_{column.name}") for column in seats.c[Seat.__struct_fields__])
    )
    .join_from(matches, seats)
    .where(matches.c.draft == bindparam("of_draft"))
)
_THIS = matches.c.id == bindparam("this")
_FIND = _WHOLE.where(_THIS).order_by(seats.c.number)
_THEIRS = select(seats.c.match_id).where(seats.c.player == bindparam("who")).correlate(None)
_OF_PLAYER = _WHOLE.where(matches.c.id.in_(_THEIRS), matches.c.kind.in_(bindparam("kinds", expanding=True))).order_by(
    matches.c.changed.desc(), matches.c.id, seats.c.number
)
_UPDATE = matches.update().where(_THIS)
_LOCK = _UPDATE.values(turn=matches.c.turn)  # since SQLite has no FOR UPDATE
_SEATS = seats.c.match_id == bindparam("this")
_UPDATE_SEAT = seats.update().where(_SEATS, seats.c.number == bindparam("place"))
_HEAR = seats.update().where(_SEATS, seats.c.player == bindparam("who"))


def find_match(connection: Connection, match_id: str, *, draft: bool) -> Match | None:
    found = _matches_in(connection.execute(_FIND, {"this": match_id, "of_draft": draft}))
    return found[0] if found else None


def matches_of(connection: Connection, player: str, *, draft: bool, kinds: Collection[str]) -> list[Match]:
    """The matches in which the player has a seat, ended or not, the last changed first."""
    return _matches_in(connection.execute(_OF_PLAYER, {"who": player, "of_draft": draft, "kinds": list(kinds)}))


def lock_match(connection: Connection, match_id: str) -> None:
    """Locks one match until the transaction ends. Writing a save or locking the lobby after this could deadlock."""
    connection.execute(_LOCK, {"this": match_id})


def write_match(connection: Connection, match: Match, stored: MatchRows | None, now: float, *, draft: bool) -> None:
    """Inserts a match, or writes what differs from `stored`, which leaves heartbeats that took no lock alone."""
    rows = MatchRows.of(match)
    timed = match.ended is None and (match.due is not None or match.away_after is not None or match.bots_waiting)
    derived = {"timed": timed, "changed": now, "expires": _expiry(match, now)}
    if stored is None:
        connection.execute(matches.insert(), rows.match | derived | {"draft": draft})
    else:
        connection.execute(_UPDATE, _changes(rows.match, stored.match) | derived | {"this": match.id})
    earlier = stored.seats if stored else []
    for number, seat in enumerate(rows.seats):
        if number >= len(earlier):
            connection.execute(seats.insert(), seat | {"match_id": match.id, "number": number})
        elif changes := _changes(seat, earlier[number]):
            connection.execute(_UPDATE_SEAT, changes | {"this": match.id, "place": number})
    if len(earlier) > len(rows.seats):
        connection.execute(seats.delete().where(seats.c.match_id == match.id, seats.c.number >= len(rows.seats)))


def record_heartbeat(connection: Connection, match_id: str, player: str, now: float) -> None:
    connection.execute(_HEAR, {"this": match_id, "who": player, "heard": now})


def delete_match(connection: Connection, match_id: str) -> None:
    """Deletes a match, and the rows of every table that refers to it."""
    lock_match(connection, match_id)
    for table in metadata.tables.values():
        for key in table.foreign_keys:
            if key.references(matches):
                connection.execute(table.delete().where(key.parent == match_id))
    connection.execute(matches.delete().where(matches.c.id == match_id))


def _expiry(match: Match, now: float) -> float | None:
    """When a match is pruned. One player's game against bots waits for them for good, as their save does."""
    if match.ended is not None:
        return match.ended + ENDED_LIFE
    return None if match.state is not None and len(match.players) == 1 else now + IDLE_LIFE


def _changes(row: dict[str, Any], stored: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in row.items() if value != stored[key]}


def _matches_in(rows: Iterable[Row[Any]]) -> list[Match]:
    found, split = [], len(_OWN_FIELDS)
    for _, group in groupby(rows, lambda row: row.id):
        joined = list(group)
        own = dict(zip(_OWN_FIELDS, joined[0][:split], strict=True))
        found.append(Match(**own, seats=[Seat(*row[split:]) for row in joined]))
    return found
