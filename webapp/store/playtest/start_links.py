"""Start links, the labels that group them, and the testers who play them.

A game is a tester's when `games.link` is in `start_links`, which gives its label. `testers.game` gives its nickname.
"""

from collections import defaultdict
from datetime import UTC, datetime

from msgspec import Struct
from sqlalchemy import (
    Boolean,
    Column,
    DateTime,
    Engine,
    LargeBinary,
    String,
    Table,
    exists,
    func,
    insert,
    select,
    update,
)

from webapp.store.db.tables import links, metadata
from webapp.store.db.upsert import in_utc, upsert
from webapp.store.players.saves import GameRef
from webapp.store.playtest.analytics_tables import runs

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


class StartLink(Struct, frozen=True):
    id: str
    created: datetime
    jump: bytes
    testers: int


class Playtest(Struct, frozen=True):
    name: str
    open: bool
    links: list[StartLink]


class StartLinks:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    def add(self, link: str, label: str, jump: bytes) -> None:
        """Makes the link a start link. Its label is made, or opened again."""
        with self.engine.begin() as connection:
            upsert(connection, labels, {"name": label, "open": True, "created": datetime.now(UTC)}, "open")
            connection.execute(insert(start_links).values(link=link, label=label, jump=jump))

    def remove(self, link: str) -> bool:
        """Deletes a start link, and its label if that has no other link and no reports. False if there is none."""
        with self.engine.begin() as connection:
            label = connection.scalar(select(start_links.c.label).where(start_links.c.link == link))
            if label is None:
                return False
            connection.execute(start_links.delete().where(start_links.c.link == link))
            connection.execute(links.delete().where(links.c.id == link))
            unused = ~exists().where(start_links.c.label == label), ~exists().where(runs.c.label == label)
            connection.execute(labels.delete().where(labels.c.name == label, *unused))
            return True

    def set_open(self, label: str, is_open: bool) -> bool:
        """Opens or closes a label. Returns False if there is no such label."""
        with self.engine.begin() as connection:
            return connection.execute(update(labels).where(labels.c.name == label).values(open=is_open)).rowcount == 1

    def all(self) -> list[Playtest]:
        """Returns the labels with their links: the open ones first, and then the newest."""
        count = select(func.count()).where(testers.c.link == start_links.c.link).scalar_subquery().label("testers")
        filed = select(start_links, links.c.created, count).join(links, links.c.id == start_links.c.link)
        under = defaultdict(list)
        with self.engine.connect() as connection:
            for row in connection.execute(filed.order_by(links.c.created.desc())):
                under[row.label].append(StartLink(row.link, in_utc(row.created), row.jump, row.testers))
            rows = connection.execute(select(labels).order_by(labels.c.open.desc(), labels.c.created.desc()))
            return [Playtest(row.name, row.open, under[row.name]) for row in rows]

    def admits(self, link: str) -> bool | None:
        """Whether a link's label is open to new testers. None if it is no start link."""
        filed = select(labels.c.open).join(start_links, labels.c.name == start_links.c.label)
        with self.engine.connect() as connection:
            return connection.scalars(filed.where(start_links.c.link == link)).first()

    def enrol(self, ref: GameRef, nickname: str) -> None:
        row = {"game": ref.game, "player": ref.player, "link": ref.link, "created": datetime.now(UTC)}
        with self.engine.begin() as connection:
            upsert(connection, testers, row | {"nickname": nickname}, "nickname")

    def nickname(self, ref: GameRef) -> str | None:
        with self.engine.connect() as connection:
            return connection.scalars(select(testers.c.nickname).where(testers.c.game == ref.game)).first()
