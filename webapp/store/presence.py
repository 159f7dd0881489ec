"""Which workers are alive, and whose tabs they hold. All of it is changed under the desk's lock."""

from sqlalchemy import Connection, exists, select

from webapp.store.duel_tables import presence, workers
from webapp.store.saves import Seat


def report(connection: Connection, worker: str, now: float, *, draft: bool) -> bool:
    """False if it is new, or had been given up for dead."""
    if connection.execute(workers.update().where(workers.c.id == worker), {"seen": now}).rowcount:
        return True
    connection.execute(workers.insert(), {"id": worker, "seen": now, "draft": draft})
    return False


def last_seen(connection: Connection, *, draft: bool) -> dict[str, float]:
    return {row.id: row.seen for row in connection.execute(select(workers).where(workers.c.draft == draft))}


def bury(connection: Connection, worker: str) -> list[Seat]:
    """Gives the tabs that went with it."""
    held = connection.execute(select(presence.c.player, presence.c.game).where(presence.c.worker == worker)).all()
    connection.execute(presence.delete().where(presence.c.worker == worker))
    connection.execute(workers.delete().where(workers.c.id == worker))
    return [Seat(player, game) for player, game in held]


def hold(connection: Connection, worker: str, seat: Seat) -> None:
    release(connection, worker, seat)
    connection.execute(presence.insert(), {"worker": worker, "player": seat.player, "game": seat.game})


def release(connection: Connection, worker: str, seat: Seat) -> None:
    connection.execute(presence.delete().where(presence.c.worker == worker, presence.c.game == seat.game))


def is_present(connection: Connection, game: str, *, draft: bool) -> bool:
    held = exists().where(presence.c.game == game, presence.c.worker == workers.c.id, workers.c.draft == draft)
    return bool(connection.scalar(select(held)))
