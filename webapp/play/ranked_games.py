"""Which games count on a leaderboard, and under what name."""

from webapp.game.content import Content
from webapp.game.state import State
from webapp.store.duels.rankings import Ranking
from webapp.store.players.saves import GameRef


def may_be_ranked(ref: GameRef, state: State) -> bool:
    """False for a copy, a game from a file and one played on a draft, since none need have been earned."""
    return ref.link is None and not (state.loaded or state.drafted)


def listed_name(ranking: Ranking | None, name: str, content: Content) -> str:
    """The hero's name, for the leaderboard. A rated player's is never replaced by the default name."""
    return ranking.name if ranking and ranking.mu is not None and name == content.game.hero.name else name
