"""The time that workers on different hosts agree on."""

import time
from datetime import UTC, date, datetime

from sqlalchemy import Double, Engine, cast, func, select

SETTING_SECONDS = 1

_NOW = select(cast(func.extract("epoch", func.clock_timestamp()), Double))


def today() -> date:
    """The date in UTC, which decides the daily run and the season whatever a host's time zone."""
    return datetime.now(UTC).date()


class SharedClock:
    """This host's clock, set by PostgreSQL's. An SQLite database has only one host."""

    def __init__(self, engine: Engine) -> None:
        self.engine, self._behind, self._set_at = engine, 0.0, 0.0
        self.set()

    def __call__(self) -> float:
        return time.time() + self._behind

    def set(self) -> None:
        """Moves it no further than the answer proves it wrong, so that a slow answer does no harm."""
        if self.engine.name == "sqlite" or abs(time.time() - self._set_at) < SETTING_SECONDS:
            return
        with self.engine.connect() as connection:
            asked, theirs, answered = time.time(), connection.execute(_NOW).scalar_one(), time.time()
        self._behind, self._set_at = min(max(self._behind, theirs - answered), theirs - asked), answered
