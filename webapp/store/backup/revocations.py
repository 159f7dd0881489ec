"""Carries what a database has deleted, revoked or replaced over a restore, so that no older backup undoes it."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Table, select

from webapp.store.db.tables import secrets
from webapp.store.db.upsert import put
from webapp.store.players.erasing import erase, stored_players
from webapp.store.players.keys import devices, digest, lapsed, private_keys
from webapp.store.playtest import designer_key

Rows = list[dict[str, Any]]


@dataclass(frozen=True)
class Revocations:
    """A database's rows about who may get in."""

    lapsed: Rows
    private_keys: Rows
    devices: Rows
    secrets: dict[str, str]

    @classmethod
    def read(cls, connection: Connection) -> "Revocations":
        def rows(table: Table) -> Rows:
            return [dict(row) for row in connection.execute(select(table)).mappings()]

        return cls(rows(lapsed), rows(private_keys), rows(devices), _secrets(connection))

    def apply(self, connection: Connection) -> None:
        """Applies them to a database that has just been filled from a backup."""
        for row in self.lapsed:
            put(connection, lapsed, row)
        ended = set(connection.scalars(select(lapsed.c.digest)))
        if _secrets(connection).get("cookies") == self.secrets.get("cookies"):  # the backup is of this same database
            self._keep_later_keys(connection, ended)

        for player in stored_players(connection):
            if digest(player) in ended:
                erase(connection, player)
        for device in connection.scalars(select(devices.c.id)).all():
            if digest(device) in ended:
                connection.execute(devices.delete().where(devices.c.id == device))
        connection.execute(private_keys.delete().where(private_keys.c.digest.in_(select(lapsed.c.digest))))
        if digest(_secrets(connection).get(designer_key.NAME, "")) in ended:
            connection.execute(secrets.delete().where(secrets.c.name == designer_key.NAME))
        designer_key.forget_tokens(connection)  # any of them may have been used since

    def _keep_later_keys(self, connection: Connection, ended: set[str]) -> None:
        """A key of this database's is the later one, unless the backup lists it as ended."""
        for row in self.devices:
            put(connection, devices, row)
        for row in self.private_keys:
            if row["digest"] not in ended:
                put(connection, private_keys, row, "digest")
        if (key := self.secrets.get(designer_key.NAME)) and digest(key) not in ended:
            put(connection, secrets, {"name": designer_key.NAME, "value": key}, "value")


def _secrets(connection: Connection) -> dict[str, str]:
    return {row.name: row.value for row in connection.execute(select(secrets))}
