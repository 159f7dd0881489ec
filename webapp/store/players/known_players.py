"""Whether a visitor has played here before."""

from sqlalchemy import Engine, exists, select

from webapp.store.db.tables import games, players
from webapp.store.players.saves import GameRef


def has_stored(engine: Engine, ref: GameRef) -> tuple[bool, bool]:
    """Returns whether the player is stored, and whether this game of theirs is."""
    both = select(exists().where(players.c.id == ref.player), exists().where(games.c.id == ref.game))
    with engine.connect() as connection:
        player, game = connection.execute(both).one()
    return player, game
