"""Whether a visitor has played here before."""

from sqlalchemy import Engine, bindparam, exists, select

from webapp.store.db.database import for_reading
from webapp.store.db.tables import games, players
from webapp.store.players.saves import GameRef

_BOTH = select(exists().where(players.c.id == bindparam("player")), exists().where(games.c.id == bindparam("game")))


def has_stored(engine: Engine, ref: GameRef) -> tuple[bool, bool]:
    """Returns whether the player is stored, and whether this game of theirs is."""
    with for_reading(engine) as connection:
        player, game = connection.execute(_BOTH, {"player": ref.player, "game": ref.game}).one()
    return player, game
