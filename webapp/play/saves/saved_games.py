"""Puts a player's game aside when another takes its place."""

from msgspec.structs import replace
from sqlalchemy import Connection

from webapp.game.commands import NewGame
from webapp.game.content import Content
from webapp.game.engine import new_game
from webapp.game.state import State
from webapp.play.hooks import AppliedCommand
from webapp.store.players.saved_games import add_saved_game


def put_aside(connection: Connection, content: Content, player: str, state: State) -> None:
    """Keeps a game among the player's saved games, unless nothing has happened in it yet."""
    fresh = new_game(content, 0)
    if replace(state, dice=fresh.dice, date=fresh.date, drafted=False) != fresh:
        add_saved_game(connection, player, state)


def put_aside_for_new_game(connection: Connection, applied: AppliedCommand) -> None:
    """A commit hook that keeps the game which New Game replaces. A copy is not kept, since it only restarts."""
    if isinstance(applied.command, NewGame) and not applied.ref.link:
        put_aside(connection, applied.content, applied.ref.player, applied.before)
