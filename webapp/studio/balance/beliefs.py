"""The learner's guess at an enemy's rule: every kind of rule, weighed against the picks seen so far."""

from functools import cache
from typing import get_args

from webapp.game.combat.attacks import ATTACKS, Attack
from webapp.game.combat.enemies import Quirk, QuirkKind
from webapp.game.combat.enemy_ai import LastRound, Odds, always, quirk_odds
from webapp.game.combat.history import PastRound
from webapp.game.vocabulary import ShortHabit

KEPT = 0.9  # how often a rule is expected to be kept
UNMARKED_BREAK = 0.02  # the likelihood of a pick that breaks the rule without being marked as a feint
FALSE_FEINT = 0.002  # and of a feint that breaks no rule
HUNCH = 2  # what the enemy's powers say about its favourite attack counts as this many picks

# An enemy that only repeats itself looks like one with a favourite attack.
_REACTIONS = [Quirk(kind, "") for kind in get_args(QuirkKind) if kind not in ("hurt", "pattern", "repeat")]
_AVOIDED: tuple[QuirkKind, ...] = ("copy", "counter", "contrary")
_AVOIDANCES = [Quirk(kind, "", never=True) for kind in _AVOIDED]
# The length of a pattern, and the lost rounds after which it starts again.
_PATTERNS = ((2, None), (3, None), (4, None), (5, None), (3, 2), (3, 3), (4, 2), (4, 3))
# Each kind of rule is as likely as the next. The first two are a favourite attack, and one that changes when hurt.
_PRIOR = [1.0, 1.0, *(1.0 for _ in _REACTIONS), *(1 / len(_AVOIDANCES) for _ in _AVOIDANCES)]
_PRIOR += [0.125 if forgets else 0.25 for _, forgets in _PATTERNS]
_ALWAYS = {attack: always(attack) for attack in ATTACKS}


@cache
def _reactions(last: LastRound | None) -> list[Odds | None]:
    return [quirk_odds(quirk, last, False) for quirk in (*_REACTIONS, *_AVOIDANCES)]


class _Pattern:
    """A guess that the enemy repeats so many picks, which are filled in as they are seen."""

    def __init__(self, length: int, forgets: int | None) -> None:
        self.steps: list[Odds | None] = [None] * length
        self.place, self._knocks, self._forgets = 0, 0, forgets

    def advance(self, past: PastRound, *, by_rule: bool) -> None:
        if by_rule:
            self.steps[self.place] = _ALWAYS[past.foe]
        self.place = (self.place + 1) % len(self.steps)
        self._knocks += past.result == "win"
        if self._knocks == self._forgets:
            self.place = self._knocks = 0


class Beliefs:
    """Bayesian weights on the rules that an enemy might follow in one phase."""

    def __init__(self, powers: tuple[int, ...]) -> None:
        squares = [power**2 + 0.1 for power in powers]
        self._counts = [HUNCH * square / sum(squares) for square in squares]
        self._counts_when_hurt = [HUNCH / 3] * 3
        self._patterns = [_Pattern(*shape) for shape in _PATTERNS]
        self._weights = _PRIOR

    def _rules(self, last: LastRound | None) -> list[Odds | None]:
        """What each rule says of the next pick. None where it says nothing, and the favourite attack decides."""
        return [*_reactions(last), *[pattern.steps[pattern.place] for pattern in self._patterns]]

    def _favourites(self, hurt: bool) -> tuple[list[float], list[float]]:
        usual = [count / sum(self._counts) for count in self._counts]
        return usual, [count / sum(self._counts_when_hurt) for count in self._counts_when_hurt] if hurt else usual

    def odds(self, last: LastRound | None, hurt: bool) -> Odds:
        """The chance of each enemy pick in the round after `last`."""
        usual, changed = self._favourites(hurt)
        free, turning, *weights = self._weights
        a, b, c = (turning * chance for chance in changed)
        for weight, rule in zip(weights, self._rules(last), strict=True):
            if rule:
                kept = weight * KEPT
                a, b, c, free = a + kept * rule[0], b + kept * rule[1], c + kept * rule[2], free + weight - kept
            else:
                free += weight
        total = a + b + c + free
        return (a + free * usual[0]) / total, (b + free * usual[1]) / total, (c + free * usual[2]) / total

    def learn(self, last: LastRound | None, hurt: bool, past: PastRound) -> None:
        """Takes in the round that followed `last`."""
        pick = ATTACKS.index(past.foe)
        usual, changed = self._favourites(hurt)
        rules = self._rules(last)
        if past.feint:
            broken = (1 - KEPT) / 3
            fits = [FALSE_FEINT, broken if hurt else FALSE_FEINT]
            fits += [FALSE_FEINT if rule and rule[pick] else broken for rule in rules]
        else:
            fits = [usual[pick], changed[pick]]
            fits += [KEPT * rule[pick] + UNMARKED_BREAK if rule else usual[pick] for rule in rules]
            self._counts[pick] += 1
            self._counts_when_hurt[pick] += hurt
        weights = [weight * fit for weight, fit in zip(self._weights, fits, strict=True)]
        total = sum(weights)
        self._weights = [weight / total + 1e-6 for weight in weights]  # no rule is ever quite given up
        for pattern in self._patterns:
            pattern.advance(past, by_rule=not past.feint)

    def skip(self, past: PastRound) -> None:
        """Takes in a round in which the enemy openly set its rule aside."""
        for pattern in self._patterns:
            pattern.advance(past, by_rule=False)


def expected_pick(habit: ShortHabit, picks: list[Attack]) -> Attack | None:
    """The pick that would carry on the habit that the enemy says it has spotted, if enough picks are known."""
    back = {"repeats": 1, "alternates": 2, "cycles": 3}[habit]
    return picks[-back] if len(picks) >= back else None
