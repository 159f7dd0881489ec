"""What keeps a copy of a game from foretelling the game itself."""

from copy import deepcopy

from webapp.game.combat import enemy_ai
from webapp.game.combat.attacks import ATTACKS
from webapp.game.content import Content
from webapp.game.dice import Dice
from webapp.game.state import State
from webapp.game.turn import Situation


def reseeded(content: Content, state: State, seed: int) -> State:
    """The same game to look at, with all that is hidden drawn anew.

    A foe picks again from its odds, given what the player has been shown. What is shown is never drawn again, so
    asking twice earns no tell.
    """
    state = deepcopy(state)
    state.dice = Dice(seed)
    if (fight := state.fight) and not (fight.ending or fight.telling):
        enemy = Situation(content, state).foe(fight.enemy)
        hurt, expected = enemy_ai.is_hurt(enemy, fight.foe.health), state.habits.expect(content.game.tuning)
        odds = enemy_ai.odds(enemy.stances[fight.phase], fight.last, hurt, expected)
        left = [chance * (attack != fight.ruled_out) for attack, chance in zip(ATTACKS, odds, strict=True)]
        if any(left):  # an edit may have left it only the attack that is ruled out
            fight.plan = state.dice.weighted(ATTACKS, left)
    return state
