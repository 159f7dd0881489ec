"""Gives a copy of a game new dice, so that playing the copy reveals nothing about the original."""

from copy import deepcopy

from msgspec.structs import replace

from webapp.game.combat.attacks import ATTACKS
from webapp.game.combat.setup import rules_of
from webapp.game.content import Content
from webapp.game.dice import Dice
from webapp.game.state import State
from webapp.game.turn import Situation


def reseeded(content: Content, state: State, seed: int) -> State:
    """Returns a copy that looks the same, with everything hidden drawn again.

    A foe picks again from its odds, given what the player has been shown. What is shown is never drawn again, so
    asking twice earns no tell.
    """
    state = deepcopy(state)
    state.dice = Dice(seed)
    if (fight := state.fight) and not (fight.ending or fight.telling):
        odds = rules_of(Situation(content, state), fight).odds(fight.position, state.habits.expect(content.game.tuning))
        left = [chance * (attack != fight.ruled_out) for attack, chance in zip(ATTACKS, odds, strict=True)]
        if any(left):  # an edit may have left it only the attack that is ruled out
            fight.plan = state.dice.weighted(ATTACKS, left)
    return state


def without_run_seed(content: Content, state: State, seed: int) -> State:
    """Returns a copy whose run in the Wilds has the same hero and map, but another seed, and is no daily try.

    Its enemies have other rules, so what was learned of theirs is wiped. The dice go too, since a fresh run's seed was
    rolled with them.
    """
    if not (state.run or state.left_run):
        return state
    state = deepcopy(state)
    for run in filter(None, (state.run, state.left_run)):
        run.seed, run.day = f"{seed:x}", None
        run.bestiary = {enemy: replace(known, picks={}, phases_explained=()) for enemy, known in run.bestiary.items()}
    if state.run and (fight := state.fight):
        fight.history, fight.known_before = (), None
    return reseeded(content, state, seed)
