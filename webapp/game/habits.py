"""What enemies that adapt have learned about the player. It lasts from fight to fight."""

from msgspec import Struct

from webapp.game.attacks import ATTACKS, Attack, Result, shifted
from webapp.game.content import Tuning

_UNSEEN = (0.0, 0.0, 0.0)


class Habits(Struct):
    """Counts shifts: how many places round the triangle a pick is from the one before it."""

    last: Attack | None = None
    streak: int = 0
    rows: tuple[str, ...] = ()  # the counts that bear on the next pick: by last result, and by last shift
    counts: dict[str, tuple[float, ...]] = {}

    def learn(self, pick: Attack, result: Result, tuning: Tuning) -> None:
        rows: tuple[str, ...] = (result,)
        if self.last is not None:
            shift = (ATTACKS.index(pick) - ATTACKS.index(self.last)) % len(ATTACKS)
            for row in self.rows:
                faded = (count * tuning.habit_memory / 100 for count in self.counts.get(row, _UNSEEN))
                self.counts[row] = tuple(round(count + (i == shift), 4) for i, count in enumerate(faded))
            rows += (f"shift-{shift}",)
        self.streak = self.streak + 1 if pick == self.last else 1
        self.last, self.rows = pick, rows

    def rut(self, tuning: Tuning) -> Attack | None:
        """A pick repeated so often that it is expected whatever the counts say. A player can know this much."""
        return self.last if self.streak >= tuning.habit_streak else None

    def expect(self, tuning: Tuning) -> Attack | None:
        """The player's likeliest next pick."""
        if self.last is None or self.rut(tuning):
            return self.last
        rows = [[count + 1 for count in self.counts.get(row, _UNSEEN)] for row in self.rows]
        shares = [sum(row[shift] / sum(row) for row in rows) for shift in range(len(ATTACKS))]
        return shifted(self.last, shares.index(max(shares)))
