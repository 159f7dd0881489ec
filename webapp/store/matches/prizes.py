"""Prizes that are owed. Each is deleted in the transaction that pays it into a save."""

from collections.abc import Collection
from typing import Any

from msgspec import Struct, to_builtins
from sqlalchemy import Connection, select

from webapp.store.matches.tables import prizes


class Prize(Struct, frozen=True):
    player: str
    source: str  # the match
    kind: str
    game: str
    coins: int = 0
    items: dict[str, int] = {}
    details: dict[str, Any] = {}  # for the kind of match


class AlreadyPaidError(Exception):
    pass


def add_prize(connection: Connection, prize: Prize, *, draft: bool) -> None:
    connection.execute(prizes.insert(), to_builtins(prize) | {"draft": draft})


def owed(connection: Connection, *, draft: bool, kinds: Collection[str]) -> list[Prize]:
    wanted = select(*prizes.c[Prize.__struct_fields__]).where(prizes.c.draft == draft, prizes.c.kind.in_(kinds))
    return [Prize(*row) for row in connection.execute(wanted)]


def remove_prize(connection: Connection, prize: Prize) -> None:
    """Raises if another worker has paid it, which rolls the transaction back."""
    paid = prizes.delete().where(prizes.c.player == prize.player, prizes.c.source == prize.source)
    if not connection.execute(paid).rowcount:
        raise AlreadyPaidError
