"""Which workers are alive, and whose tabs they hold. All of it is changed under the desk's lock."""

from sqlalchemy import Connection, exists, select

from webapp.store.duels.tables import presence, workers
from webapp.store.players.saves import GameRef


def report(connection: Connection, worker: str, now: float, *, draft: bool) -> bool:
    """False if it is new, or had been given up for dead."""
    if connection.execute(workers.update().where(workers.c.id == worker), {"seen": now}).rowcount:
        return True
    connection.execute(workers.insert(), {"id": worker, "seen": now, "draft": draft})
    return False


def last_seen(connection: Connection, *, draft: bool) -> dict[str, float]:
    return {row.id: row.seen for row in connection.execute(select(workers).where(workers.c.draft == draft))}


def bury(connection: Connection, worker: str) -> list[GameRef]:
    """Gives the tabs that went with it."""
    held = connection.execute(select(presence.c.player, presence.c.game).where(presence.c.worker == worker)).all()
    connection.execute(presence.delete().where(presence.c.worker == worker))
    connection.execute(workers.delete().where(workers.c.id == worker))
    return [GameRef(player, game) for player, game in held]


def hold(connection: Connection, worker: str, ref: GameRef) -> None:
    release(connection, worker, ref)
    connection.execute(presence.insert(), {"worker": worker, "player": ref.player, "game": ref.game})


def release(connection: Connection, worker: str, ref: GameRef) -> None:
    connection.execute(presence.delete().where(presence.c.worker == worker, presence.c.game == ref.game))


def is_present(connection: Connection, game: str, *, draft: bool) -> bool:
    held = exists().where(presence.c.game == game, presence.c.worker == workers.c.id, workers.c.draft == draft)
    return bool(connection.scalar(select(held)))
