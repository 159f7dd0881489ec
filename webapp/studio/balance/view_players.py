"""The glancer and the learner, who are given the fight's view and nothing else."""

from functools import cache

from webapp.game.combat import history
from webapp.game.combat.attacks import ATTACKS, Attack, shifted
from webapp.game.combat.enemy_ai import EVEN, LastRound, Odds, always, blend, shares
from webapp.game.combat.tricks import TrickAction
from webapp.game.views.types import FightView
from webapp.studio.balance.beliefs import KEPT, Beliefs, expected_pick
from webapp.studio.balance.payoffs import Decision, best_move, results, usable_tricks

_TRICKS_ON_A_TELL: tuple[TrickAction, ...] = ("double", "sharpen", "heal", "brace")
_TRICKS_OTHERWISE: tuple[TrickAction, ...] = ("peek", "shove", "heal", "brace", "sharpen")
_SCORES = {"win": 1, "draw": 0, "loss": -1}


def glancer(view: FightView) -> Decision:
    """Obeys tells and rule-outs, and otherwise picks at random. It uses a trick as soon as one suits."""
    if ready := {trick.do for trick in usable_tricks(view)}:
        for action in _TRICKS_ON_A_TELL if view.tell else _TRICKS_OTHERWISE:
            if action in ready:
                return Decision(trick=action)
    return _obey(view.tell, view.ruled_out, view.barred, view.reversed_triangle)


@cache
def _obey(tell: Attack | None, ruled_out: Attack | None, barred: Attack | None, reversed_triangle: bool) -> Decision:
    possible = [attack == tell if tell else attack != ruled_out for attack in ATTACKS]
    scores = {
        pick: sum(_SCORES[result] for result, may in zip(row, possible, strict=True) if may)
        for pick, row in zip(ATTACKS, results(reversed_triangle), strict=True)
        if pick != barred
    }
    return Decision(shares(tuple(scores.get(pick) == max(scores.values()) for pick in ATTACKS)))


class Learner:
    """Meets an enemy for the first time, and works out its rule from the picks. Show it every view of one fight."""

    def __init__(self) -> None:
        self._beliefs: Beliefs | None = None
        self._before: FightView | None = None
        self._last: LastRound | None = None
        self._picks: list[Attack] = []

    def __call__(self, view: FightView) -> Decision:
        return best_move(view, self.guess(view))

    def guess(self, view: FightView) -> Odds:
        """Takes in the last round, and returns the chance of each enemy pick before any tell."""
        if self._beliefs and self._before and view.round > self._before.round and view.history:
            self._remember(self._beliefs, self._before, _latest(view.history[-4:]))
        if not self._beliefs:
            self._beliefs = Beliefs(tuple(move.power for move in view.foe.moves.values()))
        self._before = view
        if view.tossed:
            return EVEN

        odds = self._beliefs.odds(self._last, _is_hurt(view))
        if view.spotted and (expected := expected_pick(view.spotted, self._picks)):
            return blend(odds, always(shifted(expected, -1 if view.reversed_triangle else 1)), round(100 * KEPT))
        return odds

    def _remember(self, beliefs: Beliefs, before: FightView, past: history.PastRound) -> None:
        if past.ends_phase:
            self._beliefs = None
        elif before.spotted or past.tossed:
            beliefs.skip(past)
        else:
            beliefs.learn(self._last, _is_hurt(before), past)
        self._last = LastRound(past.hero, past.foe, past.result, earlier=tuple(self._picks[-1:]))
        self._picks.append(past.hero)


@cache
def _latest(letters: str) -> history.PastRound:
    """The last round of a history, from its last four letters."""
    return history.decode(letters if letters.endswith("|") else letters[-3:])[0]


def _is_hurt(view: FightView) -> bool:
    return view.foe.health * 2 <= view.foe.full_health
