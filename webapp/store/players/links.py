"""Stores links. Each holds a state, from which anyone who opens it plays a copy."""

from dataclasses import dataclass
from datetime import UTC, datetime
from secrets import choice
from string import ascii_letters, digits
from typing import Literal

from msgspec import json
from sqlalchemy import Connection, Engine, insert, select

from webapp.game.state import State
from webapp.store.db.tables import links
from webapp.store.players.saves import SAVE_FORMAT, read_state

LINK_ID_LENGTH = 12

LinkKind = Literal["scratch", "share", "start"]


@dataclass(frozen=True)
class Link:
    id: str
    kind: LinkKind
    state: State


def new_link_id() -> str:
    """Returns a random id of 71 bits, with no punctuation for a chat app to trim or take for emphasis."""
    return "".join(choice(ascii_letters + digits) for _ in range(LINK_ID_LENGTH))


def store_link(connection: Connection, link: Link, maker: str, parent: str | None = None) -> None:
    row = {"maker": maker, "created": datetime.now(UTC), "format": SAVE_FORMAT, "state": json.encode(link.state)}
    connection.execute(insert(links).values(id=link.id, kind=link.kind, parent=parent, **row))


class Links:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    def make(self, kind: LinkKind, state: State, maker: str, parent: str | None = None) -> Link:
        link = Link(new_link_id(), kind, state)
        with self.engine.begin() as connection:
            store_link(connection, link, maker, parent)
        return link

    def find(self, link_id: str) -> Link | None:
        if not link_id.isprintable():  # which a database might refuse to look for
            return None
        with self.engine.connect() as connection:
            row = connection.execute(select(links).where(links.c.id == link_id)).first()
        state = read_state(row.format, row.state) if row else None
        return Link(row.id, row.kind, state) if row and state else None
