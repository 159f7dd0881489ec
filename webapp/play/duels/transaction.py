"""The rows, content and time that every step of a duel works with."""

from dataclasses import dataclass

from webapp.catalog.loading.loader import Catalog
from webapp.game.content import Content
from webapp.game.duels.config import DuelConfig
from webapp.game.duels.duel import Duel, Side
from webapp.game.state import State
from webapp.game.story.conditions import holds
from webapp.game.turn import Situation
from webapp.play.duels.messages import DuelRefusal
from webapp.store.duels import presence
from webapp.store.duels.duel_rows import Duellist, DuelRows
from webapp.store.duels.rankings import rating_of
from webapp.store.duels.tables import duellists


class DuelCommandError(Exception):
    """Refuses a duel command, and rolls its transaction back."""

    def __init__(self, reason: DuelRefusal) -> None:
        self.reason: DuelRefusal = reason


@dataclass(frozen=True)
class DuelTransaction:
    """The duel rows as one transaction sees them, at one moment."""

    rows: DuelRows
    catalog: Catalog
    now: float

    @property
    def config(self) -> DuelConfig:
        """The current duels.json. An offer or a duel keeps its own `rules`."""
        return self.catalog.content.duels

    def is_present(self, game: str) -> bool:
        return presence.is_present(self.rows.connection, game, draft=self.rows.draft)

    def active_duel(self, duellist: Duellist | None) -> Duel | None:
        """A duellist's open offer, or their duel while it is under way."""
        duel = self.rows.duel(duellist.duel) if duellist else None
        return duel if duel and not duel.verdict else None

    def maker_of(self, code: str, asker: str) -> Duellist:
        makers = self.rows.duellists((duellists.c.code == code) & (duellists.c.code_ends > self.now))
        if not makers or makers[0].player == asker:
            raise DuelCommandError("own-challenge" if makers else "no-challenge")
        return makers[0]


def may_search(content: Content, state: State) -> bool:
    return content.has_duels and holds(Situation(content, state), content.duels.opens)


def side_of(duellist: Duellist) -> Side:
    name = "" if duellist.hidden else duellist.alias or duellist.hero.name
    return Side(duellist.player, duellist.hero, name, None if duellist.mu is None else rating_of(duellist.mu))
