"""Start links, the labels that group them, and the testers who play them.

A game is a tester's when `games.link` is in `start_links`, which gives its label. `testers.game` gives its nickname.
"""

from sqlalchemy import Boolean, Column, DateTime, LargeBinary, String, Table, select

from webapp.store.tables import metadata

LONGEST_LABEL, LONGEST_NICKNAME = 60, 24

labels = Table(
    "labels",
    metadata,
    Column("name", String(LONGEST_LABEL), primary_key=True),
    Column("open", Boolean, nullable=False),
    Column("created", DateTime(timezone=True), nullable=False),
)

start_links = Table(
    "start_links",
    metadata,
    Column("link", String(16), primary_key=True),
    Column("label", String(LONGEST_LABEL), nullable=False, index=True),
    Column("jump", LargeBinary, nullable=False),  # what the designer chose, as JSON
)

testers = Table(
    "testers",
    metadata,
    Column("game", String(64), primary_key=True),  # which has no row of its own until the first command
    Column("player", String(32), nullable=False, index=True),
    Column("link", String(16), nullable=False, index=True),
    Column("nickname", String(LONGEST_NICKNAME), nullable=False),
    Column("created", DateTime(timezone=True), nullable=False),
)

# Neither these links nor their copies may be pruned.
OPEN_LINKS = select(start_links.c.link).join(labels, labels.c.name == start_links.c.label).where(labels.c.open)
