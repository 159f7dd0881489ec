"""Keeps open games in memory, so that a command need not read its save or build the old view again."""

from dataclasses import dataclass, field
from functools import lru_cache
from time import monotonic

from webapp.game.content import Content
from webapp.game.state import State
from webapp.game.views.types import View
from webapp.store.players.saves import Save

FRESH_SECONDS = 300  # then a game is read again, in case the database has been changed by hand


@dataclass(slots=True)
class CachedGame:
    content: Content
    save: Save
    state: State  # reconciled with the content
    view: View | None
    read_at: float = field(default_factory=monotonic)


@lru_cache(8192)  # and not `sys.intern`, which on Python 3.12 never frees a string
def _shared(name: str) -> str:
    return name


def share_ids(state: State) -> None:
    """Swaps the ids in a state for equal strings that other games hold, which saves over a third of its memory."""
    sets = state.flags, state.visited, state.done
    state.flags, state.visited, state.done = (frozenset(map(_shared, ids)) for ids in sets)
    state.reached = {_shared(key): count for key, count in state.reached.items()}
    state.bestiary = {_shared(enemy): entry for enemy, entry in state.bestiary.items()}
    state.hero.items = [*map(_shared, state.hero.items)]


class GameCache:
    """The games with a tab on this worker. If another worker has played one on, its next commit fails as stale."""

    def __init__(self) -> None:
        self._games: dict[str, CachedGame | None] = {}

    def __contains__(self, game: str) -> bool:
        return game in self._games

    def open(self, game: str) -> None:
        """Starts caching a game, until `close`."""
        self._games.setdefault(game)

    def close(self, game: str) -> None:
        self._games.pop(game, None)

    def drop(self, game: str) -> None:
        self.put(game, None)

    def peek(self, game: str) -> CachedGame | None:
        """Returns the entry as it is, current or not."""
        return self._games.get(game)

    def take(self, game: str, content: Content, version: int) -> CachedGame | None:
        """Removes the entry and returns it if it is current. A command that fails thus leaves nothing cached."""
        cached = self._games.get(game)
        self.drop(game)
        if cached and cached.content is content and cached.save.version == version:
            return cached if monotonic() - cached.read_at < FRESH_SECONDS else None
        return None

    def put(self, game: str, cached: CachedGame | None) -> None:
        if game in self._games:
            self._games[game] = cached
