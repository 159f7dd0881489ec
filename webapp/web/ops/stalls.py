"""Measures how long the event loop is held up, by how late a short sleep ends."""

import time
from bisect import bisect_left
from collections import deque
from typing import NoReturn

BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 5.0)  # seconds
TICK_SECONDS = 0.02
WINDOW_SECONDS = 60


class StallMonitor:
    def __init__(self) -> None:
        self.counts = [0] * (len(BUCKETS) + 1)  # the last is for anything longer
        self.seconds = 0.0
        self._peaks: deque[tuple[float, float]] = deque()  # when, and how long; each is shorter than the one before

    @property
    def longest(self) -> float:
        """The longest stall of the last minute."""
        return self._peaks[0][1] if self._peaks else 0.0

    def watch(self) -> NoReturn:
        while True:
            due = time.monotonic() + TICK_SECONDS
            time.sleep(TICK_SECONDS)
            now = time.monotonic()
            self.record(now, max(now - due, 0))

    def record(self, now: float, stall: float) -> None:
        self.counts[bisect_left(BUCKETS, stall)] += 1
        self.seconds += stall
        while self._peaks and self._peaks[-1][1] <= stall:
            self._peaks.pop()
        self._peaks.append((now, stall))
        while now - self._peaks[0][0] > WINDOW_SECONDS:
            self._peaks.popleft()
