"""Links. Each holds a moment of a game, from which anyone who opens it plays a copy."""

from dataclasses import dataclass
from datetime import UTC, datetime
from secrets import token_urlsafe
from typing import Literal

from msgspec import json
from sqlalchemy import Engine, insert, select

from webapp.game.state import State
from webapp.store.saves import SAVE_FORMAT, read_state
from webapp.store.tables import links

LinkKind = Literal["scratch"]


@dataclass(frozen=True)
class Link:
    id: str
    kind: LinkKind
    state: State


class Links:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    def make(self, kind: LinkKind, state: State, maker: str) -> Link:
        link = Link(token_urlsafe(9), kind, state)
        row = {"maker": maker, "created": datetime.now(UTC), "format": SAVE_FORMAT, "state": json.encode(state)}
        with self.engine.begin() as connection:
            connection.execute(insert(links).values(id=link.id, kind=kind, **row))
        return link

    def find(self, link_id: str) -> Link | None:
        with self.engine.connect() as connection:
            row = connection.execute(select(links).where(links.c.id == link_id)).first()
        state = read_state(row.format, row.state) if row else None
        return Link(row.id, row.kind, state) if row and state else None
