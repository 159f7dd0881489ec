"""The tables of duels. Times are seconds since 1970.

Rows marked `draft` belong to `sss dev` and the rest to live servers. Each kind of server runs only its own.
"""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, Integer, LargeBinary, String, Table, false

from webapp.store.db.tables import metadata

# One row. Every change to a search, an offer or a duel starts by locking it.
duel_lock = Table(
    "duel_desk",
    metadata,
    Column("serial", BigInteger, nullable=False),
    Column("time", Double, nullable=False, server_default="0"),  # the latest that any worker has seen
)

duellists = Table(
    "duellists",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("draft", Boolean, primary_key=True, server_default=false()),
    Column("serial", BigInteger, nullable=False, index=True),  # the lock row's, when their status last changed
    Column("game", String(64), nullable=False),
    Column("hero", JSON, nullable=False),
    Column("ranked", Boolean, nullable=False),
    Column("fighting", Boolean, nullable=False),
    Column("searching", Boolean, nullable=False, index=True),
    Column("since", Double, nullable=False),
    Column("freed", Double, nullable=False),
    Column("heard", Double, nullable=False),
    Column("duel", String(16), index=True),
    Column("notice", String(16)),
    Column("code", String(16), index=True, unique=True),
    Column("code_ends", Double, nullable=False),
    Column("code_game", String(64)),
    Column("awaits", String(32), index=True),
    Column("fought", JSON, nullable=False),
    Column("passed", JSON, nullable=False),
    Column("payments", Integer, nullable=False),
    Column("name", String(200), nullable=False),
    Column("alias", String(200)),
    Column("hidden", Boolean, nullable=False),
    Column("mu", Double),
    Column("sigma", Double),
    Column("wins", Integer, nullable=False),
    Column("losses", Integer, nullable=False),
)

duels = Table(
    "duels",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("due", Double, index=True),  # until it has a verdict
    Column("under_way", Boolean, nullable=False),
    Column("away", Boolean, nullable=False),
    Column("state", LargeBinary, nullable=False),
    Column("draft", Boolean, nullable=False, server_default=false()),
    Column("away_after", Double, nullable=False, server_default="4"),  # seconds of silence
)

results = Table(
    "duel_results",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("duel", String(16), primary_key=True),
    Column("game", String(64), nullable=False),
    Column("rival", String(32), nullable=False),
    Column("ended", Double, nullable=False),
    Column("won", Boolean, nullable=False),
    Column("rating", Integer, nullable=False),
    Column("change", Integer, nullable=False),
    Column("coins", Integer, nullable=False),
    Column("trophies", JSON, nullable=False),
    Column("owed", Boolean, nullable=False, index=True),
)

workers = Table(
    "duel_workers",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("seen", Double, nullable=False),
    Column("draft", Boolean, nullable=False, server_default=false()),
)

# Which workers hold a tab of which duellists' games.
presence = Table(
    "duel_presence",
    metadata,
    Column("game", String(64), primary_key=True),
    Column("worker", String(16), primary_key=True),
    Column("player", String(32), nullable=False),
)
