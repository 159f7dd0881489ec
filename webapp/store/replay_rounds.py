"""Stores the rounds of fights under way, one to a row. They become a replay when the fight ends."""

from contextlib import suppress
from datetime import UTC, datetime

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
_OF_GAME = takes.c.game == bindparam("game")
_READ, _REMOVE = select(takes.c.take).where(_OF_GAME).order_by(takes.c.version), takes.delete().where(_OF_GAME)


class PendingRound(Struct, frozen=True):
    """One round's events, with the frame before them, so that a recording can begin with any round."""

    enemy: str
    round: int  # 0 for the entrance
    frame: Frame
    events: tuple[FightEvent, ...]
    files: dict[str, str]


def add_pending_round(connection: Connection, ref: GameRef, version: int, pending: PendingRound) -> None:
    row = {"game": ref.game, "version": version, "player": ref.player, "created": datetime.now(UTC)}
    connection.execute(_ADD, {**row, "round": pending.round, "take": json.encode(pending)})
    if pending.round >= MOST_ROUNDS:
        connection.execute(
            takes.delete().where(takes.c.game == ref.game, takes.c.round <= pending.round - MOST_ROUNDS + 1)
        )


def remove_pending_rounds(connection: Connection, ref: GameRef) -> list[PendingRound]:
    """Deletes a game's pending rounds, and returns those that can be read, the oldest first."""
    game, removed = {"game": ref.game}, []
    for stored in connection.scalars(_READ, game):
        with suppress(DecodeError):
            removed.append(json.decode(stored, type=PendingRound))
    connection.execute(_REMOVE, game)
    return removed
