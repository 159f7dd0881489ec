"""The date and time that workers on different hosts agree on."""

import time
from datetime import UTC, date, datetime
from math import inf

from sqlalchemy import Connection, Double, Engine, bindparam, case, cast, func, select

from webapp.store.matches.tables import counters

SETTING_SECONDS = 1

_NOW = select(cast(func.extract("epoch", func.clock_timestamp()), Double))
_LATER = case((counters.c.time > bindparam("now"), counters.c.time), else_=bindparam("now", type_=Double))
_STAMP = counters.update().values(time=_LATER).returning(counters.c.time)


def today() -> date:
    """The date in UTC, which decides the daily run and the season whatever a host's time zone."""
    return datetime.now(UTC).date()


class SharedClock:
    """Seconds since 1970 by the database's host, except that it runs on steadily when that clock is set back."""

    def __init__(self, engine: Engine) -> None:
        self.engine, self._offset, self._set_at = engine, -inf, -inf
        with engine.connect() as connection:
            self._catch_up(connection.execute(select(counters.c.time)).scalar_one())
        self.set()

    def __call__(self) -> float:
        return time.monotonic() + self._offset

    def set(self) -> None:
        """Catches up with PostgreSQL's clock, or this host's. A slow answer is merely out of date, and does no harm."""
        if time.monotonic() - self._set_at < SETTING_SECONDS:
            return
        if self.engine.name == "sqlite":
            self._catch_up(time.time())
        else:
            with self.engine.connect() as connection:
                self._catch_up(connection.execute(_NOW).scalar_one())
        self._set_at = time.monotonic()

    def stamp(self, connection: Connection) -> None:
        """Stores the time, or catches up with a later one, so that no worker goes back on what another has seen."""
        self._catch_up(connection.execute(_STAMP, {"now": self()}).scalar_one())

    def _catch_up(self, then: float) -> None:
        self._offset = max(self._offset, then - time.monotonic())
