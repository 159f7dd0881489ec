"""Lists every result of a rule that rolls dice, with its chance, by running it once for each way they can fall."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from webapp.game.dice import Chance

T = TypeVar("T")


class _ScriptedDice:
    """Takes the options that `script` numbers, and the first of any later roll. It notes the ones passed over."""

    def __init__(self, script: tuple[int, ...]) -> None:
        self._script = script
        self._taken: tuple[int, ...] = ()
        self.probability = 1.0
        self.untried: list[tuple[int, ...]] = []

    def chance(self, percent: float) -> bool:
        return self._take([(False, 1 - percent / 100), (True, percent / 100)])

    def one_of(self, options: Sequence[T]) -> T:
        return self._take([(option, 1 / len(options)) for option in options])

    def _take(self, options: list[tuple[T, float]]) -> T:
        possible = [(option, share) for option, share in options if share > 0]
        if len(self._taken) < len(self._script):
            index = self._script[len(self._taken)]
        else:
            index = 0
            self.untried += [(*self._taken, other) for other in range(len(possible) - 1, 0, -1)]
        self._taken += (index,)
        option, share = possible[index]
        self.probability *= share
        return option


def outcomes(rule: Callable[[Chance], T]) -> dict[T, float]:
    found: dict[T, float] = {}
    scripts: list[tuple[int, ...]] = [()]
    while scripts:
        dice = _ScriptedDice(scripts.pop())
        result = rule(dice)
        found[result] = found.get(result, 0) + dice.probability
        scripts += dice.untried
    return found
