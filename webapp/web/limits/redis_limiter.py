"""Where rates are counted."""

import time
from collections.abc import Callable
from math import inf

from limits import RateLimitItem
from limits.errors import StorageError
from limits.storage import MemoryStorage, storage_from_string
from limits.strategies import FixedWindowRateLimiter

from webapp.web.sockets.redis_manager import PATIENCE

RETRY_SECONDS = 5


class RedisLimiter(FixedWindowRateLimiter):
    """Workers count together in Redis. While it is away each counts for itself, so limits loosen but still hold."""

    def __init__(self, redis: str) -> None:
        super().__init__(MemoryStorage())
        self._shared = FixedWindowRateLimiter(storage_from_string(redis, wrap_exceptions=True, **PATIENCE))
        self._failed = -inf

    def hit(self, item: RateLimitItem, *identifiers: str, cost: int = 1) -> bool:
        return self._ask(FixedWindowRateLimiter.hit, item, *identifiers, cost=cost)

    def test(self, item: RateLimitItem, *identifiers: str, cost: int = 1) -> bool:
        return self._ask(FixedWindowRateLimiter.test, item, *identifiers, cost=cost)

    def _ask(self, question: Callable[..., bool], *arguments: object, cost: int) -> bool:
        if time.monotonic() - self._failed > RETRY_SECONDS:
            try:
                return question(self._shared, *arguments, cost=cost)
            except StorageError:
                self._failed = time.monotonic()
        return question(self, *arguments, cost=cost)
