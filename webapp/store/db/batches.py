"""Goes through a table a few rows at a time, so that no statement takes long however big it is."""

from collections.abc import Iterator

from sqlalchemy import ColumnElement, Engine, Table, select, true, tuple_

from webapp.store.db.database import commit_in_turn

ROWS = 200


def batches(engine: Engine, table: Table, rows: int | None = None) -> Iterator[ColumnElement[bool]]:
    """Yields conditions that each match a few rows, and together match all. No connection is held in between."""
    key = tuple_(*table.primary_key)
    after: ColumnElement[bool] = true()
    while True:
        ends = select(*table.primary_key).where(after).order_by(*table.primary_key).offset((rows or ROWS) - 1).limit(1)
        with engine.connect() as connection:
            last = connection.execute(ends).first()
        if last is None:
            yield after
            return
        yield after & (key <= tuple(last))
        after = key > tuple(last)


def delete_in_batches(engine: Engine, table: Table, unwanted: ColumnElement[bool]) -> Iterator[None]:
    """Deletes the unwanted rows, and yields after each batch."""
    for batch in batches(engine, table):
        with engine.connect() as connection:
            is_due = connection.execute(select(*table.primary_key).where(batch, unwanted).limit(1)).first()
        if is_due:  # most batches need no write
            with engine.connect() as connection:
                connection.execute(table.delete().where(batch, unwanted))
                commit_in_turn(connection)
        yield
