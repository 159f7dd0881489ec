"""Deletes all that is stored about one player, whatever tables there are."""

from sqlalchemy import Column, Connection, Table, or_

from webapp.store.duel_tables import results
from webapp.store.tables import links, metadata, players

OWNERS = ("player", "maker")  # a column with one of these names says whose a row is

# Every other table must be listed here, or a test fails.
IMPERSONAL = {
    "archive",  # art and sound
    "duel_desk",
    "duel_workers",
    "duels",  # the hall takes a player out of these first
    "editions",
    "labels",
    "lapsed",  # digests of random ids, with nothing left to match them to
    "publications",
    "published_files",
    "secrets",
    "start_links",
    "venues",
}


def owner_columns(table: Table) -> list[Column[str]]:
    return [column for column in table.c if column.name in OWNERS or column is players.c.id]


def erase(connection: Connection, player: str) -> None:
    # A start link is the studio's and holds nobody's game. Testers keep it when a designer deletes their own play.
    connection.execute(links.update().where(links.c.maker == player, links.c.kind == "start").values(maker=""))
    connection.execute(results.update().where(results.c.rival == player).values(rival=""))
    for table in reversed(metadata.sorted_tables):
        if columns := owner_columns(table):
            connection.execute(table.delete().where(or_(*(column == player for column in columns))))
