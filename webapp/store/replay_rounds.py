"""Stores the rounds of fights under way, one to a row. They become a replay when the fight ends."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from msgspec import DecodeError, Struct, json
from sqlalchemy import Column, Connection, DateTime, Integer, LargeBinary, String, Table, bindparam, select

from webapp.game.combat.recording import FightEvent, Frame
from webapp.store.db.tables import metadata
from webapp.store.players.saves import GameRef

MOST_ROUNDS = 300  # of a longer fight, the last are kept

takes = Table(
    "takes",
    metadata,
    Column("game", String(64), primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("player", String(32), nullable=False, index=True),
    Column("created", DateTime(timezone=True), nullable=False),
    Column("round", Integer, nullable=False),
    Column("take", LargeBinary, nullable=False),
)
_ADD = takes.insert()
_OF_GAMES = takes.c.game.in_(bindparam("games"))
_READ = select(takes.c.game, takes.c.take).where(_OF_GAMES).order_by(takes.c.game, takes.c.version)
_REMOVE = takes.delete().where(_OF_GAMES)


class PendingRound(Struct, frozen=True):
    """One round's events, with the frame before them, so that a recording can begin with any round."""

    enemy: str
    round: int  # 0 for the entrance
    frame: Frame
    events: tuple[FightEvent, ...]
    files: dict[str, str]


class NewRound(NamedTuple):
    ref: GameRef
    version: int  # of the save that it led to
    pending: PendingRound


def add_pending_rounds(connection: Connection, rounds: Sequence[NewRound]) -> None:
    now, rows = datetime.now(UTC), []
    for ref, version, pending in rounds:
        row = {"game": ref.game, "version": version, "player": ref.player, "created": now}
        rows.append(row | {"round": pending.round, "take": json.encode(pending)})
        if pending.round >= MOST_ROUNDS:
            too_old = takes.c.round <= pending.round - MOST_ROUNDS + 1
            connection.execute(takes.delete().where(takes.c.game == ref.game, too_old))
    if rows:
        connection.execute(_ADD, rows)


def remove_pending_rounds(connection: Connection, *refs: GameRef) -> dict[str, list[PendingRound]]:
    """Deletes these games' pending rounds, and returns for each game those that can be read, the oldest first."""
    removed: dict[str, list[PendingRound]] = {ref.game: [] for ref in refs}
    if refs:
        games = {"games": list(removed)}
        for game, stored in connection.execute(_READ, games):
            with suppress(DecodeError):
                removed[game].append(json.decode(stored, type=PendingRound))
        connection.execute(_REMOVE, games)
    return removed
