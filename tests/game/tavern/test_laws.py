"""What is true of every table game."""

from contextlib import suppress
from functools import cache, reduce
from itertools import islice
from operator import or_

import pytest
from msgspec import json

from tests.game.tavern.laws import mixed_bots, positions, shipped_rules
from webapp.game.dice import Dice
from webapp.game.tavern.bots import bot_moves, play_out
from webapp.game.tavern.registry import table_games
from webapp.game.tavern.table_game import Cue
from webapp.game.turn import RefusalError

MOST_MOVES = 5000
SAMPLE = 12  # positions of a game at which the costlier laws are tried

pytestmark = pytest.mark.parametrize("name", table_games())
seeds = pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(1, 20))])


@cache
def played(name, seed):
    """A game's positions, and its last state."""
    rules = shipped_rules(name)
    game = list(islice(positions(rules, mixed_bots(name, seed), seed), MOST_MOVES))
    return game, rules.apply(*game[-1]).state


def sample(game):
    return game[:: max(len(game) // SAMPLE, 1)]


@seeds
def test_a_game_between_bots_ends(name, seed):
    rules, (game, last) = shipped_rules(name), played(name, seed)
    assert not any(rules.result(state) for state, _, _ in game)
    assert all(rules.waiting_for(state) for state, _, _ in game)
    assert set(rules.result(last).winners) <= set(range(table_games()[name].seats))
    turns = [rules.turn(state) for state, _, _ in game]
    assert turns[0] == 1 and turns == sorted(turns)


@seeds
def test_a_game_in_which_nobody_moves_ends(name, seed):
    rules = shipped_rules(name)
    state = rules.set_up(seed)
    for _ in range(MOST_MOVES):
        if rules.result(state):
            return
        before, after = json.encode(state), rules.time_out(state).state
        assert json.encode(state) == before
        assert rules.result(after) or rules.turn(after) > rules.turn(state)
        state = after
    pytest.fail("it never ended")


@seeds
def test_a_regular_can_take_over_after_a_timeout_anywhere(name, seed):
    rules, (game, _) = shipped_rules(name), played(name, seed)
    bots = dict(enumerate(mixed_bots(name, seed + 1)))
    for state, _, _ in sample(game):
        after = rules.time_out(state).state
        assert rules.result(after) or next(bot_moves(rules, after, bots, Dice(seed)), None)


@seeds
def test_a_move_leaves_the_old_state_alone_and_plays_alike_after_storage(name, seed):
    rules, declared, (game, _) = shipped_rules(name), table_games()[name], played(name, seed)
    for state, seat, move in game:
        stored = json.encode(state)
        step = rules.apply(state, seat, move)
        rules.view(state, seat)
        assert json.encode(state) == stored
        read = json.decode(stored, type=declared.state)
        assert read == state
        again = rules.apply(read, seat, json.decode(json.encode(move), type=reduce(or_, declared.moves)))
        assert again.state == step.state and list(again.events) == list(step.events)


@seeds
def test_it_declares_all_that_it_sends(name, seed):
    rules, declared, (game, last) = shipped_rules(name), table_games()[name], played(name, seed)
    events = [event for position in game for event in rules.apply(*position).events]
    assert {type(event) for event in events} <= {*declared.events, Cue}
    assert {event.name for event in events if isinstance(event, Cue)} <= set(declared.cues)
    for seat in range(declared.seats):
        assert declared.feats_of(last, seat) <= set(declared.feats)
        for state in *(state for state, _, _ in sample(game)), last:
            json.decode(json.encode(rules.view(state, seat)), type=declared.view)


@seeds
def test_a_seed_and_moves_replay(name, seed):
    rules, (game, last) = shipped_rules(name), played(name, seed)
    state = rules.set_up(seed)
    for _, seat, move in game:
        state = rules.apply(state, seat, move).state
    assert state == last
    first = islice(play_out(rules, mixed_bots(name, seed), seed), SAMPLE)
    assert [move for _, move, _ in first] == [move for _, _, move in game[:SAMPLE]]


@seeds
def test_a_move_from_another_moment_is_played_or_refused_but_never_breaks(name, seed):
    rules, (game, _) = shipped_rules(name), played(name, seed)
    for state, _, _ in sample(game):
        stored = json.encode(state)
        for seat in range(table_games()[name].seats):
            for _, _, move in sample(game):
                with suppress(RefusalError):
                    after = rules.apply(state, seat, move).state
                    rules.view(after, seat)
                    is_awaited = seat in rules.waiting_for(state)
                    assert is_awaited or rules.turn(after) == rules.turn(state), "a move out of turn ended the turn"
        assert json.encode(state) == stored


@seeds
def test_no_move_is_taken_once_it_is_over(name, seed):
    rules, (game, last) = shipped_rules(name), played(name, seed)
    for seat in range(table_games()[name].seats):
        for _, _, move in game:
            with pytest.raises(RefusalError):
                rules.apply(last, seat, move)
