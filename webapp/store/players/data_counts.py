"""Counts what is stored about a player, so that they can be told what deleting it takes."""

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, func, select

from webapp.game.tavern.registry import table_games
from webapp.store.db.tables import games, links
from webapp.store.duels.tables import rankings
from webapp.store.duels.wilds_scores import depths
from webapp.store.matches.tables import matches, seats
from webapp.store.players.saved_games import spares
from webapp.store.playtest.notes import notes
from webapp.store.replays import replays
from webapp.store.riddles import riddle_tries


class DataCounts(Struct, frozen=True):
    games: int  # in play or put aside
    copies: int
    links: int
    replays: int
    notes: int
    riddles: int
    tables: int  # in the tavern
    ranked: bool  # by a duel rating or a depth


def count_data(connection: Connection, player: str) -> DataCounts:
    def count(*wanted: ColumnElement[bool]) -> int:
        return connection.execute(select(func.count()).where(*wanted)).scalar_one()

    rated = count(rankings.c.player == player, rankings.c.mu.is_not(None))
    return DataCounts(
        games=count(games.c.player == player, games.c.link.is_(None)) + count(spares.c.player == player),
        copies=count(games.c.player == player, games.c.link.is_not(None)),
        links=count(links.c.maker == player, links.c.kind == "share"),
        replays=count(replays.c.player == player),
        notes=count(notes.c.player == player),
        riddles=count(riddle_tries.c.player == player),
        tables=count(seats.c.player == player, seats.c.match_id == matches.c.id, matches.c.kind.in_(table_games())),
        ranked=bool(rated or count(depths.c.player == player)),
    )
