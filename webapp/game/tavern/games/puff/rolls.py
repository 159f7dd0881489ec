"""Tests with six-sided dice: rolling one, and its exact odds."""

from functools import lru_cache

from webapp.game.dice import Dice
from webapp.game.tavern.games.puff.messages import PuffRoll

FACES = (1, 2, 3, 4, 5, 6)


def dice_left(dice: int, stamina: int) -> int:
    """Each point of stamina below zero costs a die."""
    return max(0, dice + stamina) if stamina < 0 else dice


def roll_test(source: Dice, dice: int, stamina: int, success: int, sixes_add: bool) -> PuffRoll:
    thrown = to_roll = dice_left(dice, stamina)
    faces: list[int] = []
    while len(faces) < to_roll:
        faces.append(source.one_of(FACES))
        to_roll += sixes_add and faces[-1] == 6
    successes = sum(face >= success for face in faces)
    return PuffRoll(faces=tuple(faces), dice=thrown, lost=dice - thrown, successes=successes)


@lru_cache(maxsize=4096)
def chance_to_pass(dice: int, target: int, success: int, sixes_add: bool) -> float:
    """The chance that the dice give at least `target` successes."""
    if target <= 0 or dice == 0:
        return float(target <= 0)
    fail = (success - 1) * chance_to_pass(dice - 1, target, success, sixes_add)
    plain = (6 - success) * chance_to_pass(dice - 1, target - 1, success, sixes_add)
    six = chance_to_pass(dice if sixes_add else dice - 1, target - 1, success, sixes_add)
    return (fail + plain + six) / 6


@lru_cache(maxsize=4096)
def wound_odds(damage: int, protection: int, health: int, success: int, sixes_add: bool) -> tuple[float, float]:
    """The health that a hit takes on average, and the chance that it takes all of it."""
    at_least = [1 - chance_to_pass(protection, damage - wounds, success, sixes_add) for wounds in range(health)]
    return sum(at_least), at_least[-1]
