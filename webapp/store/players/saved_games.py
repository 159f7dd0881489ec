"""A player's saved games: those that New Game, a loaded file or going back has put aside."""

from dataclasses import dataclass
from datetime import UTC, datetime
from secrets import token_urlsafe

from msgspec import json
from sqlalchemy import Boolean, Column, Connection, DateTime, Integer, LargeBinary, String, Table, select

from webapp.game.state import State
from webapp.game.turn import require
from webapp.store.db.tables import games, metadata
from webapp.store.db.upsert import in_utc
from webapp.store.players.saves import SAVE_FORMAT, GameRef, read_state

MOST_SAVED_GAMES = 10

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


@dataclass(frozen=True)
class DatedGame:
    state: State
    played: datetime | None  # a save from an early release has no date


def add_saved_game(connection: Connection, player: str, state: State) -> None:
    """Puts a game aside. At the limit it raises `RefusalError`, since only the player may choose what goes."""
    require(len(saved_games_of(connection, player)) < MOST_SAVED_GAMES, "games-full")
    row = {"created": datetime.now(UTC), "loaded": state.loaded, "format": SAVE_FORMAT, "state": json.encode(state)}
    connection.execute(spares.insert().values(id=token_urlsafe(9), player=player, **row))


def saved_games_of(connection: Connection, player: str) -> dict[str, DatedGame]:
    """Returns the games that the player has put aside, by id."""
    rows = connection.execute(select(spares).where(spares.c.player == player))
    return {
        row.id: DatedGame(state, in_utc(row.created)) for row in rows if (state := read_state(row.format, row.state))
    }


def game_in_play(connection: Connection, player: str) -> DatedGame | None:
    """Returns the player's own game, unless it is unplayed or unreadable."""
    row = connection.execute(select(games).where(games.c.id == GameRef.own(player).game)).first()
    state = row and read_state(row.format, row.state)
    return DatedGame(state, row.played and in_utc(row.played)) if row and state else None


def delete_saved_game(connection: Connection, player: str, spare: str) -> bool:
    """Deletes one of the player's saved games. Returns False if they have no such game."""
    return bool(connection.execute(spares.delete().where(spares.c.id == spare, spares.c.player == player)).rowcount)
