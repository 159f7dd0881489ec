"""A bot's whole game, from the first line to the ending."""

from collections.abc import Iterator

from msgspec import Struct

from webapp.game import engine
from webapp.game.content import Content
from webapp.game.events import FightBegan, Refused
from webapp.game.state import State
from webapp.studio.bot import Bot, StuckError


class Playthrough(Struct, frozen=True):
    """A game so far."""

    state: State
    commands: int = 0
    fights: int = 0


def play(content: Content, player: str, seed: int) -> Iterator[Playthrough]:
    """Yields the new game, and then the game after each command. Raises `StuckError`."""
    bot, run = Bot(content, player, seed), Playthrough(engine.new_game(content, seed))
    yield run
    while content.game.ending not in run.state.flags:
        command = bot.next_command(run.state)
        state, events = engine.apply(content, run.state, command)
        if events and isinstance(refusal := events[0], Refused):
            raise StuckError(f"{command} was refused at {state.here}: {refusal.reason}")
        run = Playthrough(state, run.commands + 1, run.fights + sum(isinstance(event, FightBegan) for event in events))
        yield run
