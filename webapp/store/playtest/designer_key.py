"""The designer's key, which opens the studio, and the one-time tokens that stand in for it."""

import time
from hashlib import sha256
from secrets import token_hex

from sqlalchemy import Connection, Engine, delete, insert, select

from webapp.store.db.database import secret
from webapp.store.db.tables import secrets
from webapp.store.players.keys import mark_revoked

NAME = "designer"
TOKEN_PREFIX = "token-"  # of a row's name, whose value is when the token expires
TOKEN_MINUTES = 10

_IS_TOKEN = secrets.c.name.startswith(TOKEN_PREFIX)


def designer_key(engine: Engine) -> str:
    return secret(engine, NAME)


def forget_designer_key(engine: Engine) -> None:
    """Deletes the key and any unused tokens. The next key that is asked for is a new one."""
    with engine.begin() as connection:
        for key in connection.scalars(delete(secrets).where(secrets.c.name == NAME).returning(secrets.c.value)).all():
            mark_revoked(connection, key)
        forget_tokens(connection)


def forget_tokens(connection: Connection) -> None:
    connection.execute(delete(secrets).where(_IS_TOKEN))


def issue_token(engine: Engine) -> str:
    """Makes a token that lets one browser in. Only its digest is stored, where every worker can find it."""
    token, now = token_hex(32), time.time()
    with engine.begin() as connection:
        expired = [row.name for row in connection.execute(select(secrets).where(_IS_TOKEN)) if float(row.value) < now]
        connection.execute(delete(secrets).where(secrets.c.name.in_(expired)))
        connection.execute(insert(secrets).values(name=_row_name(token), value=str(now + 60 * TOKEN_MINUTES)))
    return token


def redeem_token(engine: Engine, token: str) -> bool:
    """Uses up a token. Returns False if it is unknown, used or expired."""
    with engine.begin() as connection:
        expiry = connection.scalar(delete(secrets).where(secrets.c.name == _row_name(token)).returning(secrets.c.value))
    return expiry is not None and time.time() < float(expiry)


def _row_name(token: str) -> str:
    return TOKEN_PREFIX + sha256(token.encode(errors="replace")).hexdigest()[:26]
