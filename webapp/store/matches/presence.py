"""Which workers are alive, and which games have a tab on each."""

from sqlalchemy import Connection, bindparam, exists, select

from webapp.store.db.upsert import upsert
from webapp.store.matches.tables import presence, workers
from webapp.store.players.saves import GameRef

_DRAFT = workers.c.draft == bindparam("of_draft")
_REPORT = workers.update().where(workers.c.id == bindparam("worker"))
_SEEN = select(workers.c.id, workers.c.seen).where(_DRAFT)
_ANY_TAB = exists().where(presence.c.worker == workers.c.id, _DRAFT)
_ANYONE, _PRESENT = select(_ANY_TAB), select(_ANY_TAB.where(presence.c.game == bindparam("game")))


def report(connection: Connection, worker: str, now: float, *, draft: bool) -> bool:
    """Records that a worker is alive. Returns False if it is new, or had been removed as dead."""
    if connection.execute(_REPORT, {"worker": worker, "seen": now}).rowcount:
        return True
    connection.execute(workers.insert(), {"id": worker, "seen": now, "draft": draft})
    return False


def last_seen(connection: Connection, *, draft: bool) -> dict[str, float]:
    return {row.id: row.seen for row in connection.execute(_SEEN, {"of_draft": draft})}


def games_on(connection: Connection, worker: str) -> list[GameRef]:
    held = select(presence.c.player, presence.c.game).where(presence.c.worker == worker)
    return [GameRef(player, game) for player, game in connection.execute(held)]


def remove_worker(connection: Connection, worker: str) -> list[GameRef]:
    """Deletes a worker, and returns the games that had a tab on it."""
    connection.execute(workers.delete().where(workers.c.id == worker))
    held = games_on(connection, worker)
    connection.execute(presence.delete().where(presence.c.worker == worker))
    return held


def add_game(connection: Connection, worker: str, ref: GameRef) -> None:
    upsert(connection, presence, {"worker": worker, "player": ref.player, "game": ref.game})


def remove_game(connection: Connection, worker: str, ref: GameRef) -> None:
    connection.execute(presence.delete().where(presence.c.worker == worker, presence.c.game == ref.game))


def is_present(connection: Connection, game: str, *, draft: bool) -> bool:
    return bool(connection.scalar(_PRESENT, {"game": game, "of_draft": draft}))


def is_anyone_present(connection: Connection, *, draft: bool) -> bool:
    return bool(connection.scalar(_ANYONE, {"of_draft": draft}))
