"""Each player's result of a rated duel, and whether its winnings have been paid."""

from msgspec import Struct, convert, to_builtins
from sqlalchemy import Connection, func, select

from webapp.store.duels.tables import results

_OWED = select(results).where(results.c.owed)


class RatedResult(Struct, frozen=True):
    player: str
    duel: str
    game: str
    rival: str
    ended: float
    won: bool
    rating: int
    change: int
    coins: int = 0
    trophies: tuple[str, ...] = ()


class AlreadyPaidError(Exception):
    pass


def record(connection: Connection, result: RatedResult) -> None:
    connection.execute(results.insert(), to_builtins(result) | {"owed": bool(result.coins or result.trophies)})


def result_of(connection: Connection, player: str, duel: str) -> RatedResult | None:
    row = connection.execute(select(results).where(results.c.player == player, results.c.duel == duel)).first()
    return convert(row, RatedResult, from_attributes=True) if row else None


def wins_over(connection: Connection, player: str, rival: str, since: float) -> int:
    wanted = results.c.player == player, results.c.rival == rival, results.c.won, results.c.ended > since
    return connection.scalar(select(func.count()).where(*wanted)) or 0


def owed(connection: Connection) -> list[RatedResult]:
    return [convert(row, RatedResult, from_attributes=True) for row in connection.execute(_OWED)]


def mark_paid(connection: Connection, result: RatedResult) -> None:
    """Marks winnings as paid. Raises if another worker has paid them, which rolls the transaction back."""
    unpaid = results.update().where(results.c.player == result.player, results.c.duel == result.duel, results.c.owed)
    if not connection.execute(unpaid.values(owed=False)).rowcount:
        raise AlreadyPaidError
