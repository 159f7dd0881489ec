"""Deletes all that is stored about one player, whatever tables there are."""

from sqlalchemy import Column, Connection, Table, or_, select

from webapp.store.db.tables import links, metadata, players
from webapp.store.duels.tables import results
from webapp.store.matches.removal import blank_seats, empty_seats
from webapp.store.matches.tables import seats
from webapp.store.players.anonymising import anonymise, anonymise_duels

OWNERS = ("player", "maker")  # a column with one of these names says whose a row is

# Every other table must be listed here, or a test fails.
IMPERSONAL = {
    "archive",  # art and sound
    "duel_desk",
    "duel_workers",
    "duels",  # which are anonymised
    "editions",
    "labels",
    "lapsed",  # digests of random ids, with nothing left to match them to
    "match_counters",
    "match_steps",
    "match_workers",
    "matches",  # whose seats are emptied
    "publications",
    "published_files",
    "riddles",
    "secrets",
    "start_links",
    "venues",
}


def owner_columns(table: Table) -> list[Column[str]]:
    return [column for column in table.c if column.name in OWNERS or column is players.c.id]


def stored_players(connection: Connection) -> set[str]:
    """Returns every player who owns a row."""
    columns = (column for table in metadata.sorted_tables for column in owner_columns(table))
    return {player for column in columns for player in connection.scalars(select(column).distinct())}


def erase(connection: Connection, player: str) -> None:
    """Deletes the player's rows, and takes their hero's name out of other players'."""
    borrowers = anonymise(connection, player)
    # A start link is the studio's and holds nobody's game. Testers keep it when a designer deletes their own play.
    connection.execute(links.update().where(links.c.maker == player, links.c.kind == "start").values(maker=""))
    connection.execute(results.update().where(results.c.rival == player).values(rival=""))
    for table in reversed(metadata.sorted_tables):
        if (columns := owner_columns(table)) and table is not seats:
            connection.execute(table.delete().where(or_(*(column == player for column in columns))))
    anonymise_duels(connection, player, borrowers)
    empty_seats(connection, player)
    for borrower, name in borrowers:
        blank_seats(connection, borrower, name)
