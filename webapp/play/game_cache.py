"""The games that a worker has in hand, so that a command need not read its save or make the old view again."""

from dataclasses import dataclass
from functools import lru_cache
from time import monotonic

from msgspec.structs import replace

from webapp.game.combat.attacks import Attack
from webapp.game.content import Content
from webapp.game.state import State
from webapp.game.views.types import View
from webapp.store.players.saves import Save

FRESH_SECONDS = 300  # then it is read again, in case the database has been changed by hand

_NOWHERE: set[str] = set()


@dataclass(slots=True)
class CachedGame:
    content: Content
    save: Save
    state: State  # fitted to the content
    view: View | None
    since: float  # it was last read from the database
    # Between commands, the two largest sets are kept only as these, which take a sixth of the room.
    visited: tuple[str, ...] = ()
    done: tuple[str, ...] = ()

    @classmethod
    def read(cls, content: Content, save: Save, state: State, view: View | None) -> "CachedGame":
        _share_ids(state)
        return cls(content, save, state, view, monotonic())

    def fold(self) -> "CachedGame":
        self.visited, self.done = _listed(self.state.visited, self.visited), _listed(self.state.done, self.done)
        self.state = replace(self.state, visited=_NOWHERE, done=_NOWHERE)
        self.save = Save(self.save.version, self.state)
        return self

    def unfold(self) -> "CachedGame":
        self.state.visited, self.state.done = set(self.visited), set(self.done)
        return self


class GameCache:
    """Each is only a guess, since another worker may have moved the game on. Its commit then fails as stale."""

    def __init__(self) -> None:
        self._hands: dict[str, CachedGame | None] = {}

    def __contains__(self, game: str) -> bool:
        return game in self._hands

    def open(self, game: str) -> None:
        """Only a game with a tab on this worker is held."""
        self._hands.setdefault(game)

    def close(self, game: str) -> None:
        self._hands.pop(game, None)

    def drop(self, game: str) -> None:
        if game in self._hands:
            self._hands[game] = None

    def take(self, game: str, content: Content, version: int) -> CachedGame | None:
        """It is gone until it is put back, so a command that fails leaves no doubtful hand behind."""
        held = self._hands.get(game)
        self.drop(game)
        fits = held and held.content is content and held.save.version == version
        return held.unfold() if held and fits and monotonic() - held.since < FRESH_SECONDS else None

    def put(self, game: str, hand: CachedGame) -> None:
        if game in self._hands:
            self._hands[game] = hand.fold()


def _listed(places: set[str], before: tuple[str, ...]) -> tuple[str, ...]:
    """In the same order while they are the same, or a commit would rewrite the pages that they lie on."""
    return before if len(places) == len(before) and places.issuperset(before) else tuple(places)


@lru_cache(maxsize=20_000)
def _shared(name: str) -> str:
    """The first string that it was given with those letters."""
    return name


@lru_cache(maxsize=5000)
def _shared_picks(counts: tuple[tuple[Attack, int], ...]) -> dict[Attack, int]:
    """Safe to share, since the rules never write on an old page of the bestiary."""
    return dict(counts)


def _share_ids(state: State) -> None:
    """Half of a late save is ids that every other save has too, so they are held once for all."""
    state.flags, state.visited = set(map(_shared, state.flags)), set(map(_shared, state.visited))
    state.done, state.notes = set(map(_shared, state.done)), list(map(_shared, state.notes))
    state.hero.items = list(map(_shared, state.hero.items))
    state.reached = dict(zip(map(_shared, state.reached), state.reached.values(), strict=True))
    state.bestiary = dict(zip(map(_shared, state.bestiary), state.bestiary.values(), strict=True))
    for page in state.bestiary.values():
        page.picks = _shared_picks(tuple(page.picks.items()))
