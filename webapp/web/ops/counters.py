"""This worker's counts of commands, refusals and responses, as plain numbers that are cheap to add to."""

from bisect import bisect_left
from collections import Counter

LATENCIES = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 5.0)  # seconds


class Counters:
    def __init__(self) -> None:
        self.outcomes: Counter[str] = Counter()
        self.latencies = [0] * (len(LATENCIES) + 1)  # the last is for anything slower
        self.seconds = 0.0
        self.refusals: Counter[str] = Counter()
        self.statuses: Counter[str] = Counter()

    def command(self, refused: str | None, seconds: float) -> None:
        self.outcomes[refused or "obeyed"] += 1
        self.latencies[bisect_left(LATENCIES, seconds)] += 1
        self.seconds += seconds

    def refusal(self, guard: str) -> None:
        """Counts a refusal. `guard` is one of a few fixed words, and never a user's text."""
        self.refusals[guard] += 1


counters = Counters()
