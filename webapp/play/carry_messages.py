"""What the Your game dialog is told. See docs/your-data.md."""

from msgspec import Struct

from webapp.game.content import Content
from webapp.game.reconcile import reconcile
from webapp.game.showing.hero import hero_look
from webapp.game.state import State
from webapp.game.turn import Situation
from webapp.game.views import Look


class Glance(Struct, frozen=True):
    """Enough of a game to tell it from another."""

    name: str
    level: int
    place: str
    look: Look
    loaded: bool

    @classmethod
    def at(cls, content: Content, state: State) -> "Glance":
        now = Situation(content, reconcile(content, state))
        return cls(now.state.hero.name, now.level, now.map.name, hero_look(now), state.loaded)


class Belongings(Struct, frozen=True):
    game: Glance | None  # unless it is unplayed or unreadable
    has_key: bool
    devices: int  # others, that came in by a key
    kept: dict[str, Glance | None]  # games to go back to, by id
    has_others: bool  # some of those belong to other players in this cookie


class Comparison(Struct, frozen=True):
    """Asks before one game takes the place of another."""

    current: Glance | None
    offered: Glance | None
    foreign: bool = False  # the offered one was played with other content
