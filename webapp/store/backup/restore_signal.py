"""The row by which a restore tells running servers to stand aside, and then to start afresh.

Its value is a token that changes with each restore. From the notice to the commit, `PENDING` comes before it.
"""

from secrets import token_hex

from sqlalchemy import Connection, select

from webapp.store.db.tables import secrets
from webapp.store.db.upsert import upsert

NAME, PENDING = "restore", "pending "
NOTICE_SECONDS = 2  # that servers are given, before the restore locks the database


def read(connection: Connection) -> str:
    return connection.scalar(select(secrets.c.value).where(secrets.c.name == NAME)) or ""


def begin(connection: Connection) -> str:
    upsert(connection, secrets, {"name": NAME, "value": (notice := PENDING + token_hex(8))}, "value")
    return notice


def end(connection: Connection, notice: str) -> bool:
    """Ends a pending notice. Returns False if another has replaced it. Waits for a restore that has the lock."""
    standing = secrets.update().where(secrets.c.name == NAME, secrets.c.value == notice)
    return bool(connection.execute(standing.values(value=notice.removeprefix(PENDING))).rowcount)


def renew(connection: Connection) -> None:
    upsert(connection, secrets, {"name": NAME, "value": token_hex(8)}, "value")
