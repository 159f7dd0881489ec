"""Private keys, the devices that they let in, and the players, devices and keys that have ended."""

import re
from datetime import UTC, datetime
from hashlib import sha256
from secrets import choice, token_hex
from typing import Literal

from sqlalchemy import Column, Connection, DateTime, String, Table, bindparam, select

from webapp.store.db.tables import metadata
from webapp.store.db.upsert import upsert

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's, so 16 letters are 80 bits
LOOKALIKES = str.maketrans("OIL", "011")

ShutOutReason = Literal["deleted", "revoked"]  # why a device is shut out

private_keys = Table(
    "private_keys",
    metadata,
    Column("player", String(32), primary_key=True),
    Column("digest", String(64), nullable=False, unique=True),
)

# Only those that came in by a key. The device that a player began on goes by `first_device`.
devices = Table(
    "devices",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("player", String(32), nullable=False, index=True),
)

# The digests of deleted players, revoked devices and ended keys, which a signed cookie or a backup may still hold.
lapsed = Table(
    "lapsed",
    metadata,
    Column("digest", String(64), primary_key=True),
    Column("created", DateTime(timezone=True), nullable=False, index=True),
)
_LAPSED_OF_TWO = select(lapsed.c.digest).where(lapsed.c.digest.in_([bindparam("player"), bindparam("device")]))


def digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def create_key(connection: Connection, player: str) -> str:
    """Replaces the player's private key, and returns the new one's code."""
    groups = ["".join(choice(ALPHABET) for _ in range(4)) for _ in range(4)]
    _end_key(connection, player)
    upsert(connection, private_keys, {"player": player, "digest": digest("".join(groups))}, "digest")
    return "-".join(groups)


def key_holder(connection: Connection, typed: str) -> str | None:
    """Returns the player whose key was typed. It forgives case, spacing and lookalikes, and takes a whole link."""
    code = re.sub(r"[\W_]", "", typed.rpartition("#key-")[2]).upper().translate(LOOKALIKES)
    # The lock makes a revocation wait for a device that is on its way in.
    holder = select(private_keys.c.player).where(private_keys.c.digest == digest(code)).with_for_update()
    return connection.scalars(holder).first()


def has_key(connection: Connection, player: str) -> bool:
    return connection.scalar(select(private_keys.c.player).where(private_keys.c.player == player)) is not None


def add_device(connection: Connection, player: str) -> str:
    device = token_hex(16)
    connection.execute(devices.insert().values(id=device, player=player))
    return device


def first_device(player: str) -> str:
    """Returns the id of the device that a player began on, whose cookie names none."""
    return f"first-{player}"


def devices_of(connection: Connection, player: str) -> set[str]:
    """Returns the devices that may play as this player."""
    keyed = set(connection.scalars(select(devices.c.id).where(devices.c.player == player)))
    return keyed if has_lapsed(connection, first_device(player)) else keyed | {first_device(player)}


def why_shut_out(connection: Connection, player: str, device: str) -> ShutOutReason | None:
    """Returns why a device may no longer play as this player, if it may not."""
    ended = set(connection.scalars(_LAPSED_OF_TWO, {"player": digest(player), "device": digest(device)}))
    if digest(player) in ended:
        return "deleted"
    if device == first_device(player):
        return "revoked" if ended else None
    return None if connection.scalar(select(devices.c.player).where(devices.c.id == device)) == player else "revoked"


def lock_devices(connection: Connection, player: str) -> None:
    """Makes this transaction take turns with others that change who may play as this player."""
    connection.execute(devices.update().where(devices.c.player == player).values(player=player))


def revoke(connection: Connection, player: str, *, sparing: str) -> None:
    """Ends the player's key, and shuts out all of their devices but one."""
    _end_key(connection, player)
    for device in devices_of(connection, player) - {sparing}:
        mark_revoked(connection, device)
    connection.execute(devices.delete().where(devices.c.player == player, devices.c.id != sparing))


def mark_revoked(connection: Connection, name: str) -> None:
    """Lists a player, a device or the designer's key as ended."""
    _list_as_lapsed(connection, digest(name))


def _end_key(connection: Connection, player: str) -> None:
    ending = private_keys.delete().where(private_keys.c.player == player).returning(private_keys.c.digest)
    for ended in connection.scalars(ending).all():
        _list_as_lapsed(connection, ended)


def _list_as_lapsed(connection: Connection, ended: str) -> None:
    upsert(connection, lapsed, {"digest": ended, "created": datetime.now(UTC)})


def has_lapsed(connection: Connection, name: str) -> bool:
    return connection.scalar(select(lapsed.c.digest).where(lapsed.c.digest == digest(name))) is not None


def lapsed_since(connection: Connection, moment: datetime) -> set[str]:
    return set(connection.scalars(select(lapsed.c.digest).where(lapsed.c.created >= moment)))
