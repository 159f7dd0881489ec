"""The records that a report is about, and the names to show them under."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Column, ColumnElement, Engine, Executable, Table, func, or_, select

from webapp.game.content import Content
from webapp.game.wilds.config import WILDS
from webapp.game.world.maps import place
from webapp.offloading import in_thread
from webapp.store.db.upsert import in_utc
from webapp.store.playtest.active_time import now_ms
from webapp.store.playtest.analytics_tables import milestones, runs

STOPPED_AFTER = 10 * 60_000  # ms without a turning point, after which a player has stopped
COUNTED = runs.c.origin.in_(("own", "start"))  # shared and loaded copies are in no figure


@dataclass
class ReportFilter:
    engine: Engine
    content: Content  # today's
    label: str | None = None  # empty for games under no label
    version: str | None = None  # a content hash

    def conditions(self, table: Table) -> list[ColumnElement[bool]]:
        labelled = [] if self.label is None else [_label_of(table) == self.label]
        return labelled + ([table.c.content == self.version] if self.version else [])

    def players(self) -> list[ColumnElement[bool]]:
        """The conditions on `runs` for everyone who played the version, even if they have since gone on to another."""
        labelled = [] if self.label is None else [runs.c.label == self.label]
        earlier = runs.c.id.in_(select(milestones.c.run).where(milestones.c.content == self.version))
        return labelled + ([or_(runs.c.content == self.version, earlier)] if self.version else [])

    def fetch(self, query: Executable, **values: object) -> Sequence[Any]:
        """Runs a query, while the worker's players are served. PostgreSQL's driver sees to that by itself."""
        with self.engine.connect() as connection:

            def rows() -> Sequence[Any]:
                return connection.execute(query, values).all()

            return in_thread(rows) if self.engine.name == "sqlite" else rows()

    def ids_in(self, column: Column[str], kind: str) -> dict[str, list[str]]:
        """Each id in an indexed column, with its former ids. It hops along the index instead of scanning."""
        found = defaultdict(list)
        name = ""
        while name := self.fetch(select(func.min(column)).where(column > name))[0][0]:
            found[self.renamed(kind, name)].append(name)
        return found

    def renamed(self, kind: str, old: str) -> str:
        return self.content.aliases.get(kind, {}).get(old, old)

    def current_place(self, old: str) -> tuple[str, str]:
        """A recorded place's map and node today."""
        map_id, node = old.split("/")
        map_id, node = self.renamed("node", place(self.renamed("map", map_id), node)).split("/")
        return map_id, node

    def map_name(self, map_id: str) -> str:
        if map_id == WILDS and self.content.wilds:
            return self.content.wilds.name
        return area.name if (area := self.content.maps.get(map_id)) else map_id

    def node_name(self, map_id: str, node_id: str) -> str:
        area = self.content.maps.get(map_id)
        return (area and node_id in area.nodes and area.nodes[node_id].name) or node_id

    def enemy_name(self, old: str) -> str:
        return enemy.name if (enemy := self.content.enemies.get(self.renamed("enemy", old))) else old


def _label_of(table: Table) -> ColumnElement[str]:
    return func.coalesce(table.c.label, "") if table.c.label.nullable else table.c.label


def active_since() -> int:
    return now_ms() - STOPPED_AFTER


def as_datetime(when: int | datetime) -> datetime:
    """A stored time as a UTC datetime, to the second."""
    return datetime.fromtimestamp(when // 1000 if isinstance(when, int) else int(in_utc(when).timestamp()), UTC)
