"""Bots that never talk, and play a random card at a random player, always the same way."""

from collections.abc import Mapping

from webapp.game.dice import Dice
from webapp.game.tavern.games.ambition.messages import AmbitionPlay, AmbitionView
from webapp.game.tavern.games.ambition.vocabulary import Way

PLAIN_BOTS: Mapping[str, Way] = {"saint": "good", "miser": "me"}


def plain_move(view: AmbitionView, way: Way, dice: Dice) -> AmbitionPlay | None:
    if view.choice:
        return None
    card = dice.one_of(view.hand)
    return dice.one_of([option.play for option in view.options if (option.play.card, option.play.way) == (card, way)])
