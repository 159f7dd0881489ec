"""Which games count on a leaderboard, and under what name."""

from webapp.game.content import Content
from webapp.game.state import State
from webapp.store.duels.duel_rows import Duellist
from webapp.store.players.saves import GameRef


def may_be_ranked(ref: GameRef, state: State) -> bool:
    """False for a copy, a game from a file and one played on a draft, since none need have been earned."""
    return ref.link is None and not (state.loaded or state.drafted)


def update_listed_name(duellist: Duellist, name: str, content: Content) -> None:
    """Copies the hero's name to the leaderboard. A rated player's is never replaced by the default name."""
    if duellist.mu is None or name != content.game.hero.name:
        duellist.name = name
