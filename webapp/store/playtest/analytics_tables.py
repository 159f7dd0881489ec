"""What is recorded of play. See docs/designers/playtesting.md. Times are in milliseconds.

Each table of figures has one index that holds all that a report reads of it, so that its rows are never visited.
"""

from typing import Any

from sqlalchemy import JSON, BigInteger, Boolean, Column, Index, Integer, String, Table, Text

from webapp.store.db.tables import metadata


def _stamps() -> list[Column[Any]]:
    return [
        Column("player", String(32), nullable=False, index=True),
        Column("label", String(60), nullable=False),  # empty unless the game came from a start link
        Column("content", String(16), nullable=False),  # its hash
    ]


# One for each game, as it stood at its last turning point.
runs = Table(
    "runs",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("game", String(64), nullable=False, unique=True),
    *_stamps(),
    Column("origin", String(8), nullable=False),
    Column("seen", BigInteger, nullable=False),
    Column("active", BigInteger, nullable=False),
    Column("place", Text, nullable=False),
    Column("milestone", String(16), nullable=False),
    Column("scene", Text),
    Column("enemy", Text),
    Column("scenes", JSON, nullable=False),  # the time so far in each that is under way
    Column("device", String(32)),
    sqlite_autoincrement=True,
)

milestones = Table(
    "run_milestones",
    metadata,
    *_stamps(),
    Column("run", Integer, nullable=False),
    Column("milestone", String(16), nullable=False),
    Column("joined", Boolean, nullable=False),  # the run began here
    Column("passed", Boolean, nullable=False),
    Index("ix_run_milestones_report", "milestone", "run", "label", "content", "joined", "passed"),
)

fights = Table(
    "run_fights",
    metadata,
    *_stamps(),
    Column("enemy", Text, nullable=False),
    Column("place", Text, nullable=False),
    Column("ending", String(8), nullable=False),
    Column("rounds", Integer, nullable=False),
    Column("level", Integer, nullable=False),
    Index("ix_run_fights_report", "enemy", "place", "ending", "label", "content", "rounds", "level"),
)

readings = Table(
    "run_scenes",
    metadata,
    *_stamps(),
    Column("scene", Text, nullable=False),
    Column("active", BigInteger, nullable=False),
    Index("ix_run_scenes_report", "scene", "active", "label", "content"),
)

errors = Table(
    "browser_errors",
    metadata,
    *_stamps(),
    Column("game", String(64), primary_key=True),
    Column("message", String(300), primary_key=True),
    Column("times", Integer, nullable=False),
    Column("seen", BigInteger, nullable=False, index=True),
)

# Each content version that has been played. Two workers may both add one, which does no harm.
editions = Table(
    "editions",
    metadata,
    Column("content", String(16), nullable=False, index=True),
    Column("seen", BigInteger, nullable=False),
    Column("milestones", JSON, nullable=False),  # each key with its words, in order
)
