"""Each player's result of a rated duel."""

from msgspec import Struct, convert, to_builtins
from sqlalchemy import Connection, func, select

from webapp.store.duels.tables import results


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


def record(connection: Connection, result: RatedResult) -> None:
    connection.execute(results.insert(), to_builtins(result))


def result_of(connection: Connection, player: str, duel: str) -> RatedResult | None:
    row = connection.execute(select(results).where(results.c.player == player, results.c.duel == duel)).first()
    return convert(row, RatedResult, from_attributes=True) if row else None


def wins_over(connection: Connection, player: str, rival: str, since: float) -> int:
    wanted = results.c.player == player, results.c.rival == rival, results.c.won, results.c.ended > since
    return connection.scalar(select(func.count()).where(*wanted)) or 0
