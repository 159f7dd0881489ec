"""Games that a loaded file replaced, kept so that the player can go back to them."""

from datetime import UTC, datetime
from secrets import token_urlsafe

from msgspec import json
from sqlalchemy import Boolean, Column, Connection, DateTime, Integer, LargeBinary, String, Table, select

from webapp.game.state import State
from webapp.store.saves import SAVE_FORMAT, read_state
from webapp.store.tables import metadata

# Games that came from files are counted apart, so that no run of loading can push out one that was earned.
MOST_SPARES = 5

spares = Table(
    "spares",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("player", String(32), nullable=False, index=True),
    Column("created", DateTime(timezone=True), nullable=False),
    Column("loaded", Boolean, nullable=False),
    Column("format", Integer, nullable=False),
    Column("state", LargeBinary, nullable=False),
)


def keep_spare(connection: Connection, player: str, state: State) -> None:
    row = {"created": datetime.now(UTC), "loaded": state.loaded, "format": SAVE_FORMAT, "state": json.encode(state)}
    connection.execute(spares.insert().values(id=token_urlsafe(9), player=player, **row))
    alike = select(spares.c.id).where(spares.c.player == player, spares.c.loaded == state.loaded)
    surplus = alike.order_by(spares.c.created.desc()).offset(MOST_SPARES)
    connection.execute(spares.delete().where(spares.c.id.in_(surplus)))


def spares_of(connection: Connection, player: str) -> dict[str, State]:
    """By id, the newest first."""
    rows = connection.execute(select(spares).where(spares.c.player == player).order_by(spares.c.created.desc()))
    return {row.id: state for row in rows if (state := read_state(row.format, row.state))}


def drop_spare(connection: Connection, spare: str) -> None:
    connection.execute(spares.delete().where(spares.c.id == spare))
