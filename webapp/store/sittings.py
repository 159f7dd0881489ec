"""Whose a game is, and what its page says of itself."""

from contextlib import suppress
from datetime import datetime
from typing import Literal, NamedTuple

from sqlalchemy import Connection, Engine, bindparam, delete, func, insert, select, update
from sqlalchemy.exc import IntegrityError

from webapp.store.labels import start_links
from webapp.store.records import errors, runs
from webapp.store.saves import Seat
from webapp.store.stopwatch import now_ms
from webapp.store.tables import games, links

MOST_ERRORS = 20  # different ones, for each game

Origin = Literal["own", "start", "shared", "loaded"]
# By the kind of link. The designer's scratch games and visits to notes are not recorded.
_ORIGINS: dict[str | None, Origin] = {None: "own", "start": "start", "share": "shared"}

_LINKS = links.outerjoin(start_links, start_links.c.link == links.c.id)
_SITTING = (
    select(games.c.player, games.c.ticked, games.c.active, games.c.link, links.c.kind, start_links.c.label)
    .outerjoin(links, links.c.id == games.c.link)
    .outerjoin(start_links, start_links.c.link == games.c.link)
    .where(games.c.id == bindparam("game"))
)


class Sitting(NamedTuple):
    game: str
    player: str
    origin: Origin
    label: str
    seen: int
    active: int


def find_sitting(connection: Connection, game: str) -> Sitting | None:
    """Of a game that has just been stored. None if it is not to be recorded."""
    player, seen, active, link, kind, label = connection.execute(_SITTING, {"game": game}).one()
    origin = _ORIGINS.get(link and (kind or "pruned"))
    return Sitting(game, player, origin, label or "", seen, active) if origin else None


def note_device(engine: Engine, seat: Seat, device: str) -> None:
    with engine.begin() as connection:
        connection.execute(update(runs).where(runs.c.game == seat.game).values(device=device))


def note_error(engine: Engine, seat: Seat, content: str, message: str) -> None:
    """Even before the first command, since a page that fails may never send one."""
    with suppress(IntegrityError), engine.begin() as connection:
        link = connection.execute(
            select(links.c.kind, start_links.c.label).select_from(_LINKS).where(links.c.id == seat.link)
        ).first()
        if seat.link and not (link and link.kind in _ORIGINS):
            return
        now, theirs = now_ms(), errors.c.game == seat.game
        again = update(errors).where(theirs, errors.c.message == message)
        if connection.execute(again.values(times=errors.c.times + 1, seen=now, content=content)).rowcount:
            return
        if connection.execute(select(func.count()).where(theirs)).scalar_one() < MOST_ERRORS:
            whose = {"game": seat.game, "player": seat.player, "label": (link and link.label) or ""}
            connection.execute(insert(errors).values(content=content, message=message, times=1, seen=now, **whose))


def prune_records(connection: Connection, before: datetime) -> None:
    """Only what is in no figure: old errors, and shared copies that are gone."""
    connection.execute(delete(errors).where(errors.c.seen < round(before.timestamp() * 1000)))
    connection.execute(delete(runs).where(runs.c.origin == "shared", runs.c.game.not_in(select(games.c.id))))
