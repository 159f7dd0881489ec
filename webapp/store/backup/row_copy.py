"""Copies every row from one database to another with the same tables, whichever kind each is."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, MetaData, Table, func, select, text

BATCH = 100  # rows held at once, some of which are whole pictures


def tables_of(connection: Connection) -> list[Table]:
    """Returns the tables that the database has, which may be an earlier release's, each after those it refers to."""
    found = MetaData()
    found.reflect(connection, only=lambda name, _: name != "alembic_version")
    return found.sorted_tables


def replace_rows(source: Connection, target: Connection) -> None:
    """Replaces the target's rows with the source's, within the caller's transactions. Times are in UTC on both."""
    theirs, ours = {table.name: table for table in tables_of(source)}, tables_of(target)
    if missing := [table.name for table in ours if table.name not in theirs]:
        raise ValueError(f"the table {missing[0]} is missing")
    for table in reversed(ours):
        target.execute(table.delete())
    for table in ours:
        for batch in _batches(source, theirs[table.name]):
            target.execute(table.insert(), batch)
        if table.autoincrement_column is not None:
            _number_from(target, table, _last_number(source, theirs[table.name]) + 1)


def _batches(source: Connection, table: Table) -> Iterator[list[dict[str, Any]]]:
    with source.execute(select(table), execution_options={"yield_per": BATCH}) as found:
        for rows in found.mappings().partitions(BATCH):
            yield list(map(dict, rows))


def _last_number(connection: Connection, table: Table) -> int:
    """Returns the highest id ever given. It may be a deleted row's, to which other rows still refer."""
    if connection.dialect.name == "sqlite":
        given = connection.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = :name"), {"name": table.name})
    else:
        given = connection.scalar(text(f"SELECT last_value - (NOT is_called)::int FROM {_sequence(connection, table)}"))
    return max(given or 0, connection.scalar(select(func.max(table.autoincrement_column))) or 0)


def _number_from(connection: Connection, table: Table, number: int) -> None:
    if connection.dialect.name == "sqlite":
        row = {"name": table.name, "seq": number - 1}
        connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :name"), row)
        connection.execute(text("INSERT INTO sqlite_sequence VALUES (:name, :seq)"), row)
    else:  # unlike setval, this is undone with its transaction
        connection.exec_driver_sql(f"ALTER SEQUENCE {_sequence(connection, table)} RESTART WITH {number:d}")


def _sequence(connection: Connection, table: Table) -> str:
    assert table.autoincrement_column is not None
    return str(connection.scalar(select(func.pg_get_serial_sequence(table.name, table.autoincrement_column.name))))
