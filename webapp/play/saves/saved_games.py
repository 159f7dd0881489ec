"""Puts a player's game aside when another takes its place."""

from collections.abc import Sequence

from sqlalchemy import Connection

from webapp.game.commands import NewGame
from webapp.game.content import Content
from webapp.game.engine import new_game
from webapp.game.saves.reconcile import reconcile
from webapp.game.state import State
from webapp.play.hooks import AppliedCommand
from webapp.store.players.saved_games import add_saved_game


def has_begun(content: Content, state: State) -> bool:
    """Whether the hero has read, walked, fought or changed at all. Settings and bookkeeping do not count."""
    return _traces(reconcile(content, state)) != _traces(new_game(content, state.dice.seed))


def _traces(state: State) -> tuple[object, ...]:
    """The parts of a save that a first move changes. They are listed, so that a new setting does not count."""
    hero = state.hero
    story = state.stack, state.prompted, state.reached, state.flags, state.counters, state.hero.pieces
    return story, state.visited, state.done, state.bestiary, hero.name, hero.items, hero.worn, hero.coins, hero.xp


def put_aside(connection: Connection, content: Content, player: str, state: State) -> None:
    """Keeps a game among the player's saved games, unless it has not begun."""
    if has_begun(content, state):
        add_saved_game(connection, player, state)


def put_aside_for_new_game(connection: Connection, batch: Sequence[AppliedCommand]) -> None:
    """A commit hook that keeps the game which New Game replaces. A copy is not kept, since it only restarts."""
    for applied in batch:
        if isinstance(applied.command, NewGame) and not applied.ref.link:
            put_aside(connection, applied.content, applied.ref.player, applied.before)
