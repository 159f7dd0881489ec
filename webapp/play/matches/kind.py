"""What the runner must know about a kind of match, beyond its pure rules."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Generic

from msgspec import json
from msgspec.structs import replace
from sqlalchemy import Connection

from webapp.game.items.rewards import give
from webapp.game.matches.rules import MatchResult, MatchRules, Move, State, Step, View
from webapp.game.turn import Situation, Turn
from webapp.store.matches.match_rows import Match
from webapp.store.matches.prizes import Prize
from webapp.store.matches.steps import moves_of

if TYPE_CHECKING:
    from webapp.play.matches.locked_match import LockedMatch


class MatchKind(ABC, Generic[State, Move, View]):
    name: str
    state_type: type[State]
    move_type: Any  # the union of its moves
    survives_outage = True  # so it gets more time whenever a worker dies, stops or starts

    @abstractmethod
    def rules(self, terms: bytes) -> MatchRules[State, Move, View, Any]:
        """The rules of a match that is pinned to these terms."""

    @abstractmethod
    def leave(self, locked: "LockedMatch[State, Move]", seat: int) -> None:
        """Takes out a player who is deleting their data."""

    def finish(self, locked: "LockedMatch[State, Move]", result: MatchResult) -> None:
        """Runs once, in the transaction of the last move."""

    def on_silence(self, locked: "LockedMatch[State, Move]", now: float) -> None:
        """Runs at each tick while a seat is `away`. Every worker has reached `now`."""

    def on_timeout(self, locked: "LockedMatch[State, Move]", late: Sequence[int]) -> None:
        """Runs after a turn has ended without these seats, unless that ended the match."""

    def on_worker_lost(self, locked: "LockedMatch[State, Move]") -> None:
        """Runs when the worker that has a seat's tab dies or stops, unless the kind `survives_outage`."""

    def pay(self, turn: Turn, prize: Prize) -> None:
        """Adds a prize to the story's hero, even during a run in the Wilds."""
        content, hero = turn.content, turn.state.hero
        renamed = content.aliases.get("item", {})
        items = {renamed.get(item, item): count for item, count in prize.items.items()}
        known = {item: count for item, count in items.items() if item in content.items}
        give(Situation(content, replace(turn.state, run=None)), known, prize.coins)
        for item in items.keys() - known.keys():  # a save keeps unknown ids, in case the edit is undone
            hero.set_count(item, hero.count(item) + items[item])

    def state_of(self, match: Match) -> State:
        """The state of a match that has begun."""
        assert match.state is not None
        return json.decode(match.state, type=self.state_type)

    def view(self, match: Match, seat: int) -> View:
        return self.rules(match.terms).view(self.state_of(match), seat)

    def replay(self, connection: Connection, match: Match) -> Iterator[Step[State, Any]]:
        """Plays a match again from its seed and its moves. The first step is the set-up."""
        rules = self.rules(match.terms)
        yield (step := Step[State, Any](rules.set_up(match.seed)))
        for seat, move in moves_of(connection, match.id):
            if seat is None or move is None:
                yield (step := rules.time_out(step.state))
            else:
                yield (step := rules.apply(step.state, seat, json.decode(move, type=self.move_type)))
