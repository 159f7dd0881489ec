"""How many connections a worker holds, in all and from one address. See docs/hosts/guards.md."""

import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from math import inf

MOST_CONNECTIONS = 5000
OTHER_FILES = 128  # that a worker may need: the database's, logs, and connections that are being turned away
TAB_SHARE = 0.8  # of the connections; the rest are for pages, health checks and tabs that are told to wait
ADDRESS_SHARE = 0.1


@dataclass(frozen=True)
class Capacity:
    connections: int
    limits_addresses: bool

    @classmethod
    def of_this_process(cls, *, limits_addresses: bool) -> "Capacity":
        """Raises the limit on open files as far as it needs and may, and fits within that."""
        return cls(_raise_file_limit(MOST_CONNECTIONS + OTHER_FILES) - OTHER_FILES, limits_addresses)

    @property
    def tabs(self) -> int:
        return int(self.connections * TAB_SHARE)

    @property
    def tabs_of_an_address(self) -> float:
        return int(self.connections * ADDRESS_SHARE) if self.limits_addresses else inf

    @property
    def connections_of_an_address(self) -> float:
        return 2 * self.tabs_of_an_address  # a tab that polls has two


class OpenCount:
    """Counts what each owner has open, and forgets owners who have nothing."""

    def __init__(self) -> None:
        self._open: Counter[str] = Counter()

    def __getitem__(self, owner: str) -> int:
        return self._open[owner]

    def add(self, owner: str) -> None:
        self._open[owner] += 1

    def remove(self, owner: str) -> None:
        self._open[owner] -= 1
        if not self._open[owner]:
            del self._open[owner]

    @contextmanager
    def holding(self, owner: str) -> Iterator[None]:
        self.add(owner)
        try:
            yield
        finally:
            self.remove(owner)


def _raise_file_limit(wanted: int) -> int:
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft != resource.RLIM_INFINITY and soft < wanted:
        with suppress(ValueError):  # macOS has a further limit of its own
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (wanted if hard == resource.RLIM_INFINITY else min(wanted, hard), hard)
            )
        return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return wanted
