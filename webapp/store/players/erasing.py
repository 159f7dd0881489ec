"""Deletes all that is stored about one player, whatever tables there are."""

from sqlalchemy import Column, Connection, Table, or_, select

from webapp.store.db.tables import links, metadata, players
from webapp.store.duels.removal import leave_lobby
from webapp.store.duels.tables import challenges, duellists, meetings, rankings, results
from webapp.store.matches.removal import blank_seats, empty_seats
from webapp.store.matches.tables import matches, news, prizes
from webapp.store.players.anonymising import anonymise
from webapp.store.tavern.records import table_totals

OWNERS = ("player", "maker")  # a column with one of these names says whose a row is

# Every other table must be listed here, or a test fails.
IMPERSONAL = {
    "archive",  # art and sound
    "duel_lobby",
    "duel_offers",  # which are declined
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
    late = [table for table in metadata.sorted_tables if _is_locked_late(table)]
    _delete_rows(connection, player, [table for table in metadata.sorted_tables if table not in late])
    leave_lobby(connection, player, borrowers)
    empty_seats(connection, player)
    for borrower, name in borrowers:
        blank_seats(connection, borrower, name)
    _delete_rows(connection, player, late)


def _is_locked_late(table: Table) -> bool:
    """Whether its rows are written under the lock of the lobby or of a match, which comes after a save's."""
    of_a_match = any(key.references(matches) for key in table.foreign_keys)
    return of_a_match or table in (challenges, duellists, meetings, news, prizes, rankings, results, table_totals)


def _delete_rows(connection: Connection, player: str, tables: list[Table]) -> None:
    for table in reversed(tables):
        if columns := owner_columns(table):
            connection.execute(table.delete().where(or_(*(column == player for column in columns))))
