"""The designer's key, which opens the studio."""

from sqlalchemy import Engine, delete

from webapp.store.database import secret
from webapp.store.tables import secrets

NAME = "designer"


def designer_key(engine: Engine) -> str:
    return secret(engine, NAME)


def forget_designer_key(engine: Engine) -> None:
    """The next that is asked for is a new one."""
    with engine.begin() as connection:
        connection.execute(delete(secrets).where(secrets.c.name == NAME))
