"""The model players, by name. The balance table and the bot share them."""

from collections.abc import Callable
from functools import cache, partial

from msgspec import Struct

from webapp.game.combat.attacks import ATTACKS, Attack, shifted
from webapp.game.combat.enemy_ai import Odds, always, shares
from webapp.game.views.types import FightView
from webapp.studio.balance.payoffs import SURE_EDGE, Decision, best_move
from webapp.studio.balance.view_players import Learner, glancer

# Decides from the view and the enemy's true odds, which only the reader is shown.
Strategy = Callable[[FightView, Odds], Decision]


class Player(Struct, frozen=True):
    begin: Callable[[], Strategy]  # called once for each fight
    remembers: bool = False  # earlier rounds, so that its fights can only be simulated
    knows_enemy: bool = False  # its element too
    uses_tricks: bool = True


def _view_only(decide: Callable[[FightView], Decision]) -> Strategy:
    return lambda view, odds: decide(view)


@cache
def _at_random(barred: Attack | None) -> Decision:
    return Decision(shares(tuple(attack != barred for attack in ATTACKS)))


def button(attack: Attack) -> Player:
    """Presses one button whatever it is shown, and the next one along when that is barred."""
    usual, otherwise = Decision(always(attack)), Decision(always(shifted(attack, 1)))
    return Player(lambda: lambda view, odds: otherwise if view.barred == attack else usual, uses_tricks=False)


PLAYERS: dict[str, Player] = {
    "reader": Player(lambda: partial(best_move, edge=SURE_EDGE), knows_enemy=True),
    "learner": Player(lambda: _view_only(Learner()), remembers=True),
    "glancer": Player(lambda: _view_only(glancer)),
    "masher": Player(lambda: lambda view, odds: _at_random(view.barred), uses_tricks=False),
}
