"""The few statements that commands run all day long. SQLAlchemy writes each once, and the driver runs it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

from sqlalchemy import Connection, Delete, Dialect, Insert, Select, Update
from sqlalchemy.exc import DBAPIError

Converters = Mapping[str, Callable[[Any], Any]]


@dataclass(frozen=True, slots=True)
class _Written:
    sql: str
    order: tuple[str, ...] | None  # of the values, if the driver does not take them by name
    inward: Converters
    columns: tuple[str, ...]
    outward: Converters


class Rote:
    def __init__(self, statement: Insert | Update | Delete | Select[Any]) -> None:
        """The statement must hold no values of its own."""
        self._statement = statement
        self._written: dict[tuple[str, ...], _Written] = {}

    def run(self, connection: Connection, values: Mapping[str, Any]) -> int:
        """Like `connection.execute`, within a transaction. Gives the number of rows written."""
        return int(self._execute(connection, values)[0].rowcount)

    def first(self, connection: Connection, values: Mapping[str, Any]) -> Any:
        """The row that a query finds, with its columns as attributes, or None."""
        cursor, written = self._execute(connection, values)
        if not (found := cursor.fetchall()):
            return None
        return SimpleNamespace(**_converted(dict(zip(written.columns, found[0], strict=True)), written.outward))

    def _execute(self, connection: Connection, values: Mapping[str, Any]) -> tuple[Any, _Written]:
        dialect = connection.dialect
        if not (written := self._written.get(key := (dialect.name, *values))):
            written = self._written[key] = self._write(dialect, list(values))
        given = _converted(dict(values), written.inward)
        parameters = given if written.order is None else [given[name] for name in written.order]
        try:
            cursor = connection.connection.cursor()
            for listener in connection.engine.dispatch.before_cursor_execute:
                listener(connection, cursor, written.sql, parameters, None, False)
            cursor.execute(written.sql, parameters)
        except dialect.loaded_dbapi.Error as error:
            raise DBAPIError.instance(written.sql, None, error, dialect.loaded_dbapi.Error) from error
        return cursor, written

    def _write(self, dialect: Dialect, names: list[str]) -> _Written:
        compiled = self._statement.compile(dialect=dialect, column_keys=names)
        taken = {name: bind.type.dialect_impl(dialect) for bind, name in compiled.bind_names.items()}
        given = {column.name: column.type.dialect_impl(dialect) for column in self._statement.exported_columns}
        return _Written(
            sql=str(compiled),
            order=tuple(compiled.positiontup or ()) if dialect.positional else None,
            inward={name: convert for name, kind in taken.items() if (convert := kind.bind_processor(dialect))},
            columns=tuple(given),
            outward={
                name: convert for name, kind in given.items() if (convert := kind.result_processor(dialect, None))
            },
        )


def _converted(values: dict[str, Any], converters: Converters) -> dict[str, Any]:
    for name, convert in converters.items():
        values[name] = convert(values[name])
    return values
