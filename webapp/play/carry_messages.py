"""What the Your game dialog is told. See docs/your-data.md."""

from datetime import datetime

from msgspec import Struct

from webapp.game.content import Content
from webapp.game.reconcile import reconcile
from webapp.game.showing.hero import hero_look
from webapp.game.state import State
from webapp.game.turn import Situation
from webapp.game.views import Look
from webapp.store.holdings import Holdings
from webapp.store.keys import Parting


class Glance(Struct, frozen=True):
    """Enough of a game to tell it from another."""

    name: str
    level: int
    place: str
    look: Look
    loaded: bool
    played: datetime | None

    @classmethod
    def at(cls, content: Content, state: State, played: datetime | None) -> "Glance":
        now = Situation(content, reconcile(content, state))
        return cls(now.state.hero.name, now.level, now.map.name, hero_look(now), state.loaded, played)


class Belongings(Struct, frozen=True):
    game: Glance | None  # unless it is unplayed or unreadable
    has_key: bool
    devices: int  # others that may play it
    kept: dict[str, Glance | None]  # games to go back to, by id, the newest first
    by_key: list[str]  # those of `kept` that belong to other players in this cookie
    closed: list[Parting]  # why each other game in this cookie cannot be gone back to
    most: int  # games that can be put aside, besides those `by_key`
    holdings: Holdings


class Comparison(Struct, frozen=True):
    """Asks before one game takes the place of another."""

    current: Glance | None
    offered: Glance | None
    foreign: bool = False  # the offered one was played with other content
