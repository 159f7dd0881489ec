"""The tables of the duels' lobby and ratings. A duel itself is a match. Times are seconds since 1970.

Rows marked `draft` belong to `sss dev` and the rest to live servers. Each kind of server runs only its own.
"""

from sqlalchemy import JSON, Boolean, Column, Double, Index, Integer, String, Table, false

from webapp.store.db.tables import metadata

# One row. Every change to a search, a challenge or an offer starts by locking it.
lobby_lock = Table("duel_lobby", metadata, Column("id", Integer, nullable=False))

duellists = Table(
    "duellists",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("draft", Boolean, primary_key=True, server_default=false()),
    Column("game", String(64), nullable=False),
    Column("hero", JSON, nullable=False),
    Column("ranked", Boolean, nullable=False),
    Column("fighting", Boolean, nullable=False),
    Column("searching", Boolean, nullable=False, index=True),
    Column("since", Double, nullable=False),
    Column("freed", Double, nullable=False),
    Column("duel", String(16)),
    Column("notice", String(16)),
    Column("awaits", String(32), index=True),
    Column("offer", String(16)),
    Column("duelling", Boolean, nullable=False, server_default=false(), index=True),
    Column("link", String(16), index=True),  # that the game is a copy of
)

offers = Table(
    "duel_offers",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("draft", Boolean, nullable=False),
    Column("kind", String(16), nullable=False),
    Column("players", JSON, nullable=False),
    Column("due", Double, nullable=False),
    Column("seconds", Double, nullable=False),
    Column("accepted", JSON, nullable=False),
)

challenges = Table(
    "duel_challenges",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("draft", Boolean, primary_key=True),
    Column("code", String(16), nullable=False, index=True, unique=True),
    Column("ends", Double, nullable=False),
    Column("game", String(64), nullable=False),
)

# Whom a player is kept apart from, after a duel or an offer that fell through.
meetings = Table(
    "duel_meetings",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("draft", Boolean, primary_key=True),
    Column("rival", String(32), primary_key=True, index=True),
    Column("fought", Boolean, primary_key=True),
    Column("until", Double, nullable=False),
)

# Everyone who has duelled on a live server, or reached a board of the Wilds.
rankings = Table(
    "rankings",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("name", String(200), nullable=False),
    Column("alias", String(200)),
    Column("hidden", Boolean, nullable=False),
    Column("mu", Double),
    Column("sigma", Double),
    Column("wins", Integer, nullable=False),
    Column("losses", Integer, nullable=False),
)
Index("ix_rankings_board", rankings.c.hidden, rankings.c.mu, rankings.c.player.desc())

results = Table(
    "duel_results",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("duel", String(16), primary_key=True),
    Column("game", String(64), nullable=False),
    Column("rival", String(32), nullable=False, index=True),
    Column("ended", Double, nullable=False),
    Column("won", Boolean, nullable=False),
    Column("rating", Integer, nullable=False),
    Column("change", Integer, nullable=False),
    Column("coins", Integer, nullable=False),
    Column("trophies", JSON, nullable=False),
)
