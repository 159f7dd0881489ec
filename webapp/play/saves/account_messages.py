"""What the Your game dialog is told. See docs/hosts/your-data.md."""

from datetime import datetime

from msgspec import Struct

from webapp.game.content import Content
from webapp.game.saves.reconcile import reconcile
from webapp.game.state import State
from webapp.game.turn import Situation
from webapp.game.views.hero import hero_look
from webapp.game.views.types import Look
from webapp.store.players.data_counts import DataCounts
from webapp.store.players.keys import ShutOutReason


class SaveSummary(Struct, frozen=True):
    """Enough of a game to tell it from another."""

    name: str
    level: int
    place: str
    look: Look
    loaded: bool
    drafted: bool
    played: datetime | None

    @classmethod
    def at(cls, content: Content, state: State, played: datetime | None) -> "SaveSummary":
        now = Situation(content, reconcile(content, state))
        return cls(now.state.hero.name, now.level, now.map.name, hero_look(now), state.loaded, state.drafted, played)


class AccountSummary(Struct, frozen=True):
    game: SaveSummary | None  # unless it is unplayed or unreadable
    has_key: bool
    devices: int  # others that may play it
    kept: dict[str, SaveSummary | None]  # games to go back to, by id, the newest first
    by_key: list[str]  # those of `kept` that belong to other players in this cookie
    closed: list[ShutOutReason]  # why each other game in this cookie cannot be gone back to
    most: int  # games that can be put aside, besides those `by_key`
    holdings: DataCounts


class SaveComparison(Struct, frozen=True):
    """The two games to show when asking whether one should replace the other."""

    current: SaveSummary | None
    offered: SaveSummary | None
    foreign: bool = False  # the offered one was played with other content
