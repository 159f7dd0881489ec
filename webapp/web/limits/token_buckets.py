"""Token buckets in one worker's memory. `limits` is several times too slow to ask before each command."""

from time import monotonic

BURST_SECONDS = 100  # a full bucket holds this many seconds' worth


class TokenBuckets:
    """Each is a single number, the time at which it will be full again, and is forgotten after that."""

    def __init__(self, rate: float, burst_seconds: float = BURST_SECONDS) -> None:
        """With a rate of 0 they never run out."""
        self._step, self._burst_seconds = 1 / rate if rate else 0, burst_seconds
        self._full_at: dict[str, float] = {}
        self._swept = monotonic()

    def take(self, owner: str) -> bool:
        now = monotonic()
        if now - self._swept > BURST_SECONDS:
            self._full_at = {owner: time for owner, time in list(self._full_at.items()) if time > now}
            self._swept = now
        full_at = max(self._full_at.get(owner, now), now) + self._step
        if full_at - now > self._burst_seconds:
            return False
        self._full_at[owner] = full_at
        return True

    def __len__(self) -> int:
        return len(self._full_at)
