"""Finds the table games. Each is a package in `games` that exports `GAME`."""

from functools import cache
from importlib import import_module
from itertools import chain
from pkgutil import iter_modules

from webapp.game.tavern import games
from webapp.game.tavern.table_game import TableGame
from webapp.game.tavern.totals import ALL_WINS, KINDS_WON, feats_at, wins_at


@cache
def table_games() -> dict[str, TableGame]:
    packages = (module.name for module in iter_modules(games.__path__) if module.ispkg)
    return {name: import_module(f"{games.__name__}.{name}").GAME for name in packages}


def tavern_totals() -> list[str]:
    """Every total that a rosette can ask of the tavern."""
    each = ([wins_at(name), *feats_at(name, game.feats)] for name, game in table_games().items())
    return [ALL_WINS, KINDS_WON, *chain.from_iterable(each)]
