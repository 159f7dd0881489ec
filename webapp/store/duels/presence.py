"""Which workers are alive, and which games have a tab on each. It is changed only under the duel lock."""

from sqlalchemy import Connection, exists, select

from webapp.store.duels.tables import presence, workers
from webapp.store.players.saves import GameRef


def heartbeat(connection: Connection, worker: str, now: float, *, draft: bool) -> bool:
    """Records that a worker is alive. Returns False if it is new, or had been removed as dead."""
    if connection.execute(workers.update().where(workers.c.id == worker), {"seen": now}).rowcount:
        return True
    connection.execute(workers.insert(), {"id": worker, "seen": now, "draft": draft})
    return False


def last_seen(connection: Connection, *, draft: bool) -> dict[str, float]:
    return {row.id: row.seen for row in connection.execute(select(workers).where(workers.c.draft == draft))}


def remove_worker(connection: Connection, worker: str) -> list[GameRef]:
    """Deletes a worker, and returns the games that had a tab on it."""
    held = connection.execute(select(presence.c.player, presence.c.game).where(presence.c.worker == worker)).all()
    connection.execute(presence.delete().where(presence.c.worker == worker))
    connection.execute(workers.delete().where(workers.c.id == worker))
    return [GameRef(player, game) for player, game in held]


def add_game(connection: Connection, worker: str, ref: GameRef) -> None:
    remove_game(connection, worker, ref)
    connection.execute(presence.insert(), {"worker": worker, "player": ref.player, "game": ref.game})


def remove_game(connection: Connection, worker: str, ref: GameRef) -> None:
    connection.execute(presence.delete().where(presence.c.worker == worker, presence.c.game == ref.game))


def is_present(connection: Connection, game: str, *, draft: bool) -> bool:
    held = exists().where(presence.c.game == game, presence.c.worker == workers.c.id, workers.c.draft == draft)
    return bool(connection.scalar(select(held)))
