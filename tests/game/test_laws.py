"""What holds for any commands at all, from any moment of the shipped story."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Struct, json, msgpack
from msgspec.structs import astuple

from tests.support.buttons import buttons
from tests.support.shipped import shipped, story
from webapp.game import commands
from webapp.game.commands import Command, Equip, Unequip
from webapp.game.dice import Dice
from webapp.game.engine import apply, copy_of
from webapp.game.events import Event, Refused
from webapp.game.saves.reconcile import reconcile
from webapp.game.state import State
from webapp.game.turn import Situation
from webapp.game.views.build import view_of
from webapp.game.views.types import View
from webapp.game.world import reachability

quickly = settings(max_examples=50, deadline=None, derandomize=True, database=None)

item_ids = st.deferred(lambda: st.sampled_from(sorted(shipped().items)))
node_ids = st.deferred(lambda: st.sampled_from(sorted({n for area in shipped().maps.values() for n in area.nodes})))
any_command = st.one_of(
    st.from_type(Command),  # type: ignore[arg-type]
    st.builds(commands.Walk, node_ids),
    *(st.builds(kind, item_ids) for kind in (commands.Equip, commands.Buy, commands.Sell, commands.BuyBack)),
)


class Script(NamedTuple):
    """A number stands for one of the buttons on screen."""

    moment: int
    seed: int
    bursts: list[tuple[bytes, Command]]


scripts = st.builds(
    Script,
    st.integers(0, 2**16),
    st.integers(0, 2**32),
    st.lists(st.tuples(st.binary(min_size=5, max_size=12), any_command), min_size=4, max_size=8),
)


class Step(NamedTuple):
    before: State
    command: Command
    after: State
    events: list[Event]


def steps(script: Script) -> Iterator[Step]:
    state = copy_of(story()[script.moment * 101 % len(story())])
    state.dice = Dice(script.seed)
    for presses, stray in script.bursts:
        for press in (*presses, None):
            offered = buttons(view_of(shipped(), state))
            command = stray if press is None else offered[press % len(offered)]
            after, events = apply(shipped(), state, command)
            yield Step(state, command, after, events)
            state = after


def is_refusal(events: list[Event]) -> bool:
    return any(isinstance(event, Refused) for event in events)


@quickly
@given(scripts)
def test_the_state_stays_valid(script: Script) -> None:
    for step in steps(script):
        state, hero, now = step.after, step.after.hero, Situation(shipped(), step.after)
        assert hero.coins >= 0
        assert len(set(hero.items)) == len(hero.items)
        assert all(item in hero.items and shipped().items[item].slot == slot for slot, item in hero.worn.items())
        assert state.here in state.visited
        assert state.done <= state.visited
        assert not reachability.is_hidden_secret(now, state.node)
        assert state.stack or state.stage is None
        if fight := view_of(shipped(), state).fight:
            assert all(0 <= side.health <= side.full_health for side in (fight.hero, fight.foe))
            assert (fight.hero.health == 0, fight.foe.health == 0) == (fight.ending == "lost", fight.ending == "won")


@quickly
@given(scripts)
def test_the_state_the_view_and_the_events_survive_being_written_out(script: Script) -> None:
    for step in steps(script):
        view = view_of(shipped(), step.after)
        assert msgpack.decode(msgpack.encode(step.after), type=State) == step.after
        assert json.decode(json.encode(step.after), type=State) == step.after
        assert json.decode(json.encode(view), type=View) == view
        assert json.decode(json.encode(step.events), type=list[Event]) == step.events


@quickly
@given(scripts)
def test_apply_never_changes_its_input_and_a_refusal_changes_nothing(script: Script) -> None:
    content = msgpack.encode(shipped())
    for step in steps(script):
        state = copy_of(step.after)
        for command in step.command, script.bursts[0][1]:
            after, events = apply(shipped(), state, command)
            assert state == step.after
            assert not is_refusal(events) or (after == state and len(events) == 1)
    assert msgpack.encode(shipped()) == content


@quickly
@given(scripts)
def test_the_same_seed_and_commands_give_the_same_game(script: Script) -> None:
    assert list(steps(script)) == list(steps(script))


@quickly
@given(scripts)
def test_the_player_always_has_a_way_on_and_every_button_works(script: Script) -> None:
    for step in steps(script):
        offered = buttons(view_of(shipped(), step.after))
        assert any(not isinstance(command, Equip | Unequip) for command in offered)
        for command in offered[:2] + offered[2:][-1:]:
            assert not is_refusal(apply(shipped(), step.after, command)[1])
        assert not (is_refusal(step.events) and step.command in buttons(view_of(shipped(), step.before)))


def test_an_edit_elsewhere_disturbs_no_moment_of_the_story() -> None:
    for state in story():
        older = copy_of(state)
        older.content = "another"
        assert reconcile(shipped(), older) == state


def changeable_parts(value):
    """The ids of all within a value that could be changed in place."""
    if isinstance(value, Struct):
        parts, is_fixed = astuple(value), value.__struct_config__.frozen
    elif isinstance(value, dict | list | set | tuple):
        parts, is_fixed = value.values() if isinstance(value, dict) else value, isinstance(value, tuple)
    else:
        return set()
    return set().union(() if is_fixed else [id(value)], *map(changeable_parts, parts))


def test_a_new_state_shares_nothing_changeable_with_the_old_but_pages_of_the_bestiary() -> None:
    for old, new in list(pairwise(story()))[::3]:
        pages = (*old.bestiary.values(), old.fight and old.fight.known_before)
        assert changeable_parts(old) & changeable_parts(new) <= changeable_parts(pages)
