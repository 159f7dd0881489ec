"""A connection that one commit hands to the next, since a trip to the pool costs a tenth of a command."""

from time import monotonic

from sqlalchemy import Connection, Engine, event


class Lease:
    def __init__(self, engine: Engine, seconds: float) -> None:
        """After `seconds` it goes through the pool again, and so through all that is checked there."""
        self._engine, self._seconds = engine, seconds
        self._spare: list[tuple[Connection, float]] = []  # at most one; a list, as threads may race for it
        if seconds:
            event.listen(engine, "engine_disposed", self._end)

    def take(self) -> tuple[Connection, float]:
        """A connection, and when its lease ends."""
        if spare := self._pop():
            if monotonic() < spare[1]:
                return spare
            spare[0].close()
        return self._engine.connect(), monotonic() + self._seconds

    def give_back(self, connection: Connection, ends: float) -> None:
        if self._spare or monotonic() >= ends:
            connection.close()
        else:
            self._spare.append((connection, ends))

    def _pop(self) -> tuple[Connection, float] | None:
        try:
            return self._spare.pop()
        except IndexError:
            return None

    def _end(self, _: Engine) -> None:
        if spare := self._pop():
            spare[0].invalidate()
            spare[0].close()
