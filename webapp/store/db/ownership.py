"""Stores which game a database belongs to. One from before games had ids is judged by where its saves have been."""

from contextlib import suppress
from datetime import UTC, datetime

from msgspec import DecodeError, Struct, json
from sqlalchemy import Connection, select

from webapp.store.db.tables import games, secrets
from webapp.store.db.upsert import upsert
from webapp.store.playtest import designer_key

# Rows of `secrets`
GAME = "game"  # its id
ALIAS = "game-alias"  # the id that its game.json was given later
SPLIT = "game-split"  # when it was parted from the database that all games shared
CONTENT = "game-content"  # the hash of the folder that was assigned that id
COPY = "game-copy"  # the number of a default database that began as a copy of the game's first

SAMPLED_SAVES = 1000


class _SavedPosition(Struct):
    map: str
    node: str
    visited: list[str] = []


def read(connection: Connection, name: str) -> str | None:
    return connection.scalars(select(secrets.c.value).where(secrets.c.name == name)).first()


def write(connection: Connection, name: str, value: str) -> None:
    upsert(connection, secrets, {"name": name, "value": value}, "value")


def claim(connection: Connection, game: str) -> str:
    """Makes the database this game's, unless another came first. Returns its owner."""
    upsert(connection, secrets, {"name": GAME, "value": game})
    return str(read(connection, GAME))


def hand_over(connection: Connection, game: str, copy: int) -> None:
    """Marks a copied database as this game's. A second folder's copy also drops the designer's key."""
    write(connection, GAME, game)
    upsert(connection, secrets, {"name": SPLIT, "value": datetime.now(UTC).isoformat()})
    if copy > 1:
        write(connection, COPY, str(copy))
        connection.execute(secrets.delete().where(secrets.c.name == designer_key.NAME))
        designer_key.forget_tokens(connection)


def played_since_split(connection: Connection) -> set[str]:
    """Returns the players who have played here since this database was parted from the shared one."""
    players = select(games.c.player)
    if split := read(connection, SPLIT):
        players = players.where(games.c.played > datetime.fromisoformat(split))
    return set(connection.scalars(players))


def saved_places(connection: Connection, player: str | None = None) -> set[str]:
    """Returns the nodes, as map/node, that the latest saves have been on, or else one player's main save."""
    latest = select(games.c.id).order_by(games.c.played.desc().nulls_last()).limit(SAMPLED_SAVES)
    if player:
        latest = select(games.c.id).where(games.c.player == player).order_by(games.c.link.nulls_first()).limit(1)
    places: set[str] = set()
    for state in connection.scalars(select(games.c.state).where(games.c.id.in_(latest))):
        with suppress(DecodeError, UnicodeError):
            save = json.decode(state, type=_SavedPosition)
            places.update([f"{save.map}/{save.node}"], save.visited)
    return places


def cookie_scopes(connection: Connection) -> list[str]:
    """Returns the scopes that this database's cookie has been named for, the oldest first."""
    game, copy = read(connection, GAME) or "", read(connection, COPY)
    return ["", game, *([f"{game}/{copy}"] if copy else [])]
