"""Takes a deleted player out of matches, and prunes the matches that nobody has come back to."""

from sqlalchemy import Connection, select

from webapp.store.matches.feed import announce
from webapp.store.matches.match_rows import delete_match, lock_match
from webapp.store.matches.tables import matches, seats


def empty_seats(connection: Connection, player: str) -> None:
    """Empties the player's seats, and deletes each match that has no player left."""
    for match_id, draft in _seated(connection, player):
        lock_match(connection, match_id)
        here = seats.c.match_id == match_id
        connection.execute(seats.update().where(here, seats.c.player == player).values(player=None, game="", name=""))
        if others := set(connection.scalars(select(seats.c.player).where(here, seats.c.player.is_not(None)))):
            announce(connection, others, draft=draft)
        else:
            delete_match(connection, match_id)


def blank_seats(connection: Connection, player: str, name: str) -> None:
    """Blanks a name that the player has only borrowed, from a copy of a deleted player's game."""
    for match_id, draft in _seated(connection, player):
        lock_match(connection, match_id)
        here = seats.c.match_id == match_id
        connection.execute(seats.update().where(here, seats.c.player == player, seats.c.name == name).values(name=""))
        told = set(connection.scalars(select(seats.c.player).where(here, seats.c.player.is_not(None))))
        announce(connection, told, draft=draft)


def prune_matches(connection: Connection, now: float, most: int) -> bool:
    """Deletes some expired matches. Returns True if there may be more."""
    expired = select(matches.c.id).where(matches.c.expires < now).limit(most).with_for_update(skip_locked=True)
    found = connection.scalars(expired).all()
    for match_id in found:
        delete_match(connection, match_id)
    return bool(found)


def _seated(connection: Connection, player: str) -> list[tuple[str, bool]]:
    """The player's matches in the order of locking, which is the database's and not Python's."""
    theirs = select(seats.c.match_id, matches.c.draft).outerjoin_from(seats, matches).where(seats.c.player == player)
    return [(match_id, draft) for match_id, draft in connection.execute(theirs.order_by(seats.c.match_id))]
