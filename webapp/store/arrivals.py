"""Whether a visitor has played here before."""

from sqlalchemy import Engine, exists, select

from webapp.store.saves import GameRef
from webapp.store.tables import games, players


def has_stored(engine: Engine, ref: GameRef) -> tuple[bool, bool]:
    """The player, and this game of theirs."""
    both = select(exists().where(players.c.id == ref.player), exists().where(games.c.id == ref.game))
    with engine.connect() as connection:
        player, game = connection.execute(both).one()
    return player, game
