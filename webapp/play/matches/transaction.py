"""One transaction over matches, and the players who must be told of it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from sqlalchemy import Connection


@dataclass
class Transaction:
    connection: Connection
    now: float
    draft: bool
    told: set[str] = field(default_factory=set)
    after_commit: list[Callable[[], None]] = field(default_factory=list)
    awarded: bool = False  # a prize is paid after the commit, since a save must be locked before a match
