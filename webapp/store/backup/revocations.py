"""Carries what a database has deleted, revoked or replaced into a restored backup or a copy."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, Table, select

from webapp.store.db.tables import secrets
from webapp.store.db.upsert import upsert
from webapp.store.players.erasing import erase, stored_players
from webapp.store.players.keys import devices, digest, first_device, lapsed, private_keys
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

    def shares_cookies_with(self, connection: Connection) -> bool:
        """Whether another database is a backup or a copy of this one, or both are copies of a third."""
        return _secrets(connection).get("cookies") == self.secrets.get("cookies")

    def apply(self, connection: Connection) -> None:
        """Applies them to a database that has just been filled from a backup."""
        for row in self.lapsed:
            upsert(connection, lapsed, row)
        ended = set(connection.scalars(select(lapsed.c.digest)))
        if self.shares_cookies_with(connection):
            self._keep_later_keys(connection, ended)
        _remove_lapsed(connection)
        designer_key.forget_tokens(connection)  # any of them may have been used since

    def apply_to_copy(self, connection: Connection, is_ours: Callable[[str], bool]) -> None:
        """Applies them to a copy that is in use, for those of its players that `is_ours` accepts."""
        ended = {row["digest"] for row in self.lapsed} - set(connection.scalars(select(lapsed.c.digest)))
        if not ended:
            return
        carried = ended & {digest(_secrets(connection).get(designer_key.NAME, ""))}
        if carried:
            designer_key.forget_tokens(connection)
        for player, digests in _digests_by_player(connection).items():
            if digests & ended and is_ours(player):
                carried |= digests & ended
                for row in self.devices:  # the device that revoked the others may be new to the copy
                    if row["player"] == player:
                        upsert(connection, devices, row)
        for each in carried:
            upsert(connection, lapsed, {"digest": each, "created": datetime.now(UTC)})  # so running servers notice
        if carried:
            _remove_lapsed(connection)

    def _keep_later_keys(self, connection: Connection, ended: set[str]) -> None:
        """Keeps this database's devices and keys over the backup's, unless the backup lists them as ended."""
        for row in self.devices:
            upsert(connection, devices, row)
        for row in self.private_keys:
            if row["digest"] not in ended:
                upsert(connection, private_keys, row, "digest")
        if (key := self.secrets.get(designer_key.NAME)) and digest(key) not in ended:
            upsert(connection, secrets, {"name": designer_key.NAME, "value": key}, "value")


def _digests_by_player(connection: Connection) -> dict[str, set[str]]:
    """Returns the digests of each player's id, devices and private key."""
    digests = {player: {digest(player), digest(first_device(player))} for player in stored_players(connection)}
    for device in connection.execute(select(devices)):
        digests[device.player].add(digest(device.id))
    for key in connection.execute(select(private_keys)):
        digests[key.player].add(key.digest)
    return digests


def _remove_lapsed(connection: Connection) -> None:
    """Deletes the players, devices and keys that the database lists as ended."""
    ended = set(connection.scalars(select(lapsed.c.digest)))
    for player in stored_players(connection):
        if digest(player) in ended:
            erase(connection, player)
    for device in connection.scalars(select(devices.c.id)).all():
        if digest(device) in ended:
            connection.execute(devices.delete().where(devices.c.id == device))
    connection.execute(private_keys.delete().where(private_keys.c.digest.in_(select(lapsed.c.digest))))
    if digest(_secrets(connection).get(designer_key.NAME, "")) in ended:
        connection.execute(secrets.delete().where(secrets.c.name == designer_key.NAME))


def _secrets(connection: Connection) -> dict[str, str]:
    return {row.name: row.value for row in connection.execute(select(secrets))}
