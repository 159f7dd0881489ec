"""Counts rates: token buckets for socket messages, and windows that workers share for everything else."""

import time
from collections.abc import Callable
from math import inf

from limits import RateLimitItem
from limits.errors import StorageError
from limits.storage import MemoryStorage, storage_from_string
from limits.strategies import FixedWindowRateLimiter

from webapp.web.sockets.redis_manager import REDIS_TIMEOUTS

BURST_SECONDS = 100  # a full bucket holds this many seconds' worth
RETRY_SECONDS = 5


class TokenBuckets:
    """A bucket for each owner, in this worker's memory. `limits` is too slow to ask before each command."""

    def __init__(self, rate: float, burst_seconds: float = BURST_SECONDS) -> None:
        """With a rate of 0 they never run out."""
        self._step, self._burst_seconds = 1 / rate if rate else 0, burst_seconds
        self._full_at: dict[str, float] = {}  # a bucket that is full again is forgotten
        self._swept = time.monotonic()

    def take(self, owner: str) -> bool:
        now = time.monotonic()
        if now - self._swept > BURST_SECONDS:
            self._full_at = {owner: full_at for owner, full_at in list(self._full_at.items()) if full_at > now}
            self._swept = now
        full_at = max(self._full_at.get(owner, now), now) + self._step
        if full_at - now > self._burst_seconds:
            return False
        self._full_at[owner] = full_at
        return True

    def __len__(self) -> int:
        return len(self._full_at)


class SharedLimiter(FixedWindowRateLimiter):
    """Counts in Redis, if there is one. While it is down each worker counts alone, so limits loosen but still hold."""

    def __init__(self, redis: str = "") -> None:
        super().__init__(MemoryStorage())
        storage = storage_from_string(redis, wrap_exceptions=True, **REDIS_TIMEOUTS) if redis else None
        self._shared = FixedWindowRateLimiter(storage) if storage else None
        self._failed = -inf

    def hit(self, item: RateLimitItem, *identifiers: str, cost: int = 1) -> bool:
        return self._ask(FixedWindowRateLimiter.hit, item, *identifiers, cost=cost)

    def test(self, item: RateLimitItem, *identifiers: str, cost: int = 1) -> bool:
        return self._ask(FixedWindowRateLimiter.test, item, *identifiers, cost=cost)

    def _ask(self, method: Callable[..., bool], *arguments: object, cost: int) -> bool:
        if self._shared and time.monotonic() - self._failed > RETRY_SECONDS:
            try:
                return method(self._shared, *arguments, cost=cost)
            except StorageError:
                self._failed = time.monotonic()
        return method(self, *arguments, cost=cost)
