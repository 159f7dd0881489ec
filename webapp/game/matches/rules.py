"""The interface between a kind of match and the system that runs it."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from webapp.game.dice import Dice

State = TypeVar("State")
Move = TypeVar("Move")
View = TypeVar("View")
Event = TypeVar("Event", covariant=True)


class Step(NamedTuple, Generic[State, Event]):
    """A match's next state, and what happened on the way. Every seat is sent the events, so they hold no secret."""

    state: State
    events: Sequence[Event] = ()


class MatchResult(Struct, frozen=True):
    winners: tuple[int, ...]  # seats: any number of them, or none


class MatchRules(Protocol[State, Move, View, Event]):
    """Pure rules. No method changes its arguments, and the dice are inside the state, so a seed and moves replay."""

    def set_up(self, seed: int) -> State: ...

    def turn(self, state: State) -> int:
        """Numbers the present turn from 1. A new turn has a new deadline, and refuses moves meant for the last."""

    def waiting_for(self, state: State) -> Sequence[int]:
        """The seats that must move before the match can go on."""

    def apply(self, state: State, seat: int, move: Move) -> Step[State, Event]:
        """Plays a seat's move. Raises `RefusalError` if it is illegal."""

    def time_out(self, state: State) -> Step[State, Event]:
        """Ends the turn without the seats that it was waiting for."""

    def view(self, state: State, seat: int) -> View:
        """All that a seat may know."""

    def bot_move(self, view: View, strategy: str, dice: Dice) -> Move | None:
        """Chooses from a seat's view, so a bot cannot cheat. None if it has nothing to do or say just now."""

    def result(self, state: State) -> MatchResult | None:
        """None until the match is over."""
