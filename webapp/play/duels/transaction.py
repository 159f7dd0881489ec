"""The rows, content and time that every step in the lobby works with."""

from dataclasses import dataclass

from webapp.catalog.loading.loader import Catalog
from webapp.game.content import Content
from webapp.game.duels.config import DuelConfig
from webapp.game.state import State
from webapp.game.story.conditions import holds
from webapp.game.turn import Situation
from webapp.play.duels.messages import DuelRefusal
from webapp.store.duels.lobby import Duellist, Lobby
from webapp.store.matches import presence


class DuelCommandError(Exception):
    """Refuses a duel command, and rolls its transaction back."""

    def __init__(self, reason: DuelRefusal) -> None:
        self.reason: DuelRefusal = reason


@dataclass(frozen=True)
class DuelTransaction:
    """The lobby as one transaction sees it, at one moment."""

    lobby: Lobby
    catalog: Catalog
    now: float

    @property
    def config(self) -> DuelConfig:
        """The current duels.json. A duel keeps its own `rules`."""
        return self.catalog.content.duels

    def is_present(self, game: str) -> bool:
        return presence.is_present(self.lobby.connection, game, draft=self.lobby.draft)

    def maker_of(self, code: str, asker: str) -> Duellist:
        maker = self.lobby.maker_of(code, self.now)
        if maker is None or maker.player == asker:
            raise DuelCommandError("own-challenge" if maker else "no-challenge")
        return maker

    def name_of(self, duellist: Duellist) -> str:
        """The name that a rival sees. It is empty for a hidden one."""
        ranking = self.lobby.ranking(duellist)
        return "" if ranking.hidden else ranking.alias or duellist.hero.name


def may_search(content: Content, state: State) -> bool:
    return content.has_duels and holds(Situation(content, state), content.duels.opens)
