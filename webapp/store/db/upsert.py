"""Inserts and times that work alike on SQLite and PostgreSQL."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, Table
from sqlalchemy.dialects import postgresql, sqlite


def upsert(connection: Connection, table: Table, row: dict[str, Any], *updated: str) -> None:
    """Inserts a row. If its key is taken, only the `updated` columns change."""
    adding = (sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)).values(row)
    if changes := {name: row[name] for name in updated}:
        connection.execute(adding.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes))
    else:
        connection.execute(adding.on_conflict_do_nothing())


def in_utc(stored: datetime) -> datetime:
    """Marks a stored time as UTC, since SQLite forgets the zone."""
    return stored if stored.tzinfo else stored.replace(tzinfo=UTC)
