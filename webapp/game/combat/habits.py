"""What enemies that adapt have learned about the player. It lasts from fight to fight."""

from math import sqrt

from msgspec import Struct

from webapp.game.combat.attacks import ATTACKS, Attack, Result, shifted
from webapp.game.content import Tuning
from webapp.game.ids import Text
from webapp.game.vocabulary import Habit

_UNSEEN = (0.0, 0.0, 0.0)
_SIGNIFICANT = 2  # standard deviations above chance at which a leaning is called a habit


def _counted(counts: tuple[float, ...], column: int, tuning: Tuning) -> tuple[float, ...]:
    return tuple(round(count * tuning.habit_memory / 100 + (i == column), 4) for i, count in enumerate(counts))


def _leaning(counts: tuple[float, ...], *columns: int) -> float:
    share = len(columns) / len(ATTACKS)
    excess = sum(counts[column] for column in columns) - sum(counts) * share
    return excess / sqrt(max(sum(counts), 1) * share * (1 - share))


class Habits(Struct):
    """Counts shifts: how many places round the triangle a pick is from the one before it."""

    last: Attack | None = None
    streak: int = 0
    rows: tuple[Text, ...] = ()  # the counts that bear on the next pick: by last result, and by last shift
    counts: dict[Text, tuple[float, ...]] = {}
    picks: tuple[float, ...] = _UNSEEN  # fading counts of the attacks themselves

    def learn(self, pick: Attack, result: Result, tuning: Tuning) -> None:
        rows: tuple[str, ...] = (result,)
        if self.last is not None:
            shift = (ATTACKS.index(pick) - ATTACKS.index(self.last)) % len(ATTACKS)
            for row in self.rows:
                self.counts[row] = _counted(self._row(row), shift, tuning)
            rows += (f"shift-{shift}",)
        self.picks = _counted(self.picks, ATTACKS.index(pick), tuning)
        self.streak = self.streak + 1 if pick == self.last else 1
        self.last, self.rows = pick, rows

    def _row(self, name: str) -> tuple[float, ...]:
        return self.counts.get(name, _UNSEEN)

    def strongest(self) -> Habit:
        """The player's strongest habit, or "none" if chance could explain them all."""
        leanings: dict[Habit, float] = {attack: _leaning(self.picks, i) for i, attack in enumerate(ATTACKS)}
        leanings["repeats"] = _leaning(self._row("win"), 0)
        leanings["switches"] = _leaning(self._row("loss"), 1, 2)
        leanings["cycles"] = max(_leaning(self._row(f"shift-{shift}"), shift) for shift in (1, 2))
        habit = max(leanings, key=leanings.__getitem__)
        return habit if leanings[habit] >= _SIGNIFICANT else "none"

    def streak_pick(self, tuning: Tuning) -> Attack | None:
        """The last pick, if it has been repeated so often that enemies expect it whatever the counts say."""
        return self.last if self.streak >= tuning.habit_streak else None

    def expect(self, tuning: Tuning) -> Attack | None:
        """The player's likeliest next pick."""
        if self.last is None or self.streak_pick(tuning):
            return self.last
        rows = [[count + 1 for count in self._row(row)] for row in self.rows]
        shares = [sum(row[shift] / sum(row) for row in rows) for shift in range(len(ATTACKS))]
        return shifted(self.last, shares.index(max(shares)))
