"""Which game a database belongs to. One from before games had ids names none, but its saves tell where they were."""

from contextlib import suppress

from msgspec import DecodeError, Struct, json
from sqlalchemy import Connection, select

from webapp.store.db.tables import games, secrets
from webapp.store.db.upsert import put

# Rows of `secrets`
GAME = "game"  # its id
CONTENT = "game-content"  # the hash of the folder that was assigned that id
COPY = "game-copy"  # the number of a default database that began as a copy of the game's first

SAMPLED_SAVES = 1000


class _Whereabouts(Struct):
    map: str
    node: str
    visited: list[str] = []


def read(connection: Connection, name: str) -> str | None:
    return connection.scalars(select(secrets.c.value).where(secrets.c.name == name)).first()


def write(connection: Connection, name: str, value: str) -> None:
    put(connection, secrets, {"name": name, "value": value}, "value")


def claim(connection: Connection, game: str) -> str:
    """Makes the database this game's, unless another came first. Returns its owner."""
    put(connection, secrets, {"name": GAME, "value": game})
    return str(read(connection, GAME))


def saved_places(connection: Connection) -> set[str]:
    """The nodes, as map/node, that the latest saves have been on."""
    latest = select(games.c.id).order_by(games.c.played.desc().nulls_last()).limit(SAMPLED_SAVES)
    places: set[str] = set()
    for state in connection.scalars(select(games.c.state).where(games.c.id.in_(latest))):
        with suppress(DecodeError, UnicodeError):
            save = json.decode(state, type=_Whereabouts)
            places.update([f"{save.map}/{save.node}"], save.visited)
    return places


def cookie_scopes(connection: Connection) -> list[str]:
    """What has set this database's cookie apart from others with the same secret, the oldest first."""
    game, copy = read(connection, GAME) or "", read(connection, COPY)
    return ["", game, *([f"{game}/{copy}"] if copy else [])]
