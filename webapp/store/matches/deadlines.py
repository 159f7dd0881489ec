"""Finds the matches that need a worker, and gives matches more time after an outage."""

from collections.abc import Collection

from sqlalchemy import Connection, bindparam, exists, func, select

from webapp.store.matches.tables import matches, seats

_NOW = bindparam("now", type_=matches.c.due.type)
_TIMED = (
    matches.c.timed
    & (matches.c.draft == bindparam("of_draft"))
    & matches.c.kind.in_(bindparam("kinds", expanding=True))
)
_SILENT = exists().where(
    seats.c.match_id == matches.c.id,
    seats.c.bot.is_(None) & seats.c.player.is_not(None),
    seats.c.away | (seats.c.heard <= _NOW - matches.c.away_after),
)
_DUE = select(matches.c.id).where(_TIMED, matches.c.bots_waiting | (matches.c.due <= _NOW) | _SILENT)
_ANY_TIMED = select(exists().where(_TIMED))
# In one order, or two workers could deadlock.
_LOCK_TIMED = select(matches.c.id).where(_TIMED).order_by(matches.c.id).with_for_update(key_share=True)


def due_matches(connection: Connection, now: float, *, draft: bool, kinds: Collection[str]) -> list[str]:
    """Those whose turn has run out, or that have a silent player or a bot with a move to make."""
    return list(connection.scalars(_DUE, {"now": now, "of_draft": draft, "kinds": list(kinds)}))


def any_timed(connection: Connection, *, draft: bool, kinds: Collection[str]) -> bool:
    return bool(connection.scalar(_ANY_TIMED, {"of_draft": draft, "kinds": list(kinds)}))


def count_timed(connection: Connection, kind: str) -> int:
    return connection.execute(select(func.count()).where(matches.c.timed, matches.c.kind == kind)).scalar_one()


def extend(connection: Connection, due: float, heard: float, *, draft: bool, kinds: Collection[str]) -> set[str]:
    """Puts off every turn's end until `due`, and every silence until `heard`. Returns the players."""
    if not (timed := connection.scalars(_LOCK_TIMED, {"of_draft": draft, "kinds": list(kinds)}).all()):
        return set()
    connection.execute(matches.update().where(matches.c.id.in_(timed), matches.c.due < due).values(due=due))
    theirs = seats.c.match_id.in_(timed) & seats.c.player.is_not(None)
    connection.execute(seats.update().where(theirs, seats.c.heard < heard).values(heard=heard))
    return set(connection.scalars(select(seats.c.player).where(theirs)))
