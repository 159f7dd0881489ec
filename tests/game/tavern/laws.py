"""Helps each table game's tests to reach real positions, and to show that a secret is kept."""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from typing import Any

from msgspec import json

from tests.support.shipped import shipped
from webapp.game.tavern.bots import AnyRules, play_out
from webapp.game.tavern.registry import table_games


def shipped_rules(name: str) -> Any:
    return table_games()[name].rules(shipped().tables[name].rules)


def mixed_bots(name: str, seed: int) -> list[str]:
    """A strategy for each seat. Consecutive seeds go through all that the game has."""
    game = table_games()[name]
    return list(islice(cycle(game.strategies), seed * game.seats, (seed + 1) * game.seats))


def positions(rules: AnyRules, strategies: Sequence[str], seed: int) -> Iterator[tuple[Any, int, Any]]:
    """Each state of a game between bots, with the seat that moved next and its move."""
    state = rules.set_up(seed)
    for seat, move, step in play_out(rules, strategies, seed):
        yield state, seat, move
        state = step.state


def assert_hidden(
    rules: AnyRules, strategies: Sequence[str], vary: Callable[[Any, int], Any], seeds: Sequence[int] = (1,)
) -> None:
    """`vary(state, seat)` gives the state with what that seat may not know changed. Its view must be the same."""
    varied = 0
    for seed in seeds:
        for state, _, _ in positions(rules, strategies, seed):
            for seat in range(len(strategies)):
                other = vary(state, seat)
                varied += other != state
                assert json.encode(rules.view(other, seat)) == json.encode(rules.view(state, seat))
    assert varied, "no secret was ever changed"


def assert_moves_look_alike(rules: AnyRules, state: Any, mover: int, moves: Sequence[Any], seats: int) -> None:
    """Whichever of these secret moves is made, the events and the other seats' views are the same."""
    steps = [rules.apply(state, mover, move) for move in moves]
    assert len({json.encode(step.state) for step in steps}) > 1, "the moves are all the same"
    seen = {
        json.encode([list(step.events), [rules.view(step.state, seat) for seat in range(seats) if seat != mover]])
        for step in steps
    }
    assert len(seen) == 1
