"""Each match's numbered moves and timeouts, with the public events that they caused."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import json
from sqlalchemy import Connection, bindparam, select

from webapp.store.matches.tables import steps

_OF_MATCH = steps.c.match_id == bindparam("this")
_MOVES = select(steps.c.seat, steps.c.move).where(_OF_MATCH).order_by(steps.c.number)


class StoredStep(NamedTuple):
    number: int  # from 1
    seat: int | None  # none for a timeout
    move: bytes | None
    events: bytes


def add_steps(connection: Connection, match_id: str, made: Sequence[StoredStep]) -> None:
    if made:
        connection.execute(steps.insert(), [step._asdict() | {"match_id": match_id} for step in made])


def events_since(
    connection: Connection, match_id: str, step: int, event_type: Any, *, until: int
) -> list[tuple[int, list[Any]]]:
    """The events of each step after `step`. `until` is the match's `steps` as it was read, in case it has moved on."""
    wanted = select(steps.c.number, steps.c.events).where(_OF_MATCH, steps.c.number.between(step + 1, until))
    found = connection.execute(wanted.order_by(steps.c.number), {"this": match_id})
    return [(number, json.decode(events, type=list[event_type])) for number, events in found]


def moves_of(connection: Connection, match_id: str) -> list[tuple[int | None, bytes | None]]:
    return [(seat, move) for seat, move in connection.execute(_MOVES, {"this": match_id})]
