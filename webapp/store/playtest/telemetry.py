"""Stores where a game came from, and the device and errors that its page reports."""

from contextlib import suppress
from typing import Literal, NamedTuple

from sqlalchemy import Connection, Engine, func, insert, select, update
from sqlalchemy.exc import IntegrityError

from webapp.store.db.tables import links
from webapp.store.players.saves import GameRef
from webapp.store.playtest.active_time import now_ms
from webapp.store.playtest.analytics_tables import errors, runs
from webapp.store.playtest.start_links import start_links

MOST_ERRORS = 20  # different ones, for each game

Origin = Literal["own", "start", "shared", "loaded"]
_ORIGINS: dict[str, Origin] = {"start": "start", "share": "shared"}  # by the kind of link


class GameOrigin(NamedTuple):
    origin: Origin
    label: str


def source_of(connection: Connection, ref: GameRef) -> GameOrigin | None:
    """Returns where a game came from. None for scratch games and visits to notes, which are not recorded."""
    if not ref.link:
        return GameOrigin("own", "")
    filed = select(links.c.kind, start_links.c.label).outerjoin(start_links, start_links.c.link == links.c.id)
    link = connection.execute(filed.where(links.c.id == ref.link)).first()
    return GameOrigin(_ORIGINS[link.kind], link.label or "") if link and link.kind in _ORIGINS else None


def note_device(engine: Engine, ref: GameRef, device: str) -> None:
    with engine.begin() as connection:
        connection.execute(update(runs).where(runs.c.game == ref.game).values(device=device))


def note_error(engine: Engine, ref: GameRef, content: str, message: str) -> None:
    """Counts a browser error, even before the first command, since a page that fails may never send one."""
    with suppress(IntegrityError), engine.begin() as connection:
        if not (source := source_of(connection, ref)):
            return
        now, theirs = now_ms(), errors.c.game == ref.game
        again = update(errors).where(theirs, errors.c.message == message)
        if connection.execute(again.values(times=errors.c.times + 1, seen=now, content=content)).rowcount:
            return
        if connection.execute(select(func.count()).where(theirs)).scalar_one() < MOST_ERRORS:
            whose = {"game": ref.game, "player": ref.player, "label": source.label}
            connection.execute(insert(errors).values(content=content, message=message, times=1, seen=now, **whose))
